import { byText, own, put } from '../../base/json';
import { aggregate, quote } from '../go-format';
import type { meta } from '../types';
import { labelValue, qualifiedName } from './validation/names';

export type LabelSelector = meta.LabelSelector;
type Requirement = meta.LabelSelectorRequirement;
type Labels = Readonly<Record<string, string>>;

export class SelectorError extends Error {}

const OPERATORS = new Map(
  Object.entries({ in: 'In', notin: 'NotIn', '=': '=', '==': '=', '!=': 'NotIn', '>': 'Gt', '<': 'Lt' }),
);

function isWord(token: string): boolean {
  return /^[^=!(),<>]/.test(token);
}

class Parser {
  private readonly tokens: string[];
  private position = 0;

  constructor(text: string) {
    this.tokens = text.match(/[=!]=|[=!(),<>]|[^=!(),<> \t\r\n]+/g) ?? [];
  }

  requirements(): Requirement[] {
    const found: Requirement[] = [];
    while (this.next || found.length > 0) {
      if (!isWord(this.next) && this.next !== '!')
        this.fail(found.length > 0 ? "identifier after ','" : "!, identifier, or 'end of string'");
      try {
        found.push(this.requirement());
      } catch (error) {
        throw new SelectorError(`unable to parse requirement: ${(error as Error).message}`);
      }
      if (!this.next) break;
      if (!this.accept(',')) this.fail("',' or 'end of string'");
    }
    return found;
  }

  /** Empty at the end. */
  private get next(): string {
    return this.tokens[this.position] ?? '';
  }

  private accept(token: string): boolean {
    if (this.next !== token) return false;
    this.position++;
    return true;
  }

  private word(): string | undefined {
    return isWord(this.next) ? this.tokens[this.position++] : undefined;
  }

  private fail(expected: string): never {
    throw new SelectorError(`found '${this.next}', expected: ${expected}`);
  }

  private requirement(): Requirement {
    const negated = this.accept('!');
    const key = this.word() ?? this.fail('identifier');
    const problems = qualifiedName(key);
    if (problems.length > 0) throw new SelectorError(`<nil>: Invalid value: ${quote(key)}: ${problems.join('; ')}`);
    const atEnd = (): boolean => this.next === '' || this.next === ',';
    if (negated || atEnd()) return { key, operator: negated ? 'DoesNotExist' : 'Exists' };

    const symbol = this.next;
    const operator = OPERATORS.get(symbol) ?? this.fail('in, notin, =, ==, !=, gt, lt');
    this.position++;
    const values = isWord(symbol) ? this.valueSet() : [atEnd() ? '' : (this.word() ?? this.fail('identifier'))];
    const complaints = values.flatMap((value, i) => {
      const invalid = `Invalid value: ${quote(value)}`;
      const notNumber = (operator === 'Gt' || operator === 'Lt') && !/^[-+]?\d+$/.test(value);
      return [
        ...(notNumber ? [`values[${i}]: ${invalid}: for 'Gt', 'Lt' operators, the value must be an integer`] : []),
        ...(labelValue(value).length > 0 ? [`values[${i}][${key}]: ${invalid}: ${labelValue(value).join('; ')}`] : []),
      ];
    });
    if (complaints.length > 0) throw new SelectorError(aggregate(complaints));
    return { key, operator, values };
  }

  private valueSet(): string[] {
    if (!this.accept('(')) throw new SelectorError(`found '${this.next}' expected: '('`);
    const values: string[] = [];
    for (;;) {
      const value = this.word();
      values.push(value ?? '');
      if (this.accept(')')) return [...new Set(values)].sort(byText);
      if (this.accept(',')) continue;
      if (value) this.fail("',' or ')'");
      this.fail(values.length > 1 ? "',', or identifier" : "',', ')' or identifier");
    }
  }
}

/** Parses `-l`. Besides a LabelSelector's own operators, the result may use `Gt` and `Lt`. Throws `SelectorError`. */
export function parseLabelSelector(text: string): LabelSelector {
  const selector: LabelSelector = {};
  for (const requirement of new Parser(text).requirements()) {
    const { key, operator, values } = requirement;
    if (operator === '=' && own(selector.matchLabels, key) === undefined)
      put((selector.matchLabels ??= {}), key, values?.[0] ?? '');
    else (selector.matchExpressions ??= []).push(operator === '=' ? { key, operator: 'In', values } : requirement);
  }
  return selector;
}

/** Also takes the requirements of a node selector. */
export function matchesRequirement({ key, operator, values = [] }: Requirement, labels: Labels | undefined): boolean {
  const value = own(labels, key);
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  if (operator === 'In' || operator === 'NotIn') return values.includes(value) === (operator === 'In');
  if (operator !== 'Gt' && operator !== 'Lt') return operator === 'Exists';
  return /^\d+$/.test(value) && (operator === 'Gt' ? +value > Number(values[0]) : +value < Number(values[0]));
}

/** An empty selector matches everything, and a missing one nothing. */
export function matchesSelector(selector: LabelSelector | undefined, labels: Labels | undefined): boolean {
  if (!selector) return false;
  for (const key in selector.matchLabels) if (own(labels, key) !== selector.matchLabels[key]) return false;
  return selector.matchExpressions?.every((requirement) => matchesRequirement(requirement, labels)) ?? true;
}

function formatRequirement({ key, operator, values = [] }: Requirement): string {
  if (operator === 'Exists') return key;
  if (operator === 'DoesNotExist') return `!${key}`;
  if (operator === 'Gt' || operator === 'Lt') return `${key}${operator === 'Gt' ? '>' : '<'}${values[0]}`;
  return `${key} ${operator.toLowerCase()} (${values.toSorted(byText).join(',')})`;
}

/** In the syntax of `-l`, sorted by key. Empty for an empty or missing selector. */
export function formatSelector(selector: LabelSelector | undefined): string {
  return [
    ...Object.entries(selector?.matchLabels ?? {}).map(([key, value]) => ({ key, text: `${key}=${value}` })),
    ...(selector?.matchExpressions ?? []).map((item) => ({ key: item.key, text: formatRequirement(item) })),
  ]
    .sort((a, b) => byText(a.key, b.key))
    .map(({ text }) => text)
    .join(',');
}
