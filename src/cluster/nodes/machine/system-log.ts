// What a node's journal remembers. It holds facts, and `programs/journal` puts them in each program's words.

import { z } from 'zod/mini';
import { equal } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { stringsSchema, timeSchema } from '../../../base/schemas';
import { defineTable } from '../../table-definition';
import type { World } from '../../world';

/** Facts are stored, so they keep their spelling. */
const SERVICE_FACTS = ['booted', 'off', 'started', 'stopped', 'failed', 'skipped'] as const;
type ServiceFact = (typeof SERVICE_FACTS)[number];
export type NodeFact = 'manifest' | 'no-manifests' | 'condition' | 'reclaim';
export type PodFact =
  | 'admitted'
  | 'denied'
  | 'deleted'
  | 'mount'
  | 'pull'
  | 'sync'
  | 'run'
  | 'exit'
  | 'kill'
  | 'probe'
  | 'probe-error'
  | 'probe-result'
  | 'hook'
  | 'mirror';

export const isServiceFact = (fact: string): boolean => SERVICE_FACTS.some((each) => each === fact);

/** Any other fact that comes again only adds a time, so that a loop cannot push the rest out. */
const recordSchema = z.object({ fact: z.string(), details: stringsSchema, times: z.array(timeSchema) });
export type LogRecord = z.infer<typeof recordSchema>;

/** By node. No link holds it. */
const SYSTEM_LOGS = defineTable({ name: 'system-logs', row: z.array(recordSchema), shareable: () => [] });

const listeners = new WeakMap<World, Set<(node: string) => void>>();

export function writeSystemLog(
  world: World,
  node: string,
  fact: ServiceFact | NodeFact | PodFact,
  ...values: (string | number)[]
): void {
  const details = values.map((value) => String(value).slice(0, LIMITS.nodeLogCharacters));
  const before = readSystemLog(world, node);
  const same = isServiceFact(fact)
    ? undefined
    : before.find((each) => each.fact === fact && equal(each.details, details));
  const times = [...(same?.times ?? []), world.now];
  // The first time says when the trouble began.
  if (times.length > LIMITS.nodeLogRepeats) times.splice(1, 1);
  const records = [...before.filter((each) => each !== same), { fact, details, times }];
  const [least, most] = LIMITS.nodeLogRecords;
  if (records.length > Math.min(most, Math.max(least, LIMITS.clusterLogRecords / world.table(SYSTEM_LOGS).size))) {
    // The last start stays, because it says which process wrote the lines after it.
    const start = records.findLast((each) => each.fact === 'started');
    records.splice(records[0] === start ? 1 : 0, 1);
  }
  world.table(SYSTEM_LOGS).set(node, records);
  for (const listener of Array.from(listeners.get(world) ?? [])) listener(node);
}

export function readSystemLog(world: World, node: string): LogRecord[] {
  return world.table(SYSTEM_LOGS).get(node) ?? [];
}

export function deleteSystemLog(world: World, node: string): void {
  world.table(SYSTEM_LOGS).delete(node);
}

/** Calls `wake` after each write. Returns the function that unsubscribes. */
export function onSystemLog(world: World, node: string, wake: () => void): () => void {
  const listener = (written: string): void => (written === node ? wake() : undefined);
  const all = listeners.get(world) ?? new Set();
  listeners.set(world, all.add(listener));
  return () => void all.delete(listener);
}
