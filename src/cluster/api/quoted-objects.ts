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

/** By struct: the fields that stand elsewhere in its internal version, each with the field that it follows there. */
const MOVED_AFTER: Record<string, Record<string, string>> = {
  PodSpec: { setHostnameAsFQDN: 'subdomain', preemptionPolicy: 'priority', overhead: 'runtimeClassName' },
  PodSecurityContext: { fsGroupChangePolicy: 'fsGroup' },
  Volume: { quobyte: 'rbd' },
};

function inInternalOrder(type: string, fields: Record<string, Field>): [string, Field][] {
  const names = Object.keys(fields);
  const position = (name: string): number => {
    const previous = own(MOVED_AFTER, type)?.[name];
    return previous ? names.indexOf(previous) + 0.5 : names.indexOf(name);
  };
  return Object.entries(fields).sort(([a], [b]) => position(a) - position(b));
}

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
  if (type === 'PodTemplateSpec')
    return {
      ...(inWireOrder({ type: 'ObjectMeta' }, value.metadata, undefined) as object),
      Spec: internalForm('PodSpec', value.spec),
    };
  const form = Object.fromEntries(
    inInternalOrder(type, struct.fields).map(([name, field]) => [
      field.goName ?? name.charAt(0).toUpperCase() + name.slice(1),
      internalForm(field.type, own(value, name)) ?? zeroOf(field, type),
    ]),
  );
  return type === 'PodSpec' ? withHostNamespacesInContext(form) : form;
}

/** Inside the server, a Pod's host namespaces are part of its security context. */
function withHostNamespacesInContext(spec: Record<string, unknown>): object {
  const {
    HostNetwork,
    HostPID,
    HostIPC,
    ShareProcessNamespace,
    HostUsers,
    DeprecatedServiceAccount: _,
    ...rest
  } = spec;
  const namespaces = { HostNetwork, HostPID, HostIPC, ShareProcessNamespace, HostUsers };
  return { ...rest, SecurityContext: { ...namespaces, ...(rest.SecurityContext as object) } };
}
