import { byText, isObject, own } from '../../base/json';
import { quote } from '../go-format';
import type { KubeObject } from '../types';
import { badRequest } from './errors';

const INVOLVED = ['kind', 'namespace', 'name', 'uid', 'apiVersion', 'resourceVersion', 'fieldPath'];

/** What each kind can be selected by, besides its name and namespace. */
const SELECTABLE: Record<string, string[]> = {
  Pod: [
    'spec.nodeName',
    'spec.host',
    'spec.restartPolicy',
    'spec.schedulerName',
    'spec.serviceAccountName',
    'spec.hostNetwork',
    'status.phase',
    'status.podIP',
    'status.podIPs',
    'status.nominatedNodeName',
  ],
  Event: [...INVOLVED.map((name) => `involvedObject.${name}`), 'reason', 'reportingComponent', 'source', 'type'],
  Namespace: ['status.phase'],
  Node: ['spec.unschedulable'],
  Secret: ['type'],
  Service: ['spec.clusterIP', 'spec.type'],
};
const ALIASES: Record<string, string> = { 'spec.host': 'spec.nodeName', source: 'source.component' };
const BOOLEANS = new Set(['spec.hostNetwork', 'spec.unschedulable']);

function valueAt(object: KubeObject, field: string): string {
  let value: unknown = object;
  for (const name of (own(ALIASES, field) ?? field).split('.')) value = isObject(value) ? value[name] : undefined;
  return BOOLEANS.has(field) ? String(value === true) : typeof value === 'string' ? value : '';
}

function unescapeValue(value: string): string {
  return value.replace(/\\(.?)|=/g, (match, escaped?: string) => {
    if (match === '=') throw badRequest('invalid field selector: unescaped character in value: 61');
    if (!escaped || !'\\,='.includes(escaped))
      throw badRequest(`invalid field selector: invalid escape sequence: ${match}`);
    return escaped;
  });
}

/** Parses `--field-selector`, and refuses fields that the kind cannot be selected by. */
export function parseFieldSelector(kind: string, text: string): (object: KubeObject) => boolean {
  const terms = (text.match(/(?:\\.?|[^,\\])+/g) ?? []).sort(byText).map((term) => {
    const [, field = '', operator, value = ''] = /^(.*?)(!=|==|=)(.*)$/s.exec(term) ?? [];
    if (!operator) throw badRequest(`invalid selector: '${text}'; can't understand '${term}'`);
    return { field, equals: operator !== '!=', value: unescapeValue(value) };
  });
  const selectable = own(SELECTABLE, kind);
  for (const { field } of terms) {
    const hasNamespace = kind !== 'Node' && kind !== 'Namespace';
    if (field === 'metadata.name' || (field === 'metadata.namespace' && hasNamespace)) continue;
    if (!selectable)
      throw badRequest(`${quote(field)} is not a known field selector: only "metadata.name", "metadata.namespace"`);
    if (!selectable.includes(field)) throw badRequest(`field label not supported: ${field}`);
  }
  return (object) => terms.every(({ field, equals, value }) => (valueAt(object, field) === value) === equals);
}
