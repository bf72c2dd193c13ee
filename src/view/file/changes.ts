// Field-by-field differences between two versions of an object.
import { equal, isObject, own, type Json } from '../../base/json';
import { fieldOf } from '../../cluster/api/schema';

/**
 * A field's name, an item's index, or an item of a list that is merged by key, such as a container. A list that
 * lacks the item gets it at `place`: Apply sets the order too, and a new order of containers is a new revision.
 */
export type Step = string | number | { key: string; value: Json; place?: number };

export interface Change {
  path: Step[];
  before: Json | undefined;
  after: Json | undefined;
}

/** Maps and keyed lists are compared part by part, as Apply merges them. Other lists are single values. */
export function changesBetween(
  type: string | undefined,
  before: Json | undefined,
  after: Json | undefined,
  path: Step[] = [],
): Change[] {
  if (equal(before, after)) return [];
  const [was, is] = [before ?? {}, after ?? {}];
  if (!isObject(was) || !isObject(is) || equal(was, is)) return [{ path, before, after }];
  return [...new Set([...Object.keys(was), ...Object.keys(is)])].flatMap((name) => {
    const field = fieldOf(type, name);
    const [from, to] = [own(was, name), own(is, name)];
    const key = field?.mergeKey;
    if (!key) return changesBetween(field?.shape ? undefined : field?.type, from, to, [...path, name]);
    const identities = [from, to].flatMap((list) =>
      Array.isArray(list) ? list.map((item) => childOf(item, key)) : [],
    );
    return [...new Set(identities)].flatMap((value = null) => {
      const place = Array.isArray(to) ? indexOf(to, { key, value }) : -1;
      const step = { key, value, ...(place >= 0 && { place }) };
      const item = { path: [...path, name, step], before: childOf(from, step), after: childOf(to, step) };
      return item.before && item.after ? changesBetween(field.type, item.before, item.after, item.path) : [item];
    });
  });
}

function indexOf(list: Json[], step: Exclude<Step, string>): number {
  return typeof step === 'number' ? step : list.findIndex((item) => childOf(item, step.key) === step.value);
}

function childOf(value: Json | undefined, step: Step): Json | undefined {
  if (typeof step === 'string') return isObject(value) ? own(value, step) : undefined;
  return Array.isArray(value) ? value[indexOf(value, step)] : undefined;
}

export function valueAt(value: Json | undefined, path: Step[]): Json | undefined {
  return path.reduce(childOf, value);
}

/** A copy with the value at `path` set or, if undefined, removed. */
export function withValueAt(
  root: Json | undefined,
  [step, ...rest]: Step[],
  value: Json | undefined,
): Json | undefined {
  if (step === undefined) return value;
  const old = childOf(root, step);
  if (old === undefined && value === undefined) return root;
  const child = withValueAt(old, rest, value);
  if (typeof step === 'string') {
    const { [step]: _, ...others } = isObject(root) ? root : {};
    return child === undefined ? others : { ...(isObject(root) ? root : {}), [step]: child };
  }
  const list = Array.isArray(root) ? root : [];
  const items = child === undefined ? [] : [child];
  if (old !== undefined) return list.toSpliced(indexOf(list, step), 1, ...items);
  return list.toSpliced((typeof step === 'object' ? step.place : undefined) ?? list.length, 0, ...items);
}

/** The same path with indexes for items, as far as `root` has them: what `lineOf` takes. */
export function dottedPath(root: Json | undefined, path: Step[]): string {
  const steps = path.map((step, depth) => {
    const parent = valueAt(root, path.slice(0, depth));
    return typeof step === 'object' ? indexOf(Array.isArray(parent) ? parent : [], step) : step;
  });
  return steps.join('.');
}

function inBrief(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(inBrief).join('; ');
  if (!isObject(value)) return String(value);
  return Object.entries(value)
    .map(([key, each]) => (typeof each === 'object' ? `${key}=(${inBrief(each)})` : `${key}=${each}`))
    .join(' ');
}

/** Such as `nodeSelector.disk: ssd`. Paths into a Pod template start at the template's spec. */
export function describeField(path: Step[], value: Json | undefined): string {
  const steps = path.map((step) => (typeof step === 'object' ? `[${inBrief(step.value)}]` : `.${step}`));
  const name = steps.join('').replace(/^\.(spec\.template\.spec\.|spec\.)?/, '');
  const text = inBrief(value);
  return `${name}: ${text.length > 120 ? `${text.slice(0, 119)}…` : text}`;
}
