import { isObject, type JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { KubeObject } from '../types';
import { decode, DecodeError } from './decode';
import { badRequest, invalid, limitExceeded, serverError } from './errors';
import { goJson, goValue, quote } from './go-format';
import { jsonPatch, mergePatch, strategicMerge } from './patch';
import type { PatchType, Resource, WriteOptions } from './types';

function isTooDeep(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isTooDeep(item, levels - 1));
}

/** Bounds what a person sends, before anything walks it. */
export function checkSize(body: unknown): void {
  if (isTooDeep(body, LIMITS.yamlDepth)) throw limitExceeded(`${LIMITS.yamlDepth} levels of nesting in an object`);
  if ((JSON.stringify(body) ?? '').length > LIMITS.objectBytes) throw serverError('etcdserver: request is too large');
}

function decodeChecked<T>(kind: string, body: object, { fieldValidation }: WriteOptions, warnings: string[]): T {
  if (fieldValidation) checkSize(body);
  const { value, unknown } = decode<T>(kind, body, { sorted: fieldValidation !== undefined });
  if (fieldValidation === 'Strict' && unknown.length > 0)
    throw new DecodeError(`strict decoding error: ${unknown.join(', ')}`);
  if (fieldValidation === 'Warn') for (const message of unknown) warnings.push(message);
  return value;
}

/** Decodes the body of a create or update. */
export function readBody(
  { kind, version }: Resource,
  body: object,
  options: WriteOptions,
  warnings: string[],
): KubeObject {
  try {
    return decodeChecked(kind, body, options, warnings);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw badRequest(`${kind} in version "${version}" cannot be handled as a ${kind}: ${error.message}`);
  }
}

export function applyPatch(live: { kind: string }, type: Exclude<PatchType, 'apply'>, patch: unknown): JsonObject {
  if (type === 'strategic') return strategicMerge(live.kind, live, patch);
  if (type === 'merge' && !isObject(patch))
    throw badRequest(
      'error decoding patch: json: cannot unmarshal array into Go value of type map[string]interface {}',
    );
  const patched = type === 'merge' ? mergePatch(live, patch) : jsonPatch(live, patch);
  if (!isObject(patched)) throw badRequest('invalid JSON document');
  return patched;
}

/** Decodes a patched object. The server blames the patch, and quotes a different thing for each type. */
export function readPatched<T>(
  kind: string,
  patched: JsonObject,
  sent: { type: PatchType; patch: unknown },
  options: WriteOptions,
  warnings: string[],
): T {
  try {
    return decodeChecked(kind, patched, options, warnings);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    if (sent.type === 'apply')
      throw serverError(`failed to convert new object to proper version: ${error.converterMessage}`);
    const message =
      sent.type === 'strategic'
        ? `${quote(goValue(sent.patch))}: ${error.converterMessage}`
        : `${quote(goJson(patched))}: ${error.message}`;
    throw invalid({ kind: '', group: '' }, '', [{ field: 'patch', message: `Invalid value: ${message}` }]);
  }
}
