import { isObject, own } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { formatValue, goType, sortedEntries, toJson } from '../../cluster/go-format';
import { JsonPathError, parseJsonPath, type Step } from './jsonpath-parse';

export { JsonPathError };

type Slice = Extract<Step, { type: 'slice' }>;
type Filter = Extract<Step, { type: 'filter' }>;

/** Lets `.a.b`, `a.b` and `{a.b}` stand for `{.a.b}`, as columns and sort keys do. */
export function relaxedJsonPath(expression: string): string {
  if (expression === '') return '';
  const match = /^\{\.?([^{}]+)\}$|^\.?([^{}]+)$/.exec(expression);
  if (match) return `{.${match[1] ?? match[2]}}`;
  throw new JsonPathError(
    "unexpected path string, expected a 'name1.name2' or '.name1.name2' or '{name1.name2}' or '{.name1.name2}'",
  );
}

/** Orders two scalars of one type, and refuses the rest with the words of Go's templates. */
export function compareScalars(operator: string, a: unknown, b: unknown): boolean | string {
  const ordered = operator !== '==' && operator !== '!=';
  if (typeof a === 'object' || typeof b === 'object') return 'invalid type for comparison';
  if (goType(a) !== goType(b)) return 'incompatible types for comparison';
  if (!ordered) return (a === b) === (operator === '==');
  if (typeof a === 'boolean') return 'invalid type for comparison';
  if (a === b) return operator.endsWith('=');
  return (a as string | number) < (b as string | number) === operator.startsWith('<');
}

function childrenOf(value: unknown): unknown[] {
  if (typeof value === 'string') return [...new TextEncoder().encode(value)];
  return Array.isArray(value) ? value : isObject(value) ? sortedEntries(value).map(([, child]) => child) : [];
}

/** The value and all below it, leaving out what has nothing inside. */
function descendants(value: unknown): unknown[] {
  if (typeof value === 'string') return value === '' ? [] : [value];
  const children = childrenOf(value);
  return children.length > 0 ? [value, ...children.flatMap(descendants)] : [];
}

function slice(values: unknown[], { start = 0, end, step = 1, single }: Slice): unknown[] {
  const found: unknown[] = [];
  for (const value of values) {
    if (value === null) continue;
    if (!Array.isArray(value)) throw new JsonPathError(`${goType(value)} is not array or slice`);
    const { length } = value;
    const from = start < 0 ? start + length : start;
    const to = single ? from + 1 : end === undefined ? length : end < 0 ? end + length : end;
    // client-go stops at the first empty range, even with more arrays to come.
    if (from === to) break;
    const outside = from < 0 || from >= length ? from : to < 0 || to > length ? to - 1 : undefined;
    if (outside !== undefined) throw new JsonPathError(`array index out of bounds: index ${outside}, length ${length}`);
    if (from > to) throw new JsonPathError(`starting index ${from} is greater than ending index ${to}`);
    if (step <= 0) throw new JsonPathError('step must be > 0');
    for (let i = from; i < to; i += step) found.push(value[i]);
  }
  return found;
}

function keyword(steps: Step[] | undefined): string | undefined {
  return steps?.find((step) => step.type === 'identifier')?.name;
}

/** A template in client-go's dialect of JSONPath. Parsing and running throw `JsonPathError`. */
export class JsonPath {
  private readonly parts: Step[][];
  private budget = 0;

  constructor(
    template: string,
    private readonly allowMissingKeys = true,
  ) {
    this.parts = parseJsonPath(template);
  }

  /** The values of each expression and piece of text, in order. */
  find(data: unknown): unknown[][] {
    const results: unknown[][] = [];
    this.budget = LIMITS.templateSteps;
    const stop = this.run(0, data, results, 0);
    if (stop < this.parts.length) throw new JsonPathError('not in range, nothing to end');
    return results;
  }

  print(data: unknown): string {
    const text = (value: unknown): string => (typeof value === 'string' ? value : toJson(value));
    return this.join(data, (values) => values.map((value) => this.counted(text(value))).join(' '));
  }

  printJson(data: unknown): string {
    const indented = (value: unknown): string => this.counted(`    ${toJson(value, 4).replaceAll('\n', '\n    ')}`);
    return this.join(data, (values) => (values.length > 0 ? `[\n${values.map(indented).join(',\n')}\n]\n` : '[]\n'));
  }

  private join(data: unknown, format: (values: unknown[]) => string): string {
    const results = this.find(data);
    this.budget = LIMITS.outputCharacters;
    return results.map(format).join('');
  }

  private counted(text: string): string {
    this.spend(text.length);
    return text;
  }

  private spend(amount: number): void {
    if ((this.budget -= amount) < 0) throw new JsonPathError('the template gives more results than the lab allows');
  }

  /** Runs the parts from `start` up to an `{end}`, and gives where that stands. */
  private run(start: number, data: unknown, results: unknown[][], depth: number): number {
    if (depth > LIMITS.templateDepth) throw new JsonPathError('the template nests deeper than the lab allows');
    let at = start;
    for (; at < this.parts.length && keyword(this.parts[at]) !== 'end'; at++) {
      const values = this.evaluate(this.parts[at]!, [data]);
      if (keyword(this.parts[at]) !== 'range') {
        results.push(values);
        continue;
      }
      // With nothing to range over, the body still runs once without output, to find its `{end}`.
      let end = values.length === 0 ? this.run(at + 1, null, [], depth + 1) : at;
      for (const value of values) end = this.run(at + 1, value, results, depth + 1);
      if (end < this.parts.length) at = end;
    }
    return at;
  }

  private evaluate(steps: Step[], values: unknown[]): unknown[] {
    this.spend(1);
    return steps.reduce((current, step) => this.apply(step, current), values);
  }

  private apply(step: Step, values: unknown[]): unknown[] {
    const each = (select: (value: unknown) => unknown[]): unknown[] =>
      values.flatMap((value) => {
        const selected = select(value);
        this.spend(selected.length + 1);
        return selected;
      });
    switch (step.type) {
      case 'literal':
        return typeof step.value === 'string' ? [step.value] : values.map(() => step.value);
      case 'identifier':
        if (step.name === 'range' || step.name === 'end') return values;
        throw new JsonPathError(`unrecognized identifier ${step.name}`);
      case 'field': {
        const found = each((value) =>
          isObject(value) && own(value, step.name) !== undefined ? [value[step.name]] : [],
        );
        if (found.length > 0 || values.length === 0 || this.allowMissingKeys) return found;
        throw new JsonPathError(`${step.name} is not found`);
      }
      case 'wildcard':
        return each(childrenOf);
      case 'recursive':
        return each(descendants);
      case 'slice':
        this.spend(values.reduce((sum: number, value) => sum + (Array.isArray(value) ? value.length : 1), 0));
        return slice(values, step);
      case 'union':
        return step.members.flatMap((member) => this.evaluate(member, values));
      case 'filter':
        return each((value) => {
          if (Array.isArray(value)) return value.filter((item) => this.passes(step, item));
          throw new JsonPathError(`${formatValue(value)} is not array or slice and cannot be filtered`);
        });
    }
  }

  private passes({ left, operator, right }: Filter, item: unknown): boolean {
    if (operator === undefined) return this.exists(left, item);
    const sides: unknown[] = [];
    for (const steps of [left, right]) {
      const values = this.evaluate(steps, [item]);
      if (values.length === 0) return false;
      if (values.length > 1) throw new JsonPathError('can only compare one element at a time');
      sides.push(values[0]);
    }
    if (!/^([<>]=?|[=!]=)$/.test(operator)) throw new JsonPathError(`unrecognized filter operator ${operator}`);
    const result = compareScalars(operator, sides[0], sides[1]);
    if (typeof result === 'string') throw new JsonPathError(result);
    return result;
  }

  private exists(steps: Step[], item: unknown): boolean {
    try {
      return this.evaluate(steps, [item]).length > 0;
    } catch (error) {
      if (error instanceof JsonPathError && this.budget >= 0) return false;
      throw error;
    }
  }
}

/** What `-o jsonpath=TEMPLATE` prints. */
export function evaluateJsonPath(template: string, data: unknown): string {
  return new JsonPath(template).print(data);
}
