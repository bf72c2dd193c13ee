// The API server applies JSON patches with the same library as kustomize, but hides its errors. These are their words.

import { own, type Json, type JsonObject } from '../../base/json';
import { jsonPatch } from '../../cluster/api/patch';
import { StatusError } from '../../cluster/api/types';
import { BuildError } from './errors';
import { textOf } from './resource';

const stepsOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));

function parentAt(root: Json, pointer: string): Json | undefined {
  const steps = stepsOf(pointer);
  let parent: Json | undefined = steps.length > 0 ? root : undefined;
  for (const step of steps.slice(0, -1))
    parent = typeof parent === 'object' && parent ? own(parent as JsonObject, step) : undefined;
  return typeof parent === 'object' && parent ? parent : undefined;
}

function complaint(object: JsonObject, operation: JsonObject): string {
  const op = textOf(operation.op) || 'unknown';
  if (!['add', 'remove', 'replace', 'move', 'copy', 'test'].includes(op)) return `Unexpected kind: ${op}`;
  const hasSource = op === 'move' || op === 'copy';
  const path = textOf(hasSource && parentAt(object, textOf(operation.path)) ? operation.from : operation.path);
  const [parent, key = ''] = [parentAt(object, path), stepsOf(path).at(-1)];
  if (!parent) {
    const shown = op === 'add' || op === 'remove' ? `"${path}"` : path;
    return `${op} operation does not apply: ${op === 'test' ? 'is' : 'doc is'} missing path: ${shown}: missing value`;
  }
  if (op === 'test') return `testing value ${path} failed: test failed`;
  if (op === 'replace') return `replace operation does not apply: doc is missing key: ${path}: missing value`;
  const cause = !Array.isArray(parent)
    ? `Unable to remove nonexistent key: ${key}: missing value`
    : /^-?\d+$/.test(key)
      ? `Unable to access invalid index: ${key}: invalid index referenced`
      : `${op === 'add' ? `value was not a proper array index: '${key}': ` : ''}strconv.Atoi: parsing "${key}": invalid syntax`;
  return `error in ${op} for path: '${hasSource ? key : path}': ${cause}`;
}

function patched(object: JsonObject, operations: JsonObject[]): JsonObject | undefined {
  try {
    return jsonPatch(object, operations);
  } catch (error) {
    if (error instanceof StatusError) return undefined;
    throw error;
  }
}

export function applyOperations(object: JsonObject, operations: JsonObject[]): JsonObject {
  const result = patched(object, operations);
  if (result) return result;
  // Halving finds the operation that failed.
  let [good, bad] = [0, operations.length];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (patched(object, operations.slice(0, middle))) good = middle;
    else bad = middle;
  }
  throw new BuildError(complaint(patched(object, operations.slice(0, good))!, operations[good]!));
}
