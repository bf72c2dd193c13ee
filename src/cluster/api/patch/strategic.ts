import { isObject, own, put, type Json, type JsonObject } from '../../../base/json';
import { formatValue } from '../../go-format';
import { cannotUnmarshal } from '../decode';
import { badRequest, rejected, serverError } from '../errors';
import { fieldOf, type Field } from '../schema';

export const SET_ORDER = '$setElementOrder/';
export const DELETE_FROM = '$deleteFromPrimitiveList/';

/** What tells one item of a merged list from another: its merge key, or the item itself. */
export function identityOf(item: Json, mergeKey: string | undefined): Json {
  if (!mergeKey) return item;
  const identity = isObject(item) ? own(item, mergeKey) : undefined;
  if (identity === undefined)
    throw serverError(`map: ${formatValue(item)} does not contain declared merge key: ${mergeKey}`);
  return identity;
}

/** A part of a patch that has nothing to merge with, without its nulls and directives. */
function literal(value: Json): Json {
  const isDirective = (item: Json): boolean => isObject(item) && '$patch' in item;
  if (Array.isArray(value)) return value.filter((item) => !isDirective(item)).map(literal);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, item]) => item != null && !isDirective(item));
  return Object.fromEntries(entries.map(([key, item]) => [key, literal(item)]));
}

/**
 * Sorts the items that `order` names into that order. Each other item stays before the items that it preceded in
 * `original`.
 */
function arrange(items: Json[], order: Json[], original: Json[], mergeKey: string | undefined): Json[] {
  const ranks = (list: Json[]): ((item: Json) => number) => {
    const positions = new Map(list.map((item, i) => [identityOf(item, mergeKey), i] as const).reverse());
    return (item) => positions.get(identityOf(item, mergeKey)) ?? -1;
  };
  const [wanted, was] = [ranks(order), ranks(original)];
  const others = items.filter((item) => wanted(item) < 0);
  const result: Json[] = [];
  for (const item of items.filter((each) => wanted(each) >= 0).sort((a, b) => wanted(a) - wanted(b))) {
    while (others[0] !== undefined && was(others[0]) < was(item)) result.push(others.shift() as Json);
    result.push(item);
  }
  return [...result, ...others];
}

function mergeList({ type, mergeKey }: Field, original: Json[], patch: Json[]): Json[] {
  if (new Set([...original, ...patch].map((item) => typeof item)).size > 1)
    throw serverError(`list element types are not identical: ${formatValue([original, patch])}`);
  if (!mergeKey) return arrange([...new Set([...original, ...patch])], patch, original, undefined);
  const directiveOf = (item: Json): Json | undefined => (isObject(item) ? item.$patch : undefined);
  const plain = patch.filter((item) => directiveOf(item) === undefined);
  let items = original.slice();
  for (const item of patch) {
    const directive = directiveOf(item);
    if (directive === 'replace') return plain;
    if (directive === 'delete') items = items.filter((old) => identityOf(old, mergeKey) !== identityOf(item, mergeKey));
    else if (directive === 'merge') throw serverError('merging lists cannot yet be specified in the patch');
    else if (directive !== undefined) throw unknownDirective(directive, item);
  }
  for (const item of plain) {
    const identity = identityOf(item, mergeKey);
    const at = items.findIndex((old) => identityOf(old, mergeKey) === identity);
    if (at < 0) items.push(item);
    else items[at] = mergeMap(type, items[at] as JsonObject, item as JsonObject);
  }
  return arrange(items, plain, original, mergeKey);
}

function unknownDirective(directive: Json, patch: Json): Error {
  return serverError(`unknown patch type: ${formatValue(directive)} in map: ${formatValue(patch)}`);
}

function retainKeys(original: JsonObject, patch: JsonObject): JsonObject {
  const keys = patch.$retainKeys;
  if (keys === undefined) return { ...original };
  if (!Array.isArray(keys)) throw badRequest('invalid patch format of retainKeys');
  if (Object.keys(patch).some((key) => patch[key] !== null && !key.startsWith('$') && !keys.includes(key)))
    throw rejected();
  return Object.fromEntries(Object.entries(original).filter(([key]) => keys.includes(key)));
}

function mergeMap(type: string | undefined, original: JsonObject, patch: JsonObject): JsonObject {
  const { $patch: directive, ...rest } = patch;
  if (directive === 'replace') return rest;
  if (directive === 'delete') return {};
  if (directive !== undefined) throw unknownDirective(directive, patch);

  const result = retainKeys(original, patch);
  const listDirectives: [string, Json][] = [];
  for (const [key, value] of Object.entries(patch)) {
    const [old, field] = [own(result, key), fieldOf(type, key)];
    if (key === '$retainKeys' || value === undefined) continue;
    if (key.startsWith(SET_ORDER) || key.startsWith(DELETE_FROM)) listDirectives.push([key, value]);
    else if (value === null) delete result[key];
    else if (Array.isArray(old) && Array.isArray(value))
      put(result, key, field?.strategy === 'merge' ? mergeList(field, old, value) : value);
    else if (isObject(old) && isObject(value))
      put(
        result,
        key,
        field?.strategy === 'replace' ? value : mergeMap(field?.shape ? undefined : field?.type, old, value),
      );
    else if (!isObject(value) || !('$patch' in value)) put(result, key, literal(value));
  }
  for (const [directiveKey, listed] of listDirectives) {
    const key = directiveKey.slice(directiveKey.indexOf('/') + 1);
    const [items, before] = [own(result, key), own(original, key)];
    const ordering = directiveKey.startsWith(SET_ORDER);
    if (!Array.isArray(listed))
      throw badRequest(`invalid patch format of ${ordering ? 'setElementOrder' : 'primitive'} list`);
    if (!Array.isArray(items)) continue;
    const mergeKey = fieldOf(type, key)?.mergeKey;
    if (ordering) put(result, key, arrange(items, listed, Array.isArray(before) ? before : [], mergeKey));
    else
      put(
        result,
        key,
        items.filter((item) => !listed.includes(item)),
      );
  }
  return result;
}

/** Like a merge patch, but lists with a merge key merge item by item. Throws `StatusError`. */
export function strategicMerge<T>(kind: string, object: T, patch: unknown): T {
  if (!isObject(patch)) throw badRequest(cannotUnmarshal(patch, 'value', 'map[string]interface {}'));
  return mergeMap(kind, object as JsonObject, patch) as T;
}
