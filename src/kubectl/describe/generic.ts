import { isObject, type JsonObject } from '../../base/json';
import { formatValue, sortedEntries } from '../../cluster/go-format';
import type { KubeObject } from '../../cluster/types';
import type { Description } from './description';

const ACRONYMS = ['API', 'URL', 'UID', 'OSB', 'GUID'];

/** `apiVersion` becomes `API Version`. A name with more than letters and dashes stays as it is. */
function labelFor(field: string): string {
  if (/[^a-zA-Z-]/.test(field)) return field;
  const words = field.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|-+/g) ?? [];
  return words
    .map((word) =>
      ACRONYMS.includes(word.toUpperCase()) ? word.toUpperCase() : word[0]!.toUpperCase() + word.slice(1),
    )
    .join(' ');
}

function describeFields(out: Description, object: JsonObject): void {
  for (const [field, value] of sortedEntries(object)) {
    if (value === null || typeof value !== 'object') {
      out.line(`${labelFor(field)}:`, formatValue(value));
      continue;
    }
    const body = out.section(labelFor(field));
    for (const item of Array.isArray(value) ? value : [value]) {
      if (isObject(item)) describeFields(body, item);
      else body.line(formatValue(item));
    }
  }
}

/** For kinds that kubectl knows nothing special about. */
export function describeGeneric(out: Description, object: KubeObject): void {
  const {
    name,
    namespace,
    labels: _labels,
    annotations: _annotations,
    managedFields: _managed,
    ...rest
  } = object.metadata;
  out.fields({ Name: name, Namespace: namespace });
  out.labelsAndAnnotations(object);
  describeFields(out, { ...object, metadata: rest } as unknown as JsonObject);
}
