import { isObject, own, type Json } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { checkLength, CommandError, LimitError } from '../../errors';
import { BUILTINS, PRELUDE } from './builtins';
import { parseFilter, type Filter, type Pattern } from './parse';
import { entriesOf, getPath, index, isTruthy, JqError, operate, setPath, sizeOf, toText } from './values';

/** A value, and where in the input it lies if it was only picked out of it. */
interface Item {
  value: Json;
  path?: Json[];
}

/** A chain of variables (`$name`) and functions (`name/2`). A function's own scope is `home`, or else this link. */
interface Scope {
  name: string;
  parent?: Scope;
  value?: Json;
  body?: Filter;
  parameters?: string[];
  home?: Scope;
}

type Of<T extends Filter['type']> = Extract<Filter, { type: T }>;

function lookUp(scope: Scope | undefined, name: string): Scope | undefined {
  while (scope && scope.name !== name) scope = scope.parent;
  return scope;
}

const define = ({ name, parameters, body }: Of<'define'>, parent?: Scope): Scope => ({
  name: `${name}/${parameters.length}`,
  parent,
  parameters,
  body,
});

const bind = (pattern: Pattern, value: Json, scope: Scope): Scope =>
  pattern.reduce((parent, [name, path]) => ({ name, parent, value: getPath(value, path) }), scope);

let prelude: Scope | undefined;

function preludeScope(): Scope {
  if (!prelude)
    for (let filter = parseFilter(PRELUDE); filter.type === 'define'; filter = filter.rest)
      prelude = define(filter, prelude);
  return prelude!;
}

/** One run of a filter. It cannot pause, so it counts its steps. */
export class Evaluation {
  steps = 0;
  private readonly scope: Scope;

  constructor(
    variables: [name: string, value: Json][],
    private readonly now: number,
    private readonly largestValue?: number,
  ) {
    this.scope = variables.reduce(
      (parent, [name, value]): Scope => ({ name: `$${name}`, parent, value }),
      preludeScope(),
    );
  }

  results(filter: Filter, value: Json): Generator<Json> {
    return this.values(filter, { value }, this.scope);
  }

  private spend(steps: number): void {
    if ((this.steps += steps) > LIMITS.templateSteps) throw new LimitError(`${LIMITS.templateSteps} steps in a filter`);
  }

  private made(value: Json): Item {
    checkLength(sizeOf(value), 'one value', this.largestValue);
    if (typeof value === 'string') this.spend(value.length / 100);
    else if (Array.isArray(value)) this.spend(value.length / 40);
    else if (isObject(value)) this.spend(Object.keys(value).length / 2);
    return { value };
  }

  /** Counts the steps of an operator or a builtin before it runs, because nothing can stop it halfway. */
  private spendOn(name: string, a: Json, b: Json = null): void {
    const isLists = Array.isArray(a) && Array.isArray(b);
    if (name === '-' && isLists) this.spend((a.length * b.length) / 50);
    else if (name === 'indices' || (name === 'contains' && typeof a !== 'string'))
      this.spend((sizeOf(a) * sizeOf(b)) / 200);
    else if (name === '_matches') this.spend((sizeOf(a) * sizeOf(b)) / 50);
    else if (name === 'delpaths') this.spend((sizeOf(b) * (Array.isArray(a) ? a.length : 1)) / 100);
    else if (name !== 'type' && name !== '+') this.spend((sizeOf(a) + sizeOf(b)) / 500);
  }

  private *values(filter: Filter, { value }: Item, scope: Scope): Generator<Json> {
    for (const item of this.run(filter, { value }, scope)) yield item.value;
  }

  /** Every way of taking one value from each filter. */
  private *combinations([first, ...rest]: Filter[], input: Item, scope: Scope): Generator<Json[]> {
    if (!first) return yield [];
    for (const value of this.values(first, input, scope))
      for (const others of this.combinations(rest, input, scope)) yield [value, ...others];
  }

  private *paths(filter: Filter, { value }: Item, scope: Scope): Generator<Json[]> {
    for (const item of this.run(filter, { value, path: [] }, scope)) {
      if (!item.path) throw new JqError(`Invalid path expression with result ${JSON.stringify(item.value)}`);
      yield item.path;
    }
  }

  private *run(filter: Filter, input: Item, scope: Scope): Generator<Item> {
    this.spend(1);
    switch (filter.type) {
      case 'identity':
        return yield input;
      case 'literal':
        return yield { value: filter.value };
      case 'variable':
        return yield { value: (lookUp(scope, filter.name) ?? undefinedName(filter.name)).value! };
      case 'string': {
        const format: Filter = { type: 'call', name: filter.format, args: [] };
        const parts = filter.parts.map((part): Filter =>
          typeof part === 'string'
            ? { type: 'literal', value: part }
            : { type: 'binary', operator: '|', left: part, right: format },
        );
        for (const texts of this.combinations(parts.reverse(), input, scope))
          yield this.made(texts.reverse().map(toText).join(''));
        return;
      }
      case 'index':
        for (const key of this.values(filter.key, input, scope))
          for (const { value, path } of this.run(filter.target, input, scope))
            yield { value: index(value, key), path: path && [...path, key] };
        return;
      case 'iterate':
        for (const { value, path } of this.run(filter.target, input, scope))
          for (const [key, item] of entriesOf(value)) {
            this.spend(1);
            yield { value: item, path: path && [...path, key] };
          }
        return;
      case 'array':
        return yield this.made([...this.values(filter.body, input, scope)]);
      case 'object':
        for (const flat of this.combinations(filter.entries.flat(), input, scope)) {
          if (flat.some((key, i) => i % 2 === 0 && typeof key !== 'string'))
            throw new JqError('Object keys must be strings');
          yield this.made(Object.fromEntries(filter.entries.map((_, i) => [flat[2 * i] as string, flat[2 * i + 1]!])));
        }
        return;
      case 'binary':
        return yield* this.binary(filter, input, scope);
      case 'if':
        for (const test of this.values(filter.condition, input, scope))
          yield* this.run(isTruthy(test) ? filter.yes : filter.no, input, scope);
        return;
      case 'try':
        try {
          return yield* this.run(filter.body, input, scope);
        } catch (error) {
          if (!(error instanceof JqError)) throw error;
          return yield* this.run(filter.handler, { value: error.value }, scope);
        }
      case 'bind':
        for (const value of this.values(filter.source, input, scope))
          yield* this.run(filter.body, input, bind(filter.pattern, value, scope));
        return;
      case 'reduce':
        for (let value of this.values(filter.start, input, scope)) {
          for (const item of this.values(filter.source, input, scope))
            value = [...this.values(filter.update, { value }, bind(filter.pattern, item, scope))].at(-1) ?? null;
          yield { value };
        }
        return;
      case 'define':
        return yield* this.run(filter.rest, input, define(filter, scope));
      case 'call':
        return yield* this.call(filter, input, scope);
    }
  }

  private *binary({ operator, left, right }: Of<'binary'>, input: Item, scope: Scope): Generator<Item> {
    if (operator === '|') for (const item of this.run(left, input, scope)) yield* this.run(right, item, scope);
    else if (operator === ',') for (const side of [left, right]) yield* this.run(side, input, scope);
    else if (operator === '//') {
      const lenient: Filter = { type: 'try', body: left, handler: { type: 'literal', value: null } };
      const kept = [...this.run(lenient, input, scope)].filter(({ value }) => isTruthy(value));
      yield* kept.length > 0 ? kept : this.run(right, input, scope);
    } else if (operator === 'and' || operator === 'or') {
      for (const first of this.values(left, input, scope))
        if (isTruthy(first) === (operator === 'or')) yield { value: operator === 'or' };
        else for (const second of this.values(right, input, scope)) yield { value: isTruthy(second) };
    } else if (operator === '|=') {
      const update = (value: Json): Json | undefined =>
        this.values(right, { value }, scope).next().value as Json | undefined;
      yield this.assign(left, input, scope, update);
    } else if (/^([-+*/%]|\/\/)?=$/.test(operator)) {
      for (const value of this.values(right, input, scope))
        yield this.assign(left, input, scope, (old) =>
          operator === '=' ? value : this.operate(operator.slice(0, -1), old, value),
        );
    } else
      for (const [b, a] of this.combinations([right, left], input, scope))
        yield this.made(this.operate(operator, a!, b!));
  }

  private operate(operator: string, a: Json, b: Json): Json {
    this.spendOn(operator, a, b);
    return operate(operator, a, b);
  }

  private assign(target: Filter, input: Item, scope: Scope, update: (old: Json) => Json | undefined): Item {
    let { value } = input;
    const removed: Json[][] = [];
    for (const path of this.paths(target, input, scope)) {
      const replacement = update(getPath(value, path));
      if (replacement === undefined) removed.push(path);
      else value = this.made(setPath(value, path, replacement)!).value;
    }
    return { value: BUILTINS['delpaths/1']!(value, removed) };
  }

  private *call({ name, args }: Of<'call'>, input: Item, scope: Scope): Generator<Item> {
    const signature = `${name}/${args.length}`;
    const defined = lookUp(scope, signature);
    if (defined) {
      const pass = (parent: Scope, parameter: string, i: number): Scope => ({
        name: `${parameter}/0`,
        parent,
        body: args[i],
        home: scope,
      });
      return yield* this.run(defined.body!, input, (defined.parameters ?? []).reduce(pass, defined.home ?? defined));
    }
    switch (signature) {
      case 'empty/0':
        return;
      case 'env/0':
        return yield { value: lookUp(this.scope, '$ENV')?.value ?? null };
      case 'now/0':
        return yield { value: this.now / 1000 };
      case 'path/1':
        for (const value of this.paths(args[0]!, input, scope)) yield { value };
        return;
      case 'range/2':
        for (const [from, to] of this.combinations(args, input, scope))
          for (let value = Number(from); value < Number(to); value++)
            yield* this.run({ type: 'literal', value }, input, scope);
        return;
      case 'limit/2':
        for (const most of this.values(args[0]!, input, scope)) {
          let count = 0;
          for (const item of Number(most) > 0 ? this.run(args[1]!, input, scope) : []) {
            yield item;
            if (++count >= Number(most)) break;
          }
        }
        return;
    }
    const builtin = own(BUILTINS, signature) ?? undefinedName(signature);
    for (const values of this.combinations(args, input, scope)) {
      this.spendOn(name, input.value, values[0]);
      yield this.made(builtin(input.value, ...values));
    }
  }
}

function undefinedName(name: string): never {
  const aside = name.startsWith('$') ? '' : ', or is not simulated in this lab';
  throw new CommandError(`error: ${name} is not defined${aside}`, 3);
}
