// What the engine relies on in an object that comes from a save or a link.

import { z } from 'zod/mini';
import { isObject, own } from '../../base/json';
import { isCustomKind, kindOf, type KubeObject } from '../types';
import { decode } from './decode';
import { descriptorOf } from './kinds';

const anyObject = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.object({
    name: z.string(),
    uid: z.string(),
    ownerReferences: z.optional(z.array(z.object({ kind: z.string(), uid: z.string() }))),
  }),
  status: z.optional(z.object({ conditions: z.optional(z.array(z.object({ type: z.string(), status: z.string() }))) })),
});

const containers = z.array(z.object({ name: z.string(), image: z.string() })).check(z.minLength(1));
const pod = z.object({ spec: z.object({ containers }) });
const workload = z.object({ spec: z.object({ selector: z.object({}), template: pod }) });

/** Whether `stored` has each structure that decoding it fills in, and no null where decoding leaves none. */
function hasPartsOf(decoded: unknown, stored: unknown): boolean {
  if (Array.isArray(decoded))
    return Array.isArray(stored) && stored.every((item, index) => hasPartsOf(decoded[index], item));
  if (!isObject(decoded)) return stored !== null || decoded === null || decoded === undefined;
  return isObject(stored) && Object.keys(decoded).every((key) => hasPartsOf(decoded[key], own(stored, key)));
}

/** Whether it is an object of `kind` with all its parts, or all of `parts`. A field of the wrong type throws. */
export function isCompleteObject(kind: string, stored: unknown, parts?: string[]): stored is KubeObject {
  if (!isObject(stored) || stored.kind !== kind || !anyObject.safeParse(stored).success) return false;
  const spec = kind === 'Pod' ? pod : descriptorOf(kind).podSelector && workload;
  if (spec && !spec.safeParse(stored).success) return false;
  const { value } = decode<Record<string, unknown>>(kind, stored, { defaults: false });
  return (parts ?? Object.keys(value)).every((part) => hasPartsOf(value[part], stored[part]));
}

export function isCustomObject(stored: unknown): stored is KubeObject {
  const { data } = anyObject.safeParse(isObject(stored) && { ...stored, status: undefined });
  return data !== undefined && isCustomKind(kindOf(data)) && Boolean(decode(kindOf(data), stored as object).value);
}
