import { byText, own } from '../../base/json';
import { quote } from '../go-format';
import type { KubeObject } from '../types';
import { badRequest } from './errors';
import { descriptorOf } from './kinds';
import { resourceOfKind } from './resources';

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
  const { selectableFields } = descriptorOf(kind);
  const tests = terms.map(({ field, equals, value }) => {
    const read = metadataField(kind, field) ?? own(selectableFields, field);
    if (read) return (object: KubeObject): boolean => (String(read(object) ?? '') === value) === equals;
    throw badRequest(
      selectableFields
        ? `field label not supported: ${field}`
        : `${quote(field)} is not a known field selector: only "metadata.name", "metadata.namespace"`,
    );
  });
  return (object) => tests.every((test) => test(object));
}

/** A kind with selectable fields of its own accepts `metadata.namespace` only if it has a namespace. */
function metadataField(kind: string, field: string): ((object: KubeObject) => string | undefined) | undefined {
  if (field === 'metadata.name') return ({ metadata }) => metadata.name;
  const accepted = resourceOfKind(kind)?.namespaced || !descriptorOf(kind).selectableFields;
  return field === 'metadata.namespace' && accepted ? ({ metadata }) => metadata.namespace : undefined;
}
