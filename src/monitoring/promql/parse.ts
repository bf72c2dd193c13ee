import type { SyntaxNode } from '@lezer/common';
import { parser } from '@prometheus-io/lezer-promql';
import { LIMITS } from '../../base/limits';
import { labelTest } from './regex';
import { NAME, QueryError, unsupported, type Grouping, type Matcher } from './series';

export interface Selector {
  type: 'selector';
  matchers: Matcher[];
  /** In milliseconds. With it, the selector gives a range vector. */
  range?: number;
}

export interface Binary {
  type: 'binary';
  operator: string;
  left: Expression;
  right: Expression;
  bool: boolean;
  matching?: Grouping;
  /** The side that may have many series for one of the other's, and the labels that it takes from that one. */
  many?: { side: 'left' | 'right'; labels: string[] };
}

export type Expression =
  | Selector
  | Binary
  | { type: 'number'; value: number }
  | { type: 'call'; name: string; args: Expression[] }
  | { type: 'aggregation'; name: string; args: Expression[]; grouping: Grouping };

const UNITS: Record<string, number> = {
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
  y: 31_536_000_000,
};
const BEYOND_THE_SUBSET = new Map([
  ['OffsetExpr', 'The modifier "offset"'],
  ['StepInvariantExpr', 'The modifier "@"'],
  ['SubqueryExpr', 'A subquery'],
  ['StringLiteral', 'A string as a value'],
]);

function childrenOf(node: SyntaxNode | null): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling)
    if (child.name !== 'LineComment') children.push(child);
  return children;
}

/** A number, or a duration as its number of seconds. */
function numberOf(text: string): number {
  const parts = /^[+-]?0x/i.test(text) ? [] : [...text.matchAll(/(\d+)(ms|[smhdwy])/g)];
  if (parts.length === 0) return Number(text.replaceAll('_', '').replace(/inf/i, 'Infinity'));
  const sign = text.startsWith('-') ? -1 : 1;
  return (sign * parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNITS[unit] ?? 0), 0)) / 1000;
}

function unquote(literal: string): string {
  const body = literal.slice(1, -1);
  if (literal.length < 2 || literal.at(-1) !== literal[0])
    throw new QueryError('parse error: unterminated quoted string');
  if (literal.startsWith('`')) return body;
  return body.replace(/\\(.)/gs, (escape, character: string) => {
    if ('\\\'"'.includes(character)) return character;
    if (character === 'n' || character === 't') return character === 'n' ? '\n' : '\t';
    throw new QueryError(`parse error: unknown escape sequence ${escape}`);
  });
}

function matcherOf(label: string, operator: string, value: string): Matcher {
  if (operator === '=') return { label, exactly: value, matches: (actual) => actual === value };
  if (operator === '!=') return { label, matches: (actual) => actual !== value };
  const test = labelTest(value);
  return { label, matches: (actual) => test(actual) === (operator === '=~') };
}

function negate(right: Expression): Binary {
  return { type: 'binary', operator: '*', left: { type: 'number', value: -1 }, right, bool: false };
}

class Reader {
  constructor(private readonly source: string) {}

  expression(node: SyntaxNode | null | undefined): Expression {
    if (!node) throw new QueryError('parse error: no expression found in input');
    const children = childrenOf(node);
    switch (node.name) {
      case 'PromQL':
      case 'ParenExpr':
        return this.expression(children[0]);
      case 'NumberDurationLiteral':
        return { type: 'number', value: numberOf(this.text(node)) };
      case 'UnaryExpr': {
        const right = this.expression(children[1]);
        return this.text(children[0]) === '+' ? right : negate(right);
      }
      case 'VectorSelector':
        return this.selector(node);
      case 'MatrixSelector':
        return this.rangeSelector(children);
      case 'BinaryExpr':
        return this.withOuterSign(this.binary(node, children), children[0]);
      case 'FunctionCall':
        return { type: 'call', name: this.text(children[0]), args: this.args(node) };
      case 'AggregateExpr': {
        const modifier = node.getChild('AggregateModifier');
        const grouping = {
          only: !modifier?.getChild('Without'),
          labels: this.labels(modifier?.getChild('GroupingLabels')),
        };
        return { type: 'aggregation', name: this.text(children[0]).toLowerCase(), args: this.args(node), grouping };
      }
      default:
        throw unsupported(BEYOND_THE_SUBSET.get(node.name) ?? `"${this.text(node)}"`);
    }
  }

  private text(node: SyntaxNode | null | undefined): string {
    return node ? this.source.slice(node.from, node.to) : '';
  }

  private args(node: SyntaxNode): Expression[] {
    // A string is an argument only of functions that the lab lacks, and those are better refused by name.
    const args = childrenOf(node.getChild('FunctionCallBody'));
    if (args.some(({ name }) => name === 'StringLiteral'))
      throw unsupported(`"${this.text(node.firstChild)}" with a string`);
    return args.map((arg) => this.expression(arg));
  }

  private label(node: SyntaxNode | undefined): string {
    return node?.name === 'QuotedLabelName' ? unquote(this.text(node)) : this.text(node);
  }

  private labels(list: SyntaxNode | null | undefined): string[] {
    return childrenOf(list ?? null).map((label) => this.label(label));
  }

  private selector(node: SyntaxNode): Selector {
    const name = this.text(node.getChild('Identifier'));
    const matchers = childrenOf(node.getChild('LabelMatchers')).map((matcher) => {
      if (matcher.name === 'QuotedLabelName') return matcherOf(NAME, '=', this.label(matcher));
      const [label, operator, value] = childrenOf(matcher);
      return matcherOf(this.label(label), this.text(operator), unquote(this.text(value)));
    });
    if (name) matchers.push(matcherOf(NAME, '=', name));
    if (matchers.every(({ matches }) => matches('')))
      throw new QueryError('parse error: vector selector must contain at least one non-empty matcher');
    return { type: 'selector', matchers };
  }

  private rangeSelector([selected, duration, ...rest]: SyntaxNode[]): Selector {
    const selector = this.expression(selected);
    if (selector.type !== 'selector' || selector.range)
      throw new QueryError('parse error: ranges only allowed for vector selectors');
    if (rest.length > 0 || !/^[\w.]+$/.test(this.text(duration))) throw unsupported('Arithmetic in a duration');
    const range = numberOf(this.text(duration)) * 1000;
    if (!(range > 0)) throw new QueryError('parse error: duration must be greater than 0');
    return { ...selector, range };
  }

  /** The grammar reads `-2` as one literal, but `^` binds tighter than its sign. */
  private withOuterSign(binary: Binary, first: SyntaxNode | undefined): Binary {
    const { operator, left } = binary;
    if (operator !== '^' || left.type !== 'number' || !this.text(first).startsWith('-')) return binary;
    return negate({ ...binary, left: { ...left, value: -left.value } });
  }

  private binary(node: SyntaxNode, children: SyntaxNode[]): Binary {
    const clause = node.getChild('MatchingModifierClause');
    const known = ['BoolModifier', 'MatchingModifierClause'];
    const other = children.slice(2, -1).find(({ name }) => !known.includes(name));
    if (other) throw unsupported(`The modifier "${this.text(other)}"`);
    const [matched, taken] = clause?.getChildren('GroupingLabels') ?? [];
    const side = clause?.getChild('GroupLeft') ? 'left' : clause?.getChild('GroupRight') ? 'right' : undefined;
    return {
      type: 'binary',
      operator: this.text(children[1]).toLowerCase(),
      left: this.expression(children[0]),
      right: this.expression(children.at(-1)),
      bool: node.getChild('BoolModifier') !== null,
      matching: clause ? { only: clause.getChild('On') !== null, labels: this.labels(matched) } : undefined,
      many: side && { side, labels: this.labels(taken) },
    };
  }
}

export function parseQuery(source: string): Expression {
  if (source.length > LIMITS.queryCharacters)
    throw new QueryError(`A query may be ${LIMITS.queryCharacters} characters long at most.`);
  // The parser looks keywords up in a plain object, and so takes these two names for keywords.
  const tree = parser.parse(source.replace(/constructor|__proto__/gi, (name) => '_'.repeat(name.length)));
  tree.iterate({
    enter({ type, from }) {
      if (!type.isError) return;
      const unknownFunction = /([A-Za-z_]\w*)\s*$/.exec(source.slice(0, from));
      const rest = source.slice(from).trim();
      if (unknownFunction && rest.startsWith('('))
        throw new QueryError(`parse error: unknown function with name "${unknownFunction[1]}"`);
      throw new QueryError(
        `parse error: unexpected ${rest ? `"${rest.slice(0, 20)}" at character ${from + 1}` : 'end of input'}`,
      );
    },
  });
  return new Reader(source).expression(tree.topNode);
}
