import { clone, equal, isObject, own, put, type Json, type JsonObject } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { cannotUnmarshal } from '../decode';
import { badRequest, rejected } from '../errors';

/** The container that a JSON pointer ends in, and its last step. */
type Place = [parent: JsonObject | Json[], key: string];

function indexIn(list: Json[], key: string, room = 0): number {
  const size = list.length + room;
  const index = key === '-' && room ? list.length : /^[-+]?\d+$/.test(key) ? Number(key) : NaN;
  // The API server also counts from the end.
  if (!(index >= -size && index < size)) throw rejected();
  return index < 0 ? index + size : index;
}

function read([parent, key]: Place): Json | undefined {
  return Array.isArray(parent) ? parent[indexIn(parent, key)] : own(parent, key);
}

function locate(root: Json | undefined, pointer: Json | undefined): Place {
  if (typeof pointer !== 'string') throw rejected();
  const keys = pointer.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  let place: Place | undefined;
  for (const key of keys.slice(1)) {
    const parent = place ? read(place) : root;
    if (typeof parent !== 'object' || parent === null) throw rejected();
    place = [parent, key];
  }
  if (!place) throw rejected();
  return place;
}

function add([parent, key]: Place, value: Json): void {
  if (Array.isArray(parent)) parent.splice(indexIn(parent, key, 1), 0, value);
  else put(parent, key, value);
}

function remove([parent, key]: Place): Json {
  const value = read([parent, key]);
  if (value === undefined) throw rejected();
  if (Array.isArray(parent)) parent.splice(indexIn(parent, key), 1);
  else delete parent[key];
  return value;
}

function replace([parent, key]: Place, value: Json): void {
  if (Array.isArray(parent)) parent[indexIn(parent, key)] = value;
  else put(parent, key, value);
}

function checkOperations(patch: unknown): JsonObject[] {
  const undecodable = (value: unknown, type: string): Error =>
    badRequest(`error decoding patch: ${cannotUnmarshal(value, 'value', type)}`);
  if (!Array.isArray(patch)) throw undecodable(patch, '[]handlers.jsonPatchOp');
  return patch.map((operation) => {
    if (isObject(operation)) return operation;
    throw undecodable(operation, 'handlers.jsonPatchOp');
  });
}

/** RFC 6902 as the API server reads it, where `replace` also adds a missing key. Throws `StatusError`. */
export function jsonPatch<T>(target: T, patch: unknown): T {
  let root = clone(target) as Json;
  let copied = 0;
  for (const { op, path, from, value = null } of checkOperations(patch)) {
    if (op === 'replace' && path === '') root = clone(value);
    else if (op === 'replace') replace(locate(root, path), clone(value));
    else if (op === 'add') add(locate(root, path), clone(value));
    else if (op === 'remove') remove(locate(root, path));
    else if (op === 'move') {
      const moved = remove(locate(root, from));
      add(locate(root, path), moved);
    } else if (op === 'copy') {
      const source = read(locate(root, from)) ?? null;
      // Each copy can double the document.
      if ((copied += JSON.stringify(source).length) > LIMITS.objectBytes) throw rejected();
      add(locate(root, path), clone(source));
    } else if (op !== 'test' || !equal(read(locate(root, path)) ?? null, value)) throw rejected();
  }
  return root as T;
}
