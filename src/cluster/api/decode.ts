import { byText, clone, isObject, put, type Json, type JsonObject } from '../../base/json';
import { quote } from '../go-format';
import { timestamp } from '../types';
import { applyDefaults } from './defaults';
import { canonicalQuantity } from './quantity';
import { fieldOf, structName, structOf, type Field } from './schema';

/** A value of the wrong type. */
export class DecodeError extends Error {
  constructor(
    message: string,
    /** The same fault in the words of the converter that strategic merge patches go through. */
    readonly converterMessage = message,
  ) {
    super(message);
  }
}

interface DecodeOptions {
  /** Finds faults in the order that kubectl sends keys in. */
  sorted?: boolean;
  defaults?: boolean;
}

const GO_SCALARS: Record<string, string> = { boolean: 'bool', bytes: '[]uint8', Quantity: 'resource.Quantity' };
const ZEROS: Record<string, Json> = {
  string: '',
  boolean: false,
  int32: 0,
  int64: 0,
  bytes: '',
  Quantity: '0',
  IntOrString: 0,
};
const BASE64 = /^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;

function goTypeOf({ type, shape, goType }: Field): string {
  if (goType === 'ResourceList') return shape ? 'v1.ResourceList' : 'resource.Quantity';
  const named = goType === 'UID' ? 'types.UID' : goType && `v1.${goType}`;
  const element = named ?? (structOf(type) ? `v1.${structName(type)}` : (GO_SCALARS[type] ?? type));
  return `${shape === 'list' ? '[]' : shape === 'map' ? 'map[string]' : ''}${element}`;
}

/** What Go calls the JSON value, as a kind and as the type that holds it. */
function describe(value: unknown): { json: string; kind: string; type: string } {
  if (Array.isArray(value)) return { json: 'array', kind: 'slice', type: '[]interface {}' };
  if (isObject(value)) return { json: 'object', kind: 'map', type: 'map[string]interface {}' };
  if (typeof value !== 'number') {
    const name = typeof value === 'boolean' ? 'bool' : 'string';
    return { json: name, kind: name, type: name };
  }
  const type = Number.isInteger(value) ? 'int64' : 'float64';
  return { json: 'number', kind: type, type };
}

function converterMessage(field: Field, value: unknown): string {
  const { kind, type } = describe(value);
  if (field.shape === 'list') return `cannot restore slice from ${kind}`;
  if (field.shape === 'map') return `cannot restore map from ${kind}`;
  if (structOf(field.type)) return `cannot restore struct from: ${kind}`;
  const isNumber = field.type === 'string' ? type === 'int64' : field.type.startsWith('int') && type === 'float64';
  if (isNumber) return `cannot convert ${type} to ${goTypeOf(field)}`;
  return `unrecognized type: ${goTypeOf(field)}`;
}

/** Where bad base64 goes wrong, as Go counts it. */
function badBase64At(text: string): number {
  const stray = text.search(/[^A-Za-z0-9+/]/);
  if (stray < 0) return text.length - (text.length % 4);
  if (text[stray] !== '=' || stray % 4 < 2) return stray;
  const end = stray + 4 - (stray % 4);
  return end > text.length ? text.length : text[end - 1] === '=' ? end : stray;
}

/** One pass of JSON into a Go struct and out again, with defaults. */
class Decoder {
  readonly unknown: string[] = [];
  /** Go carries on after a mismatch and reports the first, unless a type's own decoder stops it. */
  mismatch: DecodeError | undefined;
  /** Field names and list indexes, with the struct that each name belongs to. */
  private readonly steps: (string | number)[] = [];
  private readonly owners: string[] = [];

  constructor(private readonly options: DecodeOptions) {}

  struct(type: string, source: JsonObject): JsonObject {
    const decoded: JsonObject = {};
    const keys = Object.keys(source);
    this.owners.push(type);
    for (const key of this.options.sorted ? keys.sort(byText) : keys) {
      const field = fieldOf(type, key);
      const value = source[key];
      this.steps.push(key);
      if (!field) {
        if (value !== undefined) this.unknown.push(`unknown field ${quote(this.path())}`);
      } else if (value != null) {
        const result = field.shape ? this.collection(field, value) : this.element(field, value);
        const isZero = !field.pointer && !field.shape && result === ZEROS[field.type];
        if (result !== undefined && !isZero) put(decoded, key, result);
      }
      this.steps.pop();
    }
    for (const [key, field] of unomittedFields(type)) decoded[key] ??= this.zero(field);
    this.owners.pop();
    if (this.options.defaults !== false) applyDefaults(type, decoded);
    return decoded;
  }

  private zero(field: Field): Json {
    if (field.default !== undefined) return field.default;
    if (field.shape || field.pointer) return null;
    return structOf(field.type) ? this.struct(field.type, {}) : (ZEROS[field.type] ?? null);
  }

  private collection(field: Field, value: Json): Json | undefined {
    const item = (source: Json | undefined): Json =>
      (source == null ? undefined : this.element(field, source)) ?? this.zero({ type: field.type });
    if (field.shape === 'list' && Array.isArray(value)) {
      const items = value.map((source, i) => {
        this.steps.push(i);
        const decoded = item(source);
        this.steps.pop();
        return decoded;
      });
      return items.length > 0 || field.always ? items : undefined;
    }
    if (field.shape === 'list' || !isObject(value)) return this.noteMismatch(field, value);
    const keys = Object.keys(value).filter((key) => value[key] !== undefined);
    const entries: JsonObject = {};
    for (const key of keys.sort(byText)) put(entries, key, item(value[key]));
    return keys.length > 0 ? entries : undefined;
  }

  private element(field: Field, value: Json): Json | undefined {
    switch (field.type) {
      case 'any':
        return clone(value);
      case 'string':
      case 'boolean':
        if (typeof value === field.type) return value;
        break;
      case 'int32':
      case 'int64':
        if (fits(field.type, value)) return value;
        break;
      case 'IntOrString':
        if (typeof value === 'string' || fits('int32', value)) return value;
        throw this.ownMismatch('int32', value);
      case 'Quantity':
        return this.quantity(value);
      case 'Time':
      case 'MicroTime':
        return this.time(field.type, value);
      case 'bytes':
        if (typeof value === 'string') return this.bytes(value.replace(/[\r\n]/g, ''));
        break;
      default:
        if (isObject(value)) return this.struct(field.type, value);
    }
    return this.noteMismatch({ ...field, shape: undefined }, value);
  }

  private quantity(value: Json): string {
    try {
      return canonicalQuantity(typeof value === 'string' ? value.trim() : JSON.stringify(value));
    } catch (error) {
      throw new DecodeError((error as Error).message);
    }
  }

  private time(type: string, value: Json): string {
    if (typeof value !== 'string') throw this.ownMismatch('string', value);
    const at = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)$/.test(value) ? Date.parse(value) : NaN;
    if (!Number.isNaN(at)) return type === 'MicroTime' || value.length === 20 ? value : timestamp(at);
    const [rest, expected] = /^\d{4}-\d\d-\d\d(?!T)/.test(value) ? [value.slice(10), 'T'] : [value, '2006'];
    throw new DecodeError(
      `parsing time ${quote(value)} as "2006-01-02T15:04:05Z07:00": cannot parse ${quote(rest)} as "${expected}"`,
    );
  }

  private bytes(text: string): string {
    if (!BASE64.test(text)) this.mismatch ??= new DecodeError(`illegal base64 data at input byte ${badBase64At(text)}`);
    return text;
  }

  private noteMismatch(field: Field, value: Json): undefined {
    this.mismatch ??= new DecodeError(
      cannotUnmarshal(value, `struct field ${this.goPath()}`, goTypeOf(field)),
      converterMessage(field, value),
    );
  }

  private ownMismatch(type: string, value: Json): DecodeError {
    return new DecodeError(
      cannotUnmarshal(value, `struct field ${this.goPath()}`, type),
      cannotUnmarshal(value, 'value', type),
    );
  }

  private path(): string {
    return this.steps
      .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
      .join('')
      .slice(1);
  }

  private goPath(): string {
    return [structName(this.owners.at(-1) ?? ''), ...this.steps.filter((step) => typeof step === 'string')].join('.');
  }
}

function fits(type: 'int32' | 'int64', value: Json): boolean {
  const bound = type === 'int32' ? 2 ** 31 : 2 ** 63;
  return typeof value === 'number' && Number.isInteger(value) && value >= -bound && value < bound;
}

export function cannotUnmarshal(value: unknown, target: string, type: string): string {
  const literal = typeof value === 'number' && /^int\d\d$/.test(type) ? ` ${value}` : '';
  return `json: cannot unmarshal ${describe(value).json}${literal} into Go ${target} of type ${type}`;
}

const unomitted = new Map<string, [string, Field][]>();

/** The fields that appear even when unset: Go's `omitempty` never drops a struct. */
function unomittedFields(type: string): [string, Field][] {
  let fields = unomitted.get(type);
  if (!fields) {
    fields = Object.entries(structOf(type)?.fields ?? {}).filter(([, field]) => {
      const isStruct = !field.pointer && !field.shape && !/^(string|boolean|int\d\d|bytes)$/.test(field.type);
      return !field.omitZero && (field.always || isStruct || field.default !== undefined);
    });
    unomitted.set(type, fields);
  }
  return fields;
}

/** A fresh copy as the server would hold it: typed, defaulted, without empty or unknown fields. Throws `DecodeError`. */
export function decode<T>(type: string, body: object, options: DecodeOptions = {}): { value: T; unknown: string[] } {
  const decoder = new Decoder(options);
  const value = decoder.struct(type, body as JsonObject) as T;
  if (decoder.mismatch) throw decoder.mismatch;
  return { value, unknown: decoder.unknown };
}
