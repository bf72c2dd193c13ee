import { toJson } from '../../../cluster/go-format';
import type { CustomVersion, KubeObject } from '../../../cluster/types';
import { age } from '../age';
import { JsonPath, JsonPathError } from '../jsonpath';
import { AGE, NAME, table, type Column } from './column';

function firstValue(path: string, object: KubeObject): unknown {
  try {
    return new JsonPath(`{${path}}`).find(object)[0]?.[0];
  } catch (error) {
    if (error instanceof JsonPathError) return undefined;
    throw error;
  }
}

/** The columns that a CustomResourceDefinition asks for. */
export function customColumns({ additionalPrinterColumns }: CustomVersion): Column[] {
  if (!additionalPrinterColumns) return table({ NAME, AGE });
  const columns = additionalPrinterColumns.map(({ name, type, jsonPath, priority }): Column => ({
    header: name.toUpperCase(),
    wide: Boolean(priority),
    cell(object, now) {
      const value = firstValue(jsonPath, object) ?? '';
      if (typeof value !== 'string') return toJson(value);
      return type === 'date' && value ? age(value, now) : value;
    },
  }));
  return [...table({ NAME }), ...columns];
}
