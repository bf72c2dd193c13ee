import { byText, isObject, own } from '../../base/json';
import { structOf, type Field } from './schema';

/** Go's `%q`. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/\\\\|\\u00([01].)|(?! )[\p{Z}\p{Cf}]/gu, (match, control?: string) => {
    if (match === '\\\\') return match;
    return control ? `\\x${control}` : `\\u${match.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

/** Go's `%v` of decoded JSON. */
export function goValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(goValue).join(' ')}]`;
  if (!isObject(value)) return value == null ? '<nil>' : `${value as string}`;
  const keys = Object.keys(value).sort(byText);
  return `map[${keys.map((key) => `${key}:${goValue(value[key])}`).join(' ')}]`;
}

/** The parts of an object that a patch reached into, as a tree of keys and indexes. */
export type Reach = Map<string, Reach>;

/** An object in Go's field order, but with sorted keys wherever a patch took it apart. */
function inWireOrder(field: Field | undefined, value: unknown, reach: Reach | undefined): unknown {
  const element = field && { type: field.type };
  if (Array.isArray(value)) return value.map((item, i) => inWireOrder(element, item, reach?.get(String(i))));
  if (!isObject(value)) return value;
  const fields = field?.shape ? undefined : structOf(field?.type)?.fields;
  const order = reach ? [] : Object.keys(fields ?? {});
  const keys = Object.keys(value).sort((a, b) => order.indexOf(a) - order.indexOf(b) || byText(a, b));
  return Object.fromEntries(
    keys.map((key) => [key, inWireOrder(fields ? own(fields, key) : element, value[key], reach?.get(key))]),
  );
}

/** A patched object as the server quotes it in an error. */
export function patchedJson(kind: string, value: unknown, reach: Reach): string {
  return escapeHtml(JSON.stringify(inWireOrder({ type: kind }, value, reach)));
}

function escapeHtml(json: string): string {
  return json.replace(/[<>&]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
}

/** JSON as Go writes a map: with sorted keys, and HTML's characters escaped. */
export function goJson(value: unknown): string {
  return escapeHtml(JSON.stringify(inWireOrder(undefined, value, undefined)));
}

function zeroOf({ type, shape, pointer }: Field): unknown {
  if (shape || pointer) return null;
  if (structOf(type)) return internalForm(type, {});
  return { string: '', boolean: false, int32: 0, int64: 0, IntOrString: 0, Quantity: '0' }[type] ?? null;
}

/** A struct as the server's messages show its internal twin, which has Go's field names and omits nothing. */
export function internalForm(type: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => internalForm(type, item));
  const struct = structOf(type);
  if (!struct || !isObject(value)) return value;
  if (type === 'LabelSelector') return { matchLabels: value.matchLabels, matchExpressions: value.matchExpressions };
  return Object.fromEntries(
    Object.entries(struct.fields).map(([name, field]) => [
      field.goName ?? name.charAt(0).toUpperCase() + name.slice(1),
      internalForm(field.type, own(value, name)) ?? zeroOf(field),
    ]),
  );
}

/** Several errors as one. */
export function aggregate(messages: string[]): string {
  const distinct = [...new Set(messages)];
  return distinct.length === 1 ? distinct.join('') : `[${distinct.join(', ')}]`;
}
