import { byText, isObject, type Json } from '../../../base/json';
import { formatValue } from '../../go-format';
import { fieldOf, structOf, type Field } from '../schema';
import { formatStep, itemStep } from './field-set';

function checkScalar(type: string, value: Json): string | undefined {
  if (type === 'string' && typeof value !== 'string')
    return `expected string, got &value.valueUnstructured{Value:${formatValue(value)}}`;
  if (type === 'boolean' && typeof value !== 'boolean') return `expected boolean, got &{${formatValue(value)}}`;
  if (type.startsWith('int') && typeof value !== 'number')
    return `expected numeric (int or float), got ${typeof value === 'boolean' ? 'bool' : typeof value}`;
  return undefined;
}

function checkList(field: Field, items: Json[], path: string): string[] {
  const element = { type: field.type };
  if (!field.listKeys && !field.set)
    return items.flatMap((item, i) => checkConfiguration(element, item, `${path}[${i}]`));
  const seen = new Set<string>();
  return items.flatMap((item, i) => {
    if (field.listKeys && !isObject(item))
      return [`${path}: element ${i}: associative list with keys may not have non-map elements`];
    const step = itemStep(field, item);
    if (seen.has(step)) return [`${path}: duplicate entries for key ${formatStep(step)}`];
    seen.add(step);
    return checkConfiguration(element, item, path + formatStep(step));
  });
}

/** Server-side apply checks a configuration against the schema before any decoding, in words of its own. */
export function checkConfiguration(field: Field, value: Json, path = ''): string[] {
  if (value === null) return [];
  if (field.shape === 'list')
    return Array.isArray(value)
      ? checkList(field, value, path)
      : [`${path}: expected list, got &{${formatValue(value)}}`];
  if (!field.shape && !structOf(field.type)) {
    const fault = checkScalar(field.type, value);
    return fault ? [`${path}: ${fault}`] : [];
  }
  if (!isObject(value)) return [`${path}: expected map, got &{${formatValue(value)}}`];
  const faults: string[] = [];
  for (const [key, item] of Object.entries(value).sort(([a], [b]) => byText(a, b))) {
    const inner = field.shape ? { type: field.type } : fieldOf(field.type, key);
    if (!inner) return [...faults, `${path}.${key}: field not declared in schema`];
    faults.push(...checkConfiguration(inner, item ?? null, `${path}.${key}`));
  }
  return faults;
}
