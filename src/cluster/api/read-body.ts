import { isObject, type Json, type JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { formatValue, quote } from '../go-format';
import { plainKind, type KubeObject } from '../types';
import { pruned } from './custom-resources';
import { cannotUnmarshal, decode, DecodeError } from './decode';
import { badRequest, invalid, limitExceeded, serverError } from './errors';
import { descriptorOf } from './kinds';
import { jsonPatch, mergePatch, strategicMerge } from './patch';
import { patchedJson, type Reach } from './quoted-objects';
import { resourceOfKind } from './resources';
import type { PatchType, Resource, WriteOptions } from './types';

function checkShape(value: unknown, depth: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth === LIMITS.yamlDepth) throw limitExceeded(`${LIMITS.yamlDepth} levels of nesting in an object`);
  if (Array.isArray(value) && value.length > LIMITS.listItems)
    throw limitExceeded(`${LIMITS.listItems} items in a list`);
  for (const [key, item] of Object.entries(value)) {
    if (/^(initC|ephemeralC|c)ontainers$/.test(key) && Array.isArray(item) && item.length > LIMITS.podContainers)
      throw limitExceeded(`${LIMITS.podContainers} ${key} in a Pod`);
    checkShape(item, depth + 1);
  }
}

/** Refuses a request that is too large or too deeply nested, before any other code reads it. */
export function checkSize(body: unknown): void {
  checkShape(body, 0);
  if ((JSON.stringify(body) ?? '').length > LIMITS.objectBytes) throw serverError('etcdserver: request is too large');
}

type Target = Pick<Resource, 'kind' | 'custom'>;

function decodeChecked<T>(
  { kind, custom }: Target,
  body: object,
  { fieldValidation }: WriteOptions,
  warnings: string[],
): T {
  if (fieldValidation) checkSize(body);
  const { value: typed, unknown } = decode<T>(kind, body, { sorted: fieldValidation !== undefined });
  const value = custom ? (pruned(custom.schema?.openAPIV3Schema, typed as Json, unknown) as T) : typed;
  const problem = descriptorOf(kind).conversionError?.(value as KubeObject);
  if (problem) throw new DecodeError(problem);
  if (fieldValidation === 'Strict' && unknown.length > 0)
    throw new DecodeError(`strict decoding error: ${unknown.join(', ')}`);
  if (fieldValidation === 'Warn') for (const message of unknown) warnings.push(message);
  return value;
}

/** Decodes the body of a create or update. */
export function readBody(resource: Resource, body: object, options: WriteOptions, warnings: string[]): KubeObject {
  try {
    return decodeChecked(resource, body, options, warnings);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    const [kind, version] = [plainKind(resource.kind), resource.version];
    throw badRequest(`${kind} in version "${version}" cannot be handled as a ${kind}: ${error.message}`);
  }
}

export function applyPatch(live: { kind: string }, type: Exclude<PatchType, 'apply'>, patch: unknown): JsonObject {
  if (type === 'strategic') return strategicMerge(live.kind, live, patch);
  if (type === 'merge' && !isObject(patch))
    throw badRequest(`error decoding patch: ${cannotUnmarshal(patch, 'value', 'map[string]interface {}')}`);
  const patched = type === 'merge' ? mergePatch(live, patch) : jsonPatch(live, patch);
  if (!isObject(patched)) throw badRequest('invalid JSON document');
  return patched;
}

function reachOf(patch: unknown): Reach {
  if (isObject(patch))
    return new Map(Object.entries(patch).flatMap(([key, value]) => (isObject(value) ? [[key, reachOf(value)]] : [])));
  const reach: Reach = new Map();
  for (const { path } of patch as { path: string }[]) {
    let node = reach;
    for (const key of path.split('/').slice(1, -1)) node.set(key, (node = node.get(key) ?? new Map<string, Reach>()));
  }
  return reach;
}

function checkSameKind(kind: string, patched: JsonObject): void {
  if (typeof patched.kind !== 'string' || patched.kind === plainKind(kind)) return;
  const { group, version = 'v1' } = resourceOfKind(kind) ?? {};
  throw new DecodeError(`converting (${version}.${patched.kind}) to (${group || 'core'}.${kind}): unknown conversion`);
}

/**
 * Decodes a patched object. The server reports a failure as a fault of the patch, and what it quotes depends on the
 * patch's type.
 */
export function readPatched<T>(
  target: Target,
  patched: JsonObject,
  sent: { type: PatchType; patch: unknown },
  options: WriteOptions,
  warnings: string[],
): T {
  const { kind } = target;
  try {
    checkSameKind(kind, patched);
    return decodeChecked(target, patched, options, warnings);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    if (sent.type === 'apply')
      throw serverError(`failed to convert new object to proper version: ${error.converterMessage}`);
    const message =
      sent.type === 'strategic'
        ? `${quote(formatValue(sent.patch))}: ${error.converterMessage}`
        : `${quote(patchedJson(kind, patched, reachOf(sent.patch)))}: ${error.message}`;
    throw invalid({ kind: '', group: '' }, '', [{ field: 'patch', message: `Invalid value: ${message}` }]);
  }
}
