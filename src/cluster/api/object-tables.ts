// The API server keeps each kind in a table of its own, by `namespace/name`.

import { z } from 'zod/mini';
import { defineTable, type LinkSource, type Rows, type TableDefinition } from '../table-definition';
import { keyOf, kindOf, type Event, type Kinds, type KubeObject } from '../types';
import { KINDS } from './kinds';
import { isCompleteObject, isCustomObject } from './stored-object';

const OBJECT_TABLES = new Map(
  Object.keys(KINDS).map((kind) => [
    kind,
    defineTable<KubeObject>({
      name: `objects/${kind}`,
      row: z.custom<KubeObject>((row) => isCompleteObject(kind, row), `not a complete ${kind}`),
      keyOf,
      abridge: kind === 'Event' ? { events: ofKeptEvents } : undefined,
    }),
  ]),
);

/** The key in the one table that all custom resources share, and in the store's indexes. */
export function keyWithKind(object: KubeObject): string {
  return `${kindOf(object)}/${keyOf(object)}`;
}

export const CUSTOM_OBJECTS = defineTable<KubeObject>({
  name: 'objects/custom',
  row: z.custom<KubeObject>(isCustomObject, 'not a complete custom resource'),
  keyOf: keyWithKind,
});

/** A kind that the lab does not store has no table. */
export function objectTable<K extends keyof Kinds>(kind: K): TableDefinition<Kinds[K]>;
export function objectTable(kind: string): TableDefinition<KubeObject> | undefined;
export function objectTable(kind: string): TableDefinition<KubeObject> | undefined {
  return OBJECT_TABLES.get(kind);
}

/** Abridges a table that is keyed by a Pod's uid to the Pods that still exist. */
export function ofExistingPods<V>(rows: Rows<V>, source: LinkSource): Rows<V> {
  const uids = new Set(source.rowsOf(objectTable('Pod')).map(([, pod]) => pod.metadata.uid));
  return rows.filter(([uid]) => uids.has(uid));
}

/**
 * Abridges a table that is keyed as Events are. It keeps the latest Events about objects that still exist, warnings
 * first, since those explain a fault. It also keeps the fresh cluster's, which take no room.
 */
export function ofKeptEvents<V>(rows: Rows<V>, source: LinkSource, keep: number): Rows<V> {
  const objects = [...OBJECT_TABLES.values()].flatMap((table) => source.rowsOf(table));
  const existing = new Set(objects.map(([, object]) => object.metadata.uid));
  const inBase = new Set(source.baseRowsOf(objectTable('Event')).map(([key]) => key));
  const weight = ({ type, lastTimestamp, eventTime }: Event): number =>
    Date.parse(lastTimestamp ?? eventTime ?? '') * (type === 'Warning' ? 2 : 1);
  const best = source
    .rowsOf(objectTable('Event'))
    .filter(([key]) => !inBase.has(key))
    .filter(([, { involvedObject }]) => involvedObject.kind === 'Node' || existing.has(involvedObject.uid ?? ''))
    .sort(([, a], [, b]) => weight(a) - weight(b))
    .slice(-keep);
  const kept = new Set(best.map(([key]) => key));
  return rows.filter(([key]) => inBase.has(key) || kept.has(key));
}
