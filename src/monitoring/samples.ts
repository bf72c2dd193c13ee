import { z } from 'zod/mini';
import { equal } from '../base/json';
import { LIMITS } from '../base/limits';
import { timeSchema } from '../base/schemas';
import type { Table } from '../base/table';
import { ofExistingPods } from '../cluster/api/object-tables';
import type { Cluster } from '../cluster/cluster';
import { defineTable, type TableDefinition } from '../cluster/table-definition';
import type { KubeObject } from '../cluster/types';
import type { World } from '../cluster/world';
import { FACTS_SCHEMAS, factsOf, KINDS, type Facts } from './metrics';

export const SCRAPE_INTERVAL = 15_000;

/**
 * What a scrape sees of one object, from each time on; null once it is gone. Keeping only the changes
 * gives every sample without a timer, so an idle cluster stays idle.
 */
export type Track = [from: number, facts: Facts | null][];

export const lastScrape = (time: number): number => Math.floor(time / SCRAPE_INTERVAL) * SCRAPE_INTERVAL;

/** One table for each kind that has metrics, by the object's uid. */
const TRACKS = new Map<string, TableDefinition<Track>>(
  KINDS.map((kind) => [
    kind,
    defineTable<Track>({
      name: `metrics/${kind}`,
      row: z.array(z.tuple([timeSchema, z.nullable(FACTS_SCHEMAS[kind])])).check(z.minLength(1)),
      abridge: kind === 'Pod' ? { timeline: ofExistingPods } : undefined,
    }),
  ]),
);

export function tracksOf(world: World, kind: string): Table<Track> {
  const definition = TRACKS.get(kind);
  if (!definition) throw new Error(`A ${kind} has no metrics.`);
  return world.table(definition);
}

export function factsAt(track: Track, time: number): Facts | undefined {
  return track.findLast(([from]) => from <= time)?.[1] ?? undefined;
}

function record(world: World, object: KubeObject, facts: Facts | null, from: number): void {
  const tracks = tracksOf(world, object.kind);
  const { uid } = object.metadata;
  const known = tracks.get(uid) ?? [];
  if (equal(known.at(-1)?.[1], facts)) return;
  // What changes again before the next scrape is never seen.
  const seen = known.filter(([time]) => time < from);
  const track: Track = equal(seen.at(-1)?.[1] ?? null, facts) ? seen : [...seen, [from, facts]];
  if (track.length === 0) tracks.delete(uid);
  else tracks.set(uid, track.slice(-LIMITS.metricChanges));
  if (facts === null && world.count('metrics-ended') % 100 === 0) forgetEnded(tracks);
}

function forgetEnded(tracks: Table<Track>): void {
  const ended = tracks.entries().filter(([, track]) => track.at(-1)?.[1] === null);
  for (const [uid] of ended.slice(0, -LIMITS.endedPods)) tracks.delete(uid);
}

/** Starts kube-state-metrics on a cluster. Its samples are part of the world. */
export function recordMetrics({ world, api }: Cluster): void {
  // This changes only a track that is missing, or that an earlier release wrote with fewer facts.
  for (const object of KINDS.flatMap((kind): KubeObject[] => api.list(kind)))
    record(world, object, factsOf(object) ?? null, lastScrape(world.now));
  api.watch(({ type, object }) => {
    const facts = factsOf(object);
    if (facts) record(world, object, type === 'DELETED' ? null : facts, lastScrape(world.now) + SCRAPE_INTERVAL);
  });
}

/** Every scrape at which something had changed. */
export function changeTimes(world: World): Set<number> {
  const times = new Set<number>();
  for (const kind of KINDS)
    for (const track of tracksOf(world, kind).values()) for (const [from] of track) times.add(from);
  return times;
}
