import { own } from '../../base/json';
import { isCustomKind } from '../types';
import generated from './generated/schema.json';

export interface Field {
  /**
   * The type of the value, or of each element of a list or map: a struct's name, or `string`, `boolean`,
   * `int32`, `int64`, `bytes`, `Quantity`, `IntOrString`, `Time`, `MicroTime` or `any`.
   */
  type: string;
  shape?: 'list' | 'map';
  required?: true;
  enum?: string[];
  default?: string | number | boolean;
  /** How a strategic merge patch treats it. Without one, lists are replaced and the rest is merged. */
  strategy?: 'merge' | 'replace';
  mergeKey?: string;
  retainKeys?: true;
  /** How field ownership treats it. A list with neither `listKeys` nor `set` is atomic. */
  listKeys?: string[];
  set?: true;
  atomic?: true;
  /** A Go pointer, which tells a zero from a missing value. */
  pointer?: true;
  /** Without Go's `omitempty`, so written even when zero. */
  always?: true;
  omitZero?: true;
  /** A named Go type, such as `PullPolicy`. */
  goType?: string;
  /** The Go field's name, where that is not the JSON name with a capital. */
  goName?: string;
  /** The embedded Go struct that declares it. */
  embedded?: string;
}

export interface Struct {
  atomic?: true;
  /** In Go's order. */
  fields: Record<string, Field>;
}

/** Structs by name. A kind's struct has the kind's name. */
export const STRUCTS = generated as unknown as Readonly<Record<string, Struct>>;

/** Only a custom resource's envelope has a type here. The rest of it is for its own schema to judge. */
const CUSTOM: Struct = {
  fields: { kind: { type: 'string' }, apiVersion: { type: 'string' }, metadata: { type: 'ObjectMeta' } },
};
const UNTYPED: Field = { type: 'any', pointer: true };

export function structOf(type: string | undefined): Struct | undefined {
  return type === undefined ? undefined : (own(STRUCTS, type) ?? (isCustomKind(type) ? CUSTOM : undefined));
}

export function fieldOf(type: string | undefined, name: string): Field | undefined {
  const struct = structOf(type);
  return own(struct?.fields, name) ?? (struct === CUSTOM ? UNTYPED : undefined);
}

/** A struct's name without the group prefix that it has when two groups use the same name. */
export function structName(type: string): string {
  return type.slice(type.indexOf('.') + 1);
}
