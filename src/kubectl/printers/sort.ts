import { byText } from '../../base/json';
import { parseQuantity, QuantityError } from '../../cluster/api/quantity';
import { goType, quote } from '../../cluster/go-format';
import { KubectlError, PlainError } from '../errors';
import { JsonPath, relaxedJsonPath } from './jsonpath';

/** Real kubectl exits with a fatal log line for a value that it cannot sort, and not with its usual `error:`. */
export class UnsortableError extends PlainError {
  constructor(field: string, value: unknown, now: number) {
    const [, month, day, time] = /-(\d\d)-(\d\d)T(.*)Z/.exec(new Date(now).toISOString())!;
    super(
      `F${month}${day} ${time}000       1 sorter.go:375] Field ${field} in [][][]reflect.Value is an unsortable type: interface, err: unsortable type: ${goType(value)}`,
    );
  }
}

interface Key {
  value: unknown;
  /** Strings that are quantities compare by amount: `512Mi` comes before `1Gi`. */
  amount?: number;
}

function keyOf(value: unknown): Key {
  if (typeof value === 'number') return { value, amount: value };
  try {
    return { value, amount: typeof value === 'string' ? parseQuantity(value) : undefined };
  } catch (error) {
    if (error instanceof QuantityError) return { value };
    throw error;
  }
}

/** `--sort-by`. Objects that lack the field come first. */
export function sortObjects<T extends object>(objects: readonly T[], expression: string, now: number): T[] {
  const field = relaxedJsonPath(expression);
  const path = new JsonPath(field);
  const keyed = objects.map((object) => ({ object, ...keyOf(path.find(object)[0]?.[0]) }));
  const present = keyed.filter(({ value }) => value !== undefined);
  if (objects.length > 0 && present.length === 0)
    throw new KubectlError(`couldn't find any field with path ${quote(field)} in the list of objects`);

  present.sort((a, b) => {
    if (a.value === null || b.value === null) return Number(b.value === null) - Number(a.value === null);
    if (a.amount !== undefined && b.amount !== undefined) return a.amount - b.amount;
    if (typeof a.value === 'string' && typeof b.value === 'string') return byText(a.value, b.value);
    throw new UnsortableError(field, a.value, now);
  });
  // kubectl's comparison treats an object without the field as less than any other, which reverses their order.
  const missing = keyed.filter(({ value }) => value === undefined).reverse();
  return [...missing, ...present].map(({ object }) => object);
}
