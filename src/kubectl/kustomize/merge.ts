// kustomize's strategic merge. Unlike the API server's, it puts a patch's items first, and tells ports apart by protocol.

import { clone, isObject, own, put, type Json, type JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { fieldOf, type Field } from '../../cluster/api/schema';
import { LimitError } from '../../sh/errors';
import { toYaml } from '../printers/yaml';
import { BuildError } from './errors';
import { mapOf, textOf } from './resource';

function directiveOf(patch: Json | undefined): string {
  const directive = textOf(mapOf(patch).$patch) || 'merge';
  if (['merge', 'replace', 'delete'].includes(directive)) return directive;
  throw new BuildError(`unknown patch strategy '${directive}'`);
}

const nodeKind = (value: Json): string =>
  Array.isArray(value) ? 'SequenceNode' : isObject(value) ? 'MappingNode' : 'ScalarNode';

function mergeList(field: Field, original: Json[], patch: Json[]): Json[] | undefined {
  const isDirective = (item: Json): boolean => isObject(item) && Object.keys(item).join() === '$patch';
  const directive = directiveOf(patch.find(isDirective));
  if (directive === 'delete') return undefined;
  const [items, old] = [patch.filter((item) => !isDirective(item)), directive === 'replace' ? [] : original];
  if (items.length + old.length > LIMITS.listItems) throw new LimitError(`${LIMITS.listItems} items in one list`);
  if (!field.mergeKey) return [...new Set([...items, ...old])];

  const keys = field.listKeys ?? [field.mergeKey];
  const isSame = (a: Json, b: Json): boolean => keys.every((key) => textOf(mapOf(a)[key]) === textOf(mapOf(b)[key]));
  const isSameInPart = (a: Json, b: Json): boolean =>
    keys.every((key) => !(key in mapOf(a) && key in mapOf(b)) || mapOf(a)[key] === mapOf(b)[key]);
  const results = new Map<Json, Json | undefined>();
  const keyed = items.filter((each) => field.mergeKey! in mapOf(each));
  if (keyed.length === 0 && items.length > 0) return [];
  for (const item of keyed) {
    const target = old.find((each) => isSame(each, item));
    // kustomize loses a port whose protocol only one side gives, and an item that is to replace another.
    if (target ? directiveOf(item) === 'replace' : old.some((each) => isSameInPart(each, item))) continue;
    results.set(target ?? item, mergeMap(field.type, mapOf(target), mapOf(item)));
  }
  // With several keys, items that were there keep their place, behind the new ones.
  const inUse = keys.filter((key) => [...items, ...old].some((item) => key in mapOf(item)));
  const first = [...results.keys()].filter((item) => inUse.length === 1 || !old.includes(item));
  return [...new Set([...first, ...old])].flatMap((item) => (results.has(item) ? (results.get(item) ?? []) : [item]));
}

function mergeValue(field: Field | undefined, original: Json | undefined, patch: Json): Json | undefined {
  if (patch === null) return undefined;
  if (original != null && nodeKind(original) !== nodeKind(patch))
    throw new BuildError(
      `wrong node kind: expected ${nodeKind(original)} but got ${nodeKind(patch)}: node contents:\n${toYaml(patch)}`,
    );
  if (isObject(patch)) return mergeMap(field?.shape ? undefined : field?.type, mapOf(original), patch);
  if (!Array.isArray(patch) || field?.strategy !== 'merge') return clone(patch);
  return mergeList(field, Array.isArray(original) ? original : [], patch);
}

/** Undefined if the patch deletes the map. Without a `type`, its lists are replaced. */
export function mergeMap(type: string | undefined, original: JsonObject, patch: JsonObject): JsonObject | undefined {
  const directive = directiveOf(patch);
  if (directive === 'delete') return undefined;
  const result = directive === 'replace' ? {} : { ...original };
  for (const [key, value] of Object.entries(patch).filter(([name]) => name !== '$patch')) {
    const merged = mergeValue(fieldOf(type, key), own(result, key), value);
    if (merged === undefined) delete result[key];
    else put(result, key, merged);
  }
  return result;
}
