import { byText, equal, isObject, own, type Json } from '../../../base/json';
import { checkLength } from '../../errors';

/** What `try` catches. */
export class JqError extends Error {
  constructor(readonly value: Json) {
    super(typeof value === 'string' ? value : `${JSON.stringify(value)} (not a string)`);
  }
}

export const typeOf = (value: Json): string =>
  value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
export const isTruthy = (value: Json): boolean => value !== null && value !== false;
export const toText = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));

const sizes = new WeakMap<object, number>();

/** A lower bound of its printed length. Values can share parts, so one that is small in memory can be slow to walk. */
export function sizeOf(value: Json): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length : 1;
  let size = sizes.get(value);
  if (size === undefined) {
    const parts = Array.isArray(value) ? value : [...Object.keys(value), ...Object.values(value)];
    sizes.set(value, (size = parts.reduce((sum: number, part) => sum + sizeOf(part), 1)));
  }
  return size;
}

/** A value as jq's errors show it. */
export function shown(value: Json): string {
  const json = JSON.stringify(value);
  return `${typeOf(value)} (${json.length > 14 ? `${json.slice(0, 11)}...` : json})`;
}

export function entriesOf(value: Json): [string | number, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  if (isObject(value)) return Object.entries(value);
  throw new JqError(`Cannot iterate over ${shown(value)}`);
}

const ORDER = ['null', 'boolean', 'number', 'string', 'array', 'object'];

export function compare(a: Json, b: Json): number {
  if (typeOf(a) !== typeOf(b)) return ORDER.indexOf(typeOf(a)) - ORDER.indexOf(typeOf(b));
  if (typeof a === 'string') return byText(a, b as string);
  if (Array.isArray(a) && Array.isArray(b))
    return (
      a.slice(0, b.length).reduce((order: number, item, i) => order || compare(item, b[i]!), 0) || a.length - b.length
    );
  if (!isObject(a) || !isObject(b)) return Number(a) - Number(b);
  const [left, right] = [a, b].map((object) => {
    const keys = Object.keys(object).sort(byText);
    return [keys, keys.map((key) => object[key]!)];
  });
  return compare(left!, right!);
}

/** A key is a name, a position, or `{start, end}` for a slice. */
export function index(value: Json, key: Json): Json {
  if (value === null) return null;
  if (isObject(value) && typeof key === 'string') return own(value, key) ?? null;
  if (Array.isArray(value) && typeof key === 'number') return value.at(key) ?? null;
  if ((Array.isArray(value) || typeof value === 'string') && isObject(key))
    return value.slice(Number(key.start ?? 0), Number(key.end ?? Infinity));
  throw new JqError(`Cannot index ${typeOf(value)} with ${typeof key === 'string' ? `string "${key}"` : typeOf(key)}`);
}

export const getPath = (value: Json, path: Json[]): Json => path.reduce(index, value);

/** A copy with `replacement` at `path`, or with nothing there if that is undefined. */
export function setPath(value: Json, [key, ...rest]: Json[], replacement: Json | undefined): Json | undefined {
  if (key === undefined) return replacement;
  if (replacement === undefined && (value === null || (rest.length > 0 && index(value, key) === null))) return value;
  const child = setPath(index(value, key), rest, replacement);
  if (typeof key === 'string') {
    const { [key]: _old, ...others } = value === null ? {} : (value as Record<string, Json>);
    return child === undefined ? others : { ...(value as object), [key]: child };
  }
  const list = Array.isArray(value) ? value : [];
  if (isObject(key))
    return [
      ...list.slice(0, Number(key.start ?? 0)),
      ...[child ?? []].flat(),
      ...list.slice(Number(key.end ?? Infinity)),
    ];
  const at = Math.floor(Number(key)) + (Number(key) < 0 ? list.length : 0);
  if (child === undefined) return list.filter((_, i) => i !== at);
  if (!(at >= 0)) throw new JqError('Out of bounds negative array index');
  checkLength(at, 'one value');
  return Array.from({ length: Math.max(list.length, at + 1) }, (_, i) => (i === at ? child : (list[i] ?? null)));
}

function merge(a: Json, b: Json): Json {
  if (!isObject(a) || !isObject(b)) return b;
  return {
    ...a,
    ...Object.fromEntries(Object.entries(b).map(([key, value]) => [key, merge(own(a, key) ?? null, value)])),
  };
}

function combine(operator: string, a: Json, b: Json): Json | undefined {
  if (typeof a === 'number' && typeof b === 'number')
    return {
      '+': a + b,
      '-': a - b,
      '*': a * b,
      '/': b ? a / b : undefined,
      '%': b ? Math.trunc(a) % Math.trunc(b) : undefined,
    }[operator];
  if (operator === '+' && (a === null || b === null)) return a ?? b;
  if (typeof a === 'string' && typeof b === 'string')
    return operator === '+' ? a + b : operator === '/' ? (a ? a.split(b) : []) : undefined;
  if (Array.isArray(a) && Array.isArray(b))
    return operator === '+'
      ? [...a, ...b]
      : operator === '-'
        ? a.filter((item) => !b.some((other) => equal(item, other)))
        : undefined;
  if (isObject(a) && isObject(b)) return operator === '+' ? { ...a, ...b } : operator === '*' ? merge(a, b) : undefined;
  return undefined;
}

const VERBS: Record<string, string> = {
  '+': 'added',
  '-': 'subtracted',
  '*': 'multiplied',
  '/': 'divided',
  '%': 'divided',
};

export function operate(operator: string, a: Json, b: Json): Json {
  if (operator === '//') return isTruthy(a) ? a : b;
  if (!VERBS[operator]) {
    const order = compare(a, b);
    return { '==': !order, '!=': !!order, '<': order < 0, '<=': order <= 0, '>': order > 0, '>=': order >= 0 }[
      operator
    ]!;
  }
  const result = combine(operator, a, b);
  const why = b === 0 && typeof a === 'number' ? ' because the divisor is zero' : '';
  if (result === undefined) throw new JqError(`${shown(a)} and ${shown(b)} cannot be ${VERBS[operator]}${why}`);
  return result;
}
