// An import drops values that may be secret. Each leaves a short mark, by which the same value is known when it is applied again.

import { shortHash } from '../../base/hash';
import { isObject, type Json, type JsonObject } from '../../base/json';
import { toBytes } from '../../sh/text/bytes';
import { toJson } from '../go-format';
import { LAST_APPLIED } from './fields/apply';

/** `bytes` has one character for each byte of the value. Gives what is to stand in its place, if anything. */
type Replace = (name: string, bytes: string) => string | undefined;

/** Annotations that Kubernetes reads, and that hold no copy of other fields. */
const KEPT_ANNOTATION =
  /^((deployment|scheduler\.alpha|controller|container\.apparmor\.security\.beta)\.kubernetes\.io\/|deprecated\.daemonset\.|kubernetes\.io\/(config\.|service-account\.)|kubectl\.kubernetes\.io\/(restartedAt|default-container)$|node\.alpha\.kubernetes\.io\/ttl$)/;

/** JSON, so that a Secret of a type that must hold JSON stays valid. It is too short to find the value from. */
const markOf = (name: string, bytes: string): string => `{"dropped":"${shortHash(`${bytes} ${name}`).slice(-3)}"}`;

export const isDropped = (value: string | undefined): boolean => /^\{"dropped":"\w{1,3}"\}$/.test(value ?? '');

const mapEntries = (object: JsonObject, map: (key: string, value: Json) => Json): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(key, value)]));

function replaceText(name: string, value: Json, replace: Replace): Json {
  return typeof value === 'string' && value !== '' ? (replace(name, toBytes(value)) ?? value) : value;
}

function replaceBase64(name: string, value: Json, replace: Replace): Json {
  if (typeof value !== 'string' || value === '') return value;
  let bytes = value;
  try {
    bytes = atob(value);
  } catch {
    // The API server refuses it later.
  }
  const replacement = replace(name, bytes);
  return replacement === undefined ? value : btoa(replacement);
}

function replaceAnnotation(name: string, value: Json, replace: Replace): Json {
  if (KEPT_ANNOTATION.test(name)) return value;
  if (name !== LAST_APPLIED || typeof value !== 'string') return replaceText(name, value, replace);
  try {
    const applied = JSON.parse(value) as Json;
    return isObject(applied) ? `${toJson(replaceValues(applied, replace))}\n` : replaceText(name, value, replace);
  } catch {
    return replaceText(name, value, replace);
  }
}

function replaceBelow(key: string, value: Json, replace: Replace): Json {
  if (Array.isArray(value)) return value.map((item) => replaceBelow(key, item, replace));
  if (!isObject(value)) return value;
  if (key === 'annotations') return mapEntries(value, (name, text) => replaceAnnotation(name, text, replace));
  const { name, value: text } = value;
  if ((key === 'env' || key === 'httpHeaders') && typeof name === 'string' && text !== undefined)
    return { ...value, value: replaceText(name, text, replace) };
  return mapEntries(value, (field, part) => replaceBelow(field, part, replace));
}

function replaceValues(object: JsonObject, replace: Replace): JsonObject {
  const { kind } = object;
  return mapEntries(object, (field, part) => {
    const isData = (kind === 'Secret' || kind === 'ConfigMap') && /^(string|binary)?data$/i.test(field);
    if (!isData || !isObject(part)) return replaceBelow(field, part, replace);
    const isBase64 = field === (kind === 'Secret' ? 'data' : 'binaryData');
    return mapEntries(part, (name, value) => (isBase64 ? replaceBase64 : replaceText)(name, value, replace));
  });
}

/** With a mark for each value of a Secret, a ConfigMap, a literal variable, a probe's header and an annotation. */
export function dropValues<T extends object>(object: T): T {
  return replaceValues(object as JsonObject, (name, bytes) =>
    isDropped(bytes) ? undefined : markOf(name, bytes),
  ) as T;
}

/** With the marks that `live` has for values that `object` repeats, so that they do not count as changes. */
export function keepDropped<T extends object>(object: T, live: object | undefined): T {
  const marks = new Set<string>();
  replaceValues((live ?? {}) as JsonObject, (name, bytes) => {
    if (isDropped(bytes)) marks.add(`${bytes} ${name}`);
    return undefined;
  });
  if (marks.size === 0) return object;
  return replaceValues(object as JsonObject, (name, bytes) => {
    const mark = markOf(name, bytes);
    return marks.has(`${mark} ${name}`) ? mark : undefined;
  }) as T;
}
