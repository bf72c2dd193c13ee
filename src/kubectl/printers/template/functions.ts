import { isObject, own } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { formatGoSyntax, formatValue, goType, quote } from '../../../cluster/go-format';
import { compareScalars } from '../jsonpath';

/** A function's failure, which the template reports as `error calling NAME: …`. */
export class CallError extends Error {}

export interface TemplateFunction {
  /** The least and the most arguments that it takes. */
  arity: [number, number];
  call(args: unknown[]): unknown;
}

/** Real keywords and functions that the lab leaves out. */
export const LACKING = ['define', 'template', 'block', 'call', 'html', 'js'];

export function isTrue(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : isObject(value) ? Object.keys(value).length > 0 : Boolean(value);
}

function compare(operator: string, a: unknown, b: unknown): boolean {
  // A missing field equals only another.
  if (operator === '==' && (a == null || b == null)) return a == null && b == null;
  const result = compareScalars(operator, a ?? null, b ?? null);
  if (typeof result !== 'string') return result;
  // The second operand is nearly always a constant, whose integers are plain ints.
  throw new CallError(
    result.startsWith('incompatible') ? `${result}: ${goType(a)} and ${goType(b).replace('int64', 'int')}` : result,
  );
}

function bytesOf(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

function length(value: unknown): number {
  if (typeof value === 'string') return bytesOf(value).length;
  if (Array.isArray(value) || isObject(value)) return Object.keys(value).length;
  if (value === undefined) throw new CallError('reflect: call of reflect.Value.Type on zero Value');
  throw new CallError(value === null ? 'len of nil pointer' : `len of type ${goType(value)}`);
}

function position(key: unknown, limit: number): number {
  if (!Number.isInteger(key)) throw new CallError(`cannot index slice/array with type ${goType(key)}`);
  if ((key as number) < 0 || (key as number) > limit) throw new CallError(`index out of range: ${key as number}`);
  return key as number;
}

function index([item, ...keys]: unknown[]): unknown {
  if (item == null) throw new CallError('index of untyped nil');
  return keys.reduce((value, key) => {
    if (value == null) throw new CallError('index of nil pointer');
    if (isObject(value)) {
      if (typeof key === 'string') return own(value, key);
      throw new CallError(`value has type ${goType(key).replace('64', '')}; should be string`);
    }
    const list = typeof value === 'string' ? bytesOf(value) : (value as unknown[]);
    if (typeof list !== 'object') throw new CallError(`can't index item of type ${goType(value)}`);
    if (position(key, list.length) === list.length) throw new CallError('reflect: slice index out of range');
    return list[key as number];
  }, item);
}

function slice([item, ...bounds]: unknown[]): unknown {
  if (typeof item !== 'string' && !Array.isArray(item))
    throw new CallError(item == null ? 'slice of untyped nil' : `can't slice item of type ${goType(item)}`);
  const [from = 0, to = item.length] = bounds.map((bound) => position(bound, item.length));
  if (from > to) throw new CallError(`invalid slice index: ${from} > ${to}`);
  return item.slice(from, to);
}

function formatVerb(verb: string, value: unknown, flags: string, precision: number | undefined): string {
  const type = goType(value);
  if (verb === 'v') return flags.includes('#') ? formatGoSyntax(value) : formatValue(value);
  if (verb === 'T') return value == null ? '<nil>' : type;
  if (value == null) return `%!${verb}(<nil>)`;
  const each = (item: unknown): string => formatVerb(verb, item, flags, precision);
  if (Array.isArray(value)) return `[${value.map(each).join(' ')}]`;
  if (isObject(value))
    return `map[${Object.keys(value)
      .sort()
      .map((key) => `${each(key)}:${each(value[key])}`)
      .join(' ')}]`;
  if (typeof value === 'string' && verb === 's') return value.slice(0, precision);
  if (typeof value === 'string' && verb === 'q') return quote(value);
  if (type === 'bool' && verb === 't') return formatValue(value);
  const radix = { d: 10, x: 16, o: 8, b: 2 }[verb];
  if (type === 'int64' && radix) return (value as number).toString(radix);
  if (type === 'float64' && verb === 'f') return (value as number).toFixed(Math.min(precision ?? 6, 100));
  return `%!${verb}(${type}=${formatValue(value)})`;
}

function printf([format, ...values]: unknown[]): string {
  if (typeof format !== 'string') throw new CallError(`wrong type for value; expected string; got ${goType(format)}`);
  let room: number = LIMITS.outputCharacters;
  const text = format.replace(
    /%([-+# 0]*)(\d*)(?:\.(\d*))?(.?)/gs,
    (_, flags: string, width: string, precision: string | undefined, verb: string) => {
      if (verb === '%' || verb === '') return verb || '%!(NOVERB)';
      if (values.length === 0) return `%!${verb}(MISSING)`;
      const body = formatVerb(verb, values.shift(), flags, precision === undefined ? undefined : Number(precision));
      if ((room -= body.length + Number(width)) < 0) throw new CallError('the result is longer than the lab allows');
      return flags.includes('-') ? body.padEnd(+width) : body.padStart(+width, flags.includes('0') ? '0' : ' ');
    },
  );
  const extra = values.map((value) => (value == null ? '<nil>' : `${goType(value)}=${formatValue(value)}`));
  return extra.length > 0 ? `${text}%!(EXTRA ${extra.join(', ')})` : text;
}

/** Puts a space between two operands when neither is a string. */
function print(values: unknown[]): string {
  const spaced = (i: number): boolean => i > 0 && typeof values[i] !== 'string' && typeof values[i - 1] !== 'string';
  return values.map((value, i) => (spaced(i) ? ' ' : '') + formatValue(value)).join('');
}

function base64Decode([text]: unknown[]): string {
  if (typeof text !== 'string') throw new CallError('invalid value; expected string');
  const valid = /^(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?/.exec(text)![0];
  if (valid === text) return new TextDecoder().decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)));
  const at = valid.length + Math.max(0, text.slice(valid.length).search(/[^A-Za-z\d+/]/));
  throw new CallError(`base64 decode failed: illegal base64 data at input byte ${at}`);
}

function exists(args: unknown[]): boolean {
  try {
    return index(args) != null;
  } catch (error) {
    if (error instanceof CallError) return false;
    throw error;
  }
}

function equals([first, ...others]: unknown[]): boolean {
  if (others.length === 0) throw new CallError('missing argument for comparison');
  return others.some((other) => compare('==', first, other));
}

const ordering = (operator: string): TemplateFunction => ({ arity: [2, 2], call: ([a, b]) => compare(operator, a, b) });

export const FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  Object.entries<TemplateFunction>({
    // The runner stops evaluating their arguments at the one that decides, which is then the last.
    and: { arity: [1, Infinity], call: (args) => args.at(-1) },
    or: { arity: [1, Infinity], call: (args) => args.at(-1) },
    not: { arity: [1, 1], call: ([value]) => !isTrue(value) },
    eq: { arity: [1, Infinity], call: equals },
    ne: { arity: [2, 2], call: (args) => !equals(args) },
    lt: ordering('<'),
    le: ordering('<='),
    gt: ordering('>'),
    ge: ordering('>='),
    len: { arity: [1, 1], call: ([value]) => length(value) },
    index: { arity: [1, Infinity], call: index },
    slice: { arity: [1, 3], call: slice },
    print: { arity: [0, Infinity], call: print },
    println: { arity: [0, Infinity], call: (args) => `${args.map(formatValue).join(' ')}\n` },
    printf: { arity: [1, Infinity], call: printf },
    urlquery: { arity: [0, Infinity], call: (args) => new URLSearchParams({ q: print(args) }).toString().slice(2) },
    base64decode: { arity: [1, 1], call: base64Decode },
    exists: { arity: [1, Infinity], call: exists },
  }),
);
