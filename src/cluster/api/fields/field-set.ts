import { byText, equal, isObject, own, type Json } from '../../../base/json';
import { fieldOf, structOf, type Field } from '../schema';

/**
 * A set of field paths in the `FieldsV1` format: a tree whose keys are `f:name`, `k:{key}` or `v:value`.
 * A node is in the set if it has no keys, or the key `.`. The empty set is `undefined`.
 */
export interface FieldSet {
  readonly [step: string]: FieldSet;
}

const LEAF: FieldSet = {};

export function isFieldSet(value: unknown): value is FieldSet {
  return isObject(value) && Object.entries(value).every(([step, set]) => /^(\.$|[fkv]:)/.test(step) && isFieldSet(set));
}

export function isMember(set: FieldSet | undefined): boolean {
  if (!set) return false;
  for (const _ in set) return '.' in set;
  return true;
}

function build(
  member: boolean,
  steps: Iterable<string>,
  child: (step: string) => FieldSet | undefined,
): FieldSet | undefined {
  let node: Record<string, FieldSet> | undefined;
  for (const step of steps) {
    const set = step === '.' ? undefined : child(step);
    if (set) (node ??= member ? { '.': LEAF } : {})[step] = set;
  }
  return node ?? (member ? LEAF : undefined);
}

export function union(a: FieldSet | undefined, b: FieldSet | undefined): FieldSet | undefined {
  if (!a || !b || a === b) return a ?? b;
  return build(isMember(a) || isMember(b), Object.keys({ ...a, ...b }), (step) => union(a[step], b[step]));
}

export function subtract(a: FieldSet | undefined, b: FieldSet | undefined): FieldSet | undefined {
  if (!a || !b) return a;
  return build(isMember(a) && !isMember(b), Object.keys(a), (step) => subtract(a[step], b[step]));
}

export function intersect(a: FieldSet | undefined, b: FieldSet | undefined): FieldSet | undefined {
  if (!a || !b) return undefined;
  return build(isMember(a) && isMember(b), Object.keys(a), (step) => intersect(a[step], b[step]));
}

export function formatStep(step: string): string {
  if (step.startsWith('f:')) return `.${step.slice(2)}`;
  if (step.startsWith('v:')) return `[=${step.slice(2)}]`;
  return `[${step.slice('k:{'.length, -1).replace(/(^|,)"(\w+)":/g, '$1$2=')}]`;
}

/** `.spec.containers[name="main"].image`. A node's own members come before those further down. */
export function formatPaths(set: FieldSet, prefix = ''): string[] {
  const children = Object.entries(set)
    .filter(([step]) => step !== '.')
    .sort(([a], [b]) => byText(a, b));
  return [
    ...children.filter(([, child]) => isMember(child)).map(([step]) => prefix + formatStep(step)),
    ...children.flatMap(([step, child]) => formatPaths(child, prefix + formatStep(step))),
  ];
}

export interface Part {
  field: Field;
  value: Json;
}

export function itemStep({ type, listKeys }: Field, item: Json): string {
  if (!listKeys || !isObject(item)) return `v:${JSON.stringify(item)}`;
  const keys = listKeys.toSorted(byText).map((key) => [key, own(item, key) ?? fieldOf(type, key)?.default]);
  return `k:${JSON.stringify(Object.fromEntries(keys))}`;
}

/**
 * The parts of a value that can have owners of their own, by their key in the field set. Scalars and atomic values have
 * none.
 */
export function partsOf(field: Field, value: Json | undefined): Map<string, Part> | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const parts = new Map<string, Part>();
  const element = { type: field.type };
  if (Array.isArray(value)) {
    if (!field.listKeys && !field.set) return undefined;
    for (const item of value) parts.set(itemStep(field, item), { field: element, value: item });
    return parts;
  }
  const struct = field.shape ? undefined : structOf(field.type);
  if (field.atomic || struct?.atomic || (!struct && !field.shape)) return undefined;
  for (const key of Object.keys(value))
    if (value[key] !== undefined)
      parts.set(`f:${key}`, { field: own(struct?.fields, key) ?? element, value: value[key] });
  return parts;
}

/** Every path in a value, its own included. */
function allPaths({ field, value }: Part): FieldSet | undefined {
  const parts = partsOf(field, value);
  return parts ? build(true, parts.keys(), (step) => allPaths(parts.get(step) as Part)) : LEAF;
}

/** The paths that an applied configuration states: its leaves and its list items. */
export function statedPaths({ field, value }: Part, member = false): FieldSet | undefined {
  const parts = partsOf(field, value);
  if (!parts) return LEAF;
  const isEmptyMap = parts.size === 0 && !Array.isArray(value);
  return build(member || isEmptyMap, parts.keys(), (step) =>
    statedPaths(parts.get(step) as Part, Array.isArray(value)),
  );
}

export interface Difference {
  /** Added or modified. */
  changed?: FieldSet;
  removed?: FieldSet;
}

export function difference(field: Field, before: Json, after: Json): Difference {
  if (before === after) return {};
  const [oldParts, newParts] = [partsOf(field, before), partsOf(field, after)];
  if (!oldParts && !newParts) return equal(before, after) ? {} : { changed: LEAF };
  const lost = new Map<string, FieldSet | undefined>();
  const changed = build(false, newParts?.keys() ?? [], (step) => {
    const [old, part] = [oldParts?.get(step), newParts?.get(step) as Part];
    if (!old) return allPaths(part);
    const inner = difference(part.field, old.value, part.value);
    if (inner.removed) lost.set(step, inner.removed);
    return inner.changed;
  });
  for (const [step, part] of oldParts ?? []) if (!newParts?.has(step)) lost.set(step, allPaths(part));
  return { changed, removed: build(false, lost.keys(), (step) => lost.get(step)) };
}
