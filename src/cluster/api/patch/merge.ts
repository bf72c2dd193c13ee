import { isObject, own, put, type JsonObject } from '../../../base/json';

/** RFC 7386: maps merge, null deletes, and everything else replaces. Unpatched parts are shared. */
export function mergePatch<T>(target: T, patch: unknown): T {
  if (!isObject(patch)) return patch as T;
  const result: JsonObject = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else if (value !== undefined) put(result, key, mergePatch(own(result, key) ?? null, value));
  }
  return result as T;
}
