// How a snippet's fields combine with those of a manifest. docs/lesson-format.md has the rules.

import { equal, isObject, own, put, type Json, type JsonObject } from '../../base/json';

type Value = Json | undefined;

/** One place in an object, as the file, the cluster and the last `kubectl apply` have it. */
export interface Versions {
  file: Value;
  live: Value;
  applied: Value;
}

/** The file has something else where the snippet's path leads. */
export class PathError extends Error {}

function below({ file, live, applied }: Versions, pick: (value: Value) => Value): Versions {
  return { file: pick(file), live: pick(live), applied: pick(applied) };
}

const field = (versions: Versions, name: string): Versions =>
  below(versions, (value) => (isObject(value) ? own(value, name) : undefined));

/** The cluster may hold a list in another order, so an item with a name is found by that. */
function item(versions: Versions, index: number): Versions {
  const at = (list: Value): Value => (Array.isArray(list) ? list[index] : undefined);
  const file = at(versions.file);
  const name = isObject(file) ? file.name : undefined;
  const named = (list: Value): Value =>
    Array.isArray(list) ? list.find((each) => isObject(each) && each.name === name) : undefined;
  return { ...below(versions, name === undefined ? at : named), file };
}

function withField(object: Value, name: string, value: Value): JsonObject {
  const copy = isObject(object) ? { ...object } : {};
  if (value === undefined) delete copy[name];
  else put(copy, name, value);
  return copy;
}

/** Apply removes a deleted field only if an earlier Apply set it. Any other takes an explicit null. */
function removed({ file, live, applied }: Versions): Value {
  return file === null || (live != null && applied == null) ? null : undefined;
}

/** One key may be tolerated once for each effect. A snippet with neither operator nor effect only amends. */
function isSameToleration(had: JsonObject, given: JsonObject): boolean {
  const amends = given.effect == null && (given.operator === undefined || Object.values(given).includes(null));
  return had.key === given.key && (had.effect === given.effect || amends);
}

/** `Exists` and a value exclude each other, so the one that the snippet gives drives out the other. */
function withoutConflict(toleration: JsonObject, given: JsonObject): JsonObject {
  if (toleration.operator !== 'Exists' || !toleration.value) return toleration;
  return withField(toleration, given.operator === 'Exists' ? 'value' : 'operator', undefined);
}

function mergeList(versions: Versions, items: JsonObject[], name: string): Json[] {
  const had = Array.isArray(versions.file) ? versions.file : [];
  const merged = [...had];
  const areTolerations = name === 'tolerations';
  const isSame = (old: JsonObject, given: JsonObject): boolean =>
    areTolerations ? isSameToleration(old, given) : given.name !== undefined && old.name === given.name;
  const taken = new Set(had.filter((old) => items.some((given) => equal(old, given))));
  for (const given of items.filter((each) => !had.some((old) => equal(old, each)))) {
    const match = had.findIndex((old) => !taken.has(old) && isObject(old) && isSame(old, given));
    const index = match < 0 ? merged.length : match;
    const fields = mergeMapping(item(match < 0 ? NOWHERE : versions, index), given);
    if (match >= 0) taken.add(had[match]!);
    if (!isObject(fields) || (match < 0 && had.some((old) => equal(old, fields)))) continue;
    merged[index] = areTolerations ? withoutConflict(fields, given) : fields;
  }
  return merged;
}

const NOWHERE: Versions = { file: undefined, live: undefined, applied: undefined };

function mergeValue(versions: Versions, given: Json, name: string): Value {
  if (given === null) return removed(versions);
  if (isObject(given)) return mergeMapping(versions, given);
  return Array.isArray(given) && given.length > 0 && given.every(isObject) ? mergeList(versions, given, name) : given;
}

/** If the file has no mapping here and `fields` only deletes, none is created. */
function mergeMapping(versions: Versions, fields: JsonObject): Value {
  const entries = Object.entries(fields);
  if (entries.length === 0) return isObject(versions.file) ? versions.file : {};
  let merged = versions.file;
  for (const [name, given] of entries) {
    const here = field(versions, name);
    const value = mergeValue(here, given, name);
    if (!equal(value, here.file)) merged = withField(merged, name, value);
  }
  return merged;
}

/** The file's value, with `fields` merged into the mapping at `path`. */
export function mergeAt(versions: Versions, path: string[], fields: JsonObject, depth = 0): Value {
  const { file } = versions;
  const step = path[depth];
  const where = `\`${path.slice(0, depth).join('.')}\``;
  if (step !== undefined && /^\d+$/.test(step)) {
    const [list, index] = [file ?? [], Number(step)];
    if (!Array.isArray(list)) throw new PathError(`${where} is not a list`);
    if (index > list.length) throw new PathError(`${where} has too few items`);
    const value = mergeAt(item(versions, index), path, fields, depth + 1);
    return value === undefined ? file : list.toSpliced(index, 1, value);
  }
  if (file != null && !isObject(file))
    throw new PathError(`${where} holds ${Array.isArray(file) ? 'a list' : 'a single value'} in place of fields`);
  if (step === undefined) return mergeMapping(versions, fields);
  const here = field(versions, step);
  const value = mergeAt(here, path, fields, depth + 1);
  return equal(value, here.file) ? file : withField(file, step, value);
}
