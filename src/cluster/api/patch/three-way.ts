import { byText, equal, isObject, own, put, type Json, type JsonObject } from '../../../base/json';
import { fieldOf, type Field } from '../schema';
import { DELETE_FROM, identityOf, SET_ORDER } from './strategic';

const asMap = (value: unknown): JsonObject => (isObject(value) ? value : {});
const asList = (value: unknown): Json[] => (Array.isArray(value) ? value : []);

/** `take` removes and returns the first item with a merge key, so that items with the same key are matched in order. */
function pool(items: Json[], mergeKey: string | undefined): { take(identity: Json): Json | undefined; rest: Json[] } {
  const rest = items.slice();
  return {
    rest,
    take(identity) {
      const at = rest.findIndex((item) => identityOf(item, mergeKey) === identity);
      return at < 0 ? undefined : rest.splice(at, 1)[0];
    },
  };
}

/** The entries that a merged list adds to its parent's patch. */
function diffList(key: string, field: Field, original: Json[], modified: Json[], current: Json[]): JsonObject {
  const { mergeKey } = field;
  const [applied, live] = [pool(original, mergeKey), pool(current, mergeKey)];
  const identities = modified.map((item) => identityOf(item, mergeKey));
  const reference = (identity: Json): JsonObject => ({ [mergeKey ?? '']: identity });
  const items = modified.flatMap((item): Json[] => {
    const identity = identityOf(item, mergeKey);
    const [before, now] = [applied.take(identity), live.take(identity)];
    if (now === undefined) return [item];
    const patch = mergeKey ? diffMap(field, asMap(before), asMap(item), asMap(now)) : {};
    return Object.keys(patch).length > 0 ? [{ ...patch, ...reference(identity) }] : [];
  });
  const dropped = applied.rest.map((item) => identityOf(item, mergeKey));
  if (mergeKey) items.push(...dropped.map((identity) => ({ $patch: 'delete', ...reference(identity) })));

  const entries: JsonObject = {};
  const reordered = !equal(
    identities,
    current.map((item) => identityOf(item, mergeKey)),
  );
  if (identities.length > 0 && (reordered || items.length > 0 || dropped.length > 0))
    entries[SET_ORDER + key] = mergeKey ? identities.map(reference) : identities;
  if (!mergeKey && dropped.length > 0) entries[DELETE_FROM + key] = dropped;
  if (items.length > 0) entries[key] = items;
  return entries;
}

function diffMap(
  parent: Field | undefined,
  original: JsonObject,
  modified: JsonObject,
  current: JsonObject,
): JsonObject {
  const patch: JsonObject = {};
  for (const [key, value] of Object.entries(modified)) {
    const field = parent?.shape === 'map' ? undefined : fieldOf(parent?.type, key);
    const [before, now] = [own(original, key), own(current, key)];
    if (isObject(value) && isObject(now) && field?.strategy !== 'replace') {
      const inner = diffMap(field, asMap(before), value, now);
      if (Object.keys(inner).length > 0) put(patch, key, inner);
    } else if (Array.isArray(value) && Array.isArray(now) && field?.strategy === 'merge')
      Object.assign(patch, diffList(key, field, asList(before), value, now));
    else if (!equal(value, now)) put(patch, key, value);
  }
  for (const key of Object.keys(original)) if (own(modified, key) === undefined) put(patch, key, null);

  const retained = Object.keys(modified).filter((key) => modified[key] != null);
  const hasMore = Object.keys(current).some((key) => current[key] !== null && own(modified, key) === undefined);
  if (parent?.retainKeys && retained.length > 0 && (hasMore || Object.keys(patch).length > 0))
    patch.$retainKeys = retained.sort(byText);
  return patch;
}

/**
 * The strategic merge patch that `kubectl apply` sends: it sets what `modified` states and `current` lacks, and
 * deletes what `original` (the last applied) stated and `modified` no longer does. Empty if nothing differs.
 */
export function threeWayPatch(kind: string, original: unknown, modified: unknown, current: unknown): JsonObject {
  return diffMap({ type: kind }, asMap(original), asMap(modified), asMap(current));
}
