import { byText, isObject, own } from '../../base/json';
import { escapeJsonHtml } from '../go-format';
import { structOf, type Field } from './schema';

/** The parts of an object that a patch changed, as a tree of keys and indexes. */
export type Reach = Map<string, Reach>;

/** An object in Go's field order, but with sorted keys wherever a patch changed it, as Go's maps have. */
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
  return escapeJsonHtml(JSON.stringify(inWireOrder({ type: kind }, value, reach)));
}

/** Structs whose internal version in the server holds values where the API's version has pointers. */
const WITHOUT_POINTERS = /^RollingUpdate(DaemonSet|Deployment)$/;

function zeroOf({ type, shape, pointer }: Field, parent: string): unknown {
  if (shape || (pointer && !WITHOUT_POINTERS.test(parent))) return null;
  if (structOf(type)) return internalForm(type, {});
  return { string: '', boolean: false, int32: 0, int64: 0, IntOrString: 0, Quantity: '0' }[type] ?? null;
}

/**
 * A struct as the server quotes it in messages: in its internal version, which has Go's field names and omits nothing.
 */
export function internalForm(type: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => internalForm(type, item));
  const struct = structOf(type);
  if (!struct || !isObject(value)) return value;
  if (type === 'LabelSelector') return { matchLabels: value.matchLabels, matchExpressions: value.matchExpressions };
  return Object.fromEntries(
    Object.entries(struct.fields).map(([name, field]) => [
      field.goName ?? name.charAt(0).toUpperCase() + name.slice(1),
      internalForm(field.type, own(value, name)) ?? zeroOf(field, type),
    ]),
  );
}
