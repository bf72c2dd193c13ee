import { byText, type JsonObject } from '../../../base/json';
import type { KubeObject, meta } from '../../types';
import { decode } from '../decode';
import { difference, subtract, union, type Difference, type FieldSet } from './field-set';

export type Entry = meta.ManagedFieldsEntry;

/** Who is writing, and when. */
export interface Writer {
  manager: string;
  operation: 'Update' | 'Apply';
  subresource?: string;
  apiVersion: string;
  time: string;
}

export function fieldsOf(entry: Entry | undefined): FieldSet | undefined {
  return entry?.fieldsV1 as FieldSet | undefined;
}

export function isWriter(entry: Entry, { manager, operation, subresource }: Writer): boolean {
  return entry.manager === manager && entry.operation === operation && entry.subresource === subresource;
}

/** An object without the parts that nobody owns. Its status belongs to those who write the subresource. */
export function ownable(object: object, withStatus = false): JsonObject {
  const { metadata, status } = object as Partial<KubeObject> & { status?: unknown };
  const { generateName, labels, annotations, ownerReferences, finalizers } = metadata ?? {};
  return {
    ...object,
    apiVersion: undefined,
    kind: undefined,
    metadata: { generateName, labels, annotations, ownerReferences, finalizers },
    status: withStatus ? status : undefined,
  } as unknown as JsonObject;
}

/** What a decoded object has before anybody sets anything: its non-pointer structs and zeros. */
export function blankObject(kind: string): KubeObject {
  let blank = blanks.get(kind);
  if (!blank) blanks.set(kind, (blank = decode<KubeObject>(kind, {}, { defaults: false }).value));
  return blank;
}
const blanks = new Map<string, KubeObject>();

export function compare(kind: string, before: object, after: object, withStatus: boolean): Difference {
  return difference({ type: kind }, ownable(before, withStatus), ownable(after, withStatus));
}

/**
 * Makes the writer the owner of `owned`, and removes `taken` from all other managers. If it owns nothing, its entry is
 * removed.
 */
export function reassign(entries: Entry[], writer: Writer, owned?: FieldSet, taken?: FieldSet): Entry[] | undefined {
  const result = entries
    .filter((entry) => !isWriter(entry, writer))
    .map((entry) => ({ ...entry, fieldsV1: subtract(fieldsOf(entry), taken) }) as Entry);
  const { subresource, ...rest } = writer;
  result.push({ ...rest, fieldsType: 'FieldsV1', fieldsV1: owned, ...(subresource && { subresource }) });
  const order = (entry: Entry): string =>
    `${entry.operation} ${entry.time} ${entry.manager} ${entry.subresource ?? ''}`;
  const kept = result.filter((entry) => entry.fieldsV1).sort((a, b) => byText(order(a), order(b)));
  return kept.length > 0 ? kept : undefined;
}

/** The entries after a create, update or patch: the writer takes over whatever it changed. */
export function recordUpdate(
  entries: Entry[] | undefined,
  { changed, removed }: Difference,
  writer: Writer,
): Entry[] | undefined {
  if (!changed && !removed) return entries;
  const previous = entries?.find((entry) => isWriter(entry, writer));
  const owned = union(subtract(fieldsOf(previous), removed), changed);
  const time = changed ? writer.time : (previous?.time ?? writer.time);
  return reassign(entries ?? [], { ...writer, time }, owned, union(changed, removed));
}
