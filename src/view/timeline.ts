import { z } from 'zod/mini';
import { LIMITS } from '../base/limits';
import { timeSchema } from '../base/schemas';
import { ofExistingPods } from '../cluster/api/object-tables';
import type { WatchEvent } from '../cluster/api/types';
import type { Cluster } from '../cluster/cluster';
import { REVISION_LABEL, revisionsOf, targetNodeOf } from '../cluster/controllers/daemonset/daemon-pods';
import { isDeleting, isPodReady, podCondition } from '../cluster/pods';
import { defineTable } from '../cluster/table-definition';
import { controllerOf, isKind, splitKey, type Pod } from '../cluster/types';
import type { World } from '../cluster/world';
import type { PodBar, TimelineView } from '../protocol/time';
import { equal } from '../base/json';

/** A daemon Pod's bar on the timeline, by the Pod's uid. `PodBar` explains the fields. */
const lifetimeSchema = z.object({
  daemonSet: z.string(),
  node: z.string(),
  name: z.string(),
  hash: z.string(),
  image: z.string(),
  created: timeSchema,
  ready: z.optional(z.number()),
  lapses: z.optional(z.array(z.object({ from: timeSchema, to: z.optional(timeSchema) }))),
  deleting: z.optional(timeSchema),
  ended: z.optional(timeSchema),
});
type Lifetime = z.infer<typeof lifetimeSchema>;

const LIFETIMES = defineTable({ name: 'lifetimes', row: lifetimeSchema, abridge: { timeline: ofExistingPods } });

export const COMMAND_MARKS = defineTable({
  name: 'command-marks',
  row: z.object({ at: timeSchema, text: z.string() }),
  forOthers: () => [],
  abridge: { timeline: () => [] },
});

function lifetimeOf(pod: Pod, created: number): Lifetime | undefined {
  const [owner, node] = [controllerOf(pod), targetNodeOf(pod)];
  if (owner?.kind !== 'DaemonSet' || !node) return undefined;
  const { name, namespace, labels } = pod.metadata;
  const image = pod.spec.containers[0]?.image ?? '';
  return { daemonSet: `${namespace}/${owner.name}`, node, name, hash: labels?.[REVISION_LABEL] ?? '', image, created };
}

function noteLapse(lifetime: Lifetime, ready: boolean, now: number): void {
  const { lapses = [] } = lifetime;
  const last = lapses.at(-1);
  const open = last !== undefined && last.to === undefined;
  if (ready && open) lifetime.lapses = lapses.with(-1, { ...last, to: now });
  if (!ready && !open) lifetime.lapses = [...lapses, { from: now }].slice(-LIMITS.readinessLapses);
}

function observe(world: World, { type, object: pod }: WatchEvent): void {
  if (!isKind(pod, 'Pod')) return;
  const table = world.table(LIFETIMES);
  const known = table.get(pod.metadata.uid);
  const next = known ? { ...known } : lifetimeOf(pod, world.now);
  if (!next) return;
  if (isPodReady(pod)) next.ready ??= world.now;
  if (isDeleting(pod)) next.deleting ??= world.now;
  else if (next.ready !== undefined) noteLapse(next, isPodReady(pod), world.now);
  if (type === 'DELETED') next.ended = world.now;
  if (!equal(next, known)) table.set(pod.metadata.uid, next);
  if (table.size <= LIMITS.pods + LIMITS.endedPods) return;
  const ended = table.entries().filter(([, lifetime]) => lifetime.ended !== undefined);
  for (const [uid] of ended.slice(0, -LIMITS.endedPods / 2)) table.delete(uid);
}

/** Keeps each daemon Pod's lifetime in the world, since the API forgets a Pod once it is gone. */
export function recordLifetimes({ world, api }: Cluster): void {
  for (const pod of api.list('Pod')) {
    const lifetime = lifetimeOf(pod, Date.parse(pod.metadata.creationTimestamp));
    if (!lifetime || world.table(LIFETIMES).has(pod.metadata.uid)) continue;
    if (isPodReady(pod)) lifetime.ready = Date.parse(podCondition(pod, 'Ready')?.lastTransitionTime ?? '') || world.now;
    if (isDeleting(pod)) lifetime.deleting = world.now;
    world.table(LIFETIMES).set(pod.metadata.uid, lifetime);
  }
  api.watch((event) => observe(world, event));
}

export function markCommand(world: World, command: string): void {
  const text = command
    .trim()
    .replace(/\s*\\?\n\s*/g, ' ')
    .slice(0, 200);
  world.table(COMMAND_MARKS).set(String(world.count('command')), { at: world.now, text });
  world.table(COMMAND_MARKS).trim(LIMITS.historyEntries);
}

export function timelineView({ world, api }: Cluster, key: string | undefined, start: number): TimelineView {
  const daemonSet = key ? api.get('DaemonSet', ...splitKey(key)) : undefined;
  const history = daemonSet ? revisionsOf(api, daemonSet) : [];
  const revisions = new Map(history.map(({ metadata, revision }) => [metadata.labels?.[REVISION_LABEL], revision]));
  const lanes = new Map(api.list('Node').map(({ metadata }): [string, PodBar[]] => [metadata.name, []]));
  const byAge = world
    .table(LIFETIMES)
    .values()
    .toSorted((a, b) => a.created - b.created);
  for (const { daemonSet: owner, node, ...bar } of byAge) {
    if (owner !== key || (bar.ended ?? Infinity) < start) continue;
    if (!lanes.has(node)) lanes.set(node, []);
    lanes.get(node)?.push({ ...bar, revision: revisions.get(bar.hash) });
  }
  const commands = world
    .table(COMMAND_MARKS)
    .values()
    .filter(({ at }) => at >= start);
  return { start, daemonSet: key, lanes: [...lanes].map(([node, bars]) => ({ node, bars })), commands };
}
