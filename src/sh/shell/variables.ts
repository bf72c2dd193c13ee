import { z } from 'zod/mini';
import { shortHash } from '../../base/hash';
import { own, put } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { stringMapSchema } from '../../base/schemas';
import { Table } from '../../base/table';
import { checkLength, LimitError } from '../errors';
import { ShellError } from './control';

export const variableSchema = z.object({
  /** An array is a record, which keeps integer keys in order and leaves no holes. Absent if declared but unset. */
  value: z.optional(z.union([z.string(), stringMapSchema])),
  associative: z.optional(z.boolean()),
  exported: z.optional(z.boolean()),
  readOnly: z.optional(z.boolean()),
  integer: z.optional(z.boolean()),
});
export type Variable = z.infer<typeof variableSchema>;

export const NAME = /^[A-Za-z_]\w*$/;

export function elementsOf(variable: Variable | undefined): Record<string, string> {
  const value = variable?.value;
  return typeof value === 'string' ? { 0: value } : (value ?? {});
}

export function toElements(values: readonly string[]): Record<string, string> {
  return Object.fromEntries(values.entries());
}

function lengthOf({ value = '' }: Variable): number {
  if (typeof value === 'string') return value.length;
  let length = 0;
  for (const key in value) length += key.length + value[key]!.length;
  return length;
}

const digests = new WeakMap<Variable, string>();

function digestOf(variable: Variable): string {
  if (!digests.has(variable)) digests.set(variable, shortHash(JSON.stringify(variable)));
  return digests.get(variable) as string;
}

/** A shell's variables. A subshell's copy costs nothing until one of the two writes. */
export class Variables {
  private readonly table: Table<Variable>;
  /** For each running function or prefixed command, the variables that it hides. */
  private readonly scopes: Map<string, Variable | undefined>[] = [];
  private exports: ReadonlyMap<string, string> | undefined;
  private knownDigest: string | undefined;

  constructor(frozen?: ReadonlyMap<string, Variable>) {
    this.table = new Table(frozen);
  }

  copy(): Variables {
    const copy = new Variables(this.table.freeze());
    copy.exports = this.environment();
    if (this.scopes.length > 0) copy.enterScope();
    return copy;
  }

  entries(): [string, Variable][] {
    return this.table.entries();
  }

  /** A short text that differs when a variable does. */
  digest(): string {
    const named = ([name, variable]: [string, Variable]): string => `${name}=${digestOf(variable)}`;
    return (this.knownDigest ??= shortHash(this.entries().map(named).join()));
  }

  find(name: string): Variable | undefined {
    return this.table.get(name);
  }

  get(name: string, key = '0'): string | undefined {
    const value = this.table.get(name)?.value;
    return typeof value === 'string' ? (key === '0' ? value : undefined) : own(value, key);
  }

  set(name: string, text: string, key?: string): void {
    checkLength(text.length, 'one variable');
    const variable = this.table.get(name);
    if (key === undefined && typeof variable?.value !== 'object') return this.update(name, { value: text });
    const elements = { ...elementsOf(variable) };
    put(elements, key ?? '0', text);
    this.update(name, { value: elements });
  }

  update(name: string, change: Variable): void {
    const variable = this.table.get(name);
    if (variable?.readOnly && 'value' in change) throw new ShellError(`${name}: readonly variable`);
    const changed = { ...variable, ...change };
    if (this.table.wouldExceed(LIMITS.shellCharacters, lengthOf, name, changed))
      throw new LimitError(`${LIMITS.shellCharacters} characters in all variables`);
    this.replace(name, changed);
  }

  replace(name: string, variable: Variable | undefined): void {
    if (variable?.exported || this.table.get(name)?.exported) this.exports = undefined;
    this.knownDigest = undefined;
    if (variable) this.table.set(name, variable);
    else this.table.delete(name);
  }

  environment(): ReadonlyMap<string, string> {
    return (this.exports ??= new Map(
      this.entries().flatMap(([name, { value, exported }]): [string, string][] =>
        exported && typeof value === 'string' ? [[name, value]] : [],
      ),
    ));
  }

  enterScope(): void {
    this.scopes.push(new Map());
  }

  /** Makes the variable local to the innermost scope, and unset there. */
  hide(name: string): void {
    const [scope, variable] = [this.scopes.at(-1), this.table.get(name)];
    if (!scope || scope.has(name) || variable?.readOnly) return;
    scope.set(name, variable);
    this.replace(name, variable?.exported ? { exported: true } : {});
  }

  leaveScope(): void {
    for (const [name, variable] of this.scopes.pop() ?? []) this.replace(name, variable);
  }
}
