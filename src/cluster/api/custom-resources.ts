// The kinds that CustomResourceDefinitions add, and what their schemas do to an object.

import { byText, equal, isObject, own, put, type Json, type JsonObject } from '../../base/json';
import { quote } from '../go-format';
import type { CustomResourceDefinition } from '../types';
import type { Resource } from './types';
import type { Path } from './validation/errors';

const VERBS = ['delete', 'deletecollection', 'get', 'list', 'patch', 'create', 'update', 'watch'];
const ENVELOPE = ['apiVersion', 'kind', 'metadata'];

/** `v2` comes before `v1`, then betas, then alphas. */
function rank(version: string): number {
  const [, major, stage = '', minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  return major ? ['alpha', 'beta', ''].indexOf(stage) * 1e6 + Number(major) * 1e3 + Number(minor) : 0;
}

/** One for each served version, the preferred one first. */
export function customResources({ spec: { group, names, scope, versions } }: CustomResourceDefinition): Resource[] {
  return (versions ?? [])
    .filter(({ served }) => served)
    .sort((a, b) => rank(b.name) - rank(a.name))
    .map((custom) => ({
      kind: `${names.kind}.${group}`,
      group,
      version: custom.name,
      plural: names.plural,
      singular: names.singular ?? '',
      shortNames: names.shortNames ?? [],
      categories: names.categories ?? [],
      verbs: VERBS,
      namespaced: scope === 'Namespaced',
      simulated: true,
      custom,
    }));
}

// Nothing has checked a schema, so any part of it may be of any type.
const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
const asList = (value: unknown): Json[] => (Array.isArray(value) ? value : []);

function schemaOfField({ properties, additionalProperties }: JsonObject, key: string): Json | undefined {
  return own(asObject(properties), key) ?? (additionalProperties || undefined);
}

/** A copy with the schema's defaults, and without the fields that it does not have. Those are added to `unknown`. */
export function pruned(given: unknown, value: Json, unknown: string[], path = ''): Json {
  const schema = asObject(given);
  if (Array.isArray(value) && schema.items)
    return value.map((item, index) => pruned(schema.items, item, unknown, `${path}[${index}]`));
  if (!isObject(value) || schema.type !== 'object') return value;
  const result: JsonObject = {};
  const hasEnvelope = !path || schema['x-kubernetes-embedded-resource'];
  for (const key of Object.keys(value).sort(byText)) {
    const [field, item, at] = [schemaOfField(schema, key), value[key], path ? `${path}.${key}` : key];
    if (item === undefined || (item === null && field && !asObject(field).nullable)) continue;
    if (hasEnvelope && ENVELOPE.includes(key)) put(result, key, item);
    else if (field || schema['x-kubernetes-preserve-unknown-fields'])
      put(result, key, pruned(field, item, unknown, at));
    else unknown.push(`unknown field ${quote(at)}`);
  }
  for (const [key, field] of Object.entries(asObject(schema.properties)))
    if (isObject(field) && field.default !== undefined && own(result, key) === undefined)
      put(result, key, pruned(field, field.default, [], key));
  return result;
}

function typeOf(value: Json): string {
  return Array.isArray(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value;
}

/** Checks types, required fields and enums. Patterns, bounds and CEL rules are not checked. */
export function validateCustom(given: unknown, value: Json | undefined, path: Path): void {
  if (value == null || !isObject(given)) return;
  const [{ type, required, items }, actual, allowed] = [given, typeOf(value), asList(given.enum)];
  if (typeof type === 'string' && type !== actual && !(type === 'number' && actual === 'integer'))
    return path.invalid(actual, `${path.text} in body must be of type ${type}: ${quote(actual)}`);
  if (allowed.length > 0 && !allowed.some((each) => equal(each, value)))
    path.unsupported(
      value,
      allowed.map((each) => (typeof each === 'string' ? each : JSON.stringify(each))),
    );
  if (Array.isArray(value)) path.each(value, (item, at) => validateCustom(items, item, at));
  if (!isObject(value)) return;
  for (const [key, item] of Object.entries(value)) validateCustom(schemaOfField(given, key), item, path.child(key));
  for (const key of asList(required))
    if (typeof key === 'string' && own(value, key) === undefined) path.child(key).required();
}
