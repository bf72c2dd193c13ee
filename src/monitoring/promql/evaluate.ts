import { byText } from '../../base/json';
import { applyBinary, type Value } from './binary';
import type { Expression } from './parse';
import {
  groupLabels,
  QueryError,
  signature,
  unsupported,
  withoutName,
  type Grouping,
  type Sample,
  type Source,
} from './series';

type Reduction = (values: number[]) => number;

const sum: Reduction = (values) => values.reduce((total, value) => total + value, 0);

const REDUCTIONS = new Map<string, Reduction>([
  ['sum', sum],
  // As in Prometheus, these give NaN only if every value is NaN.
  ['min', (values) => values.reduce((a, b) => (b < a || Number.isNaN(a) ? b : a))],
  ['max', (values) => values.reduce((a, b) => (b > a || Number.isNaN(a) ? b : a))],
  ['avg', (values) => sum(values) / values.length],
  ['count', (values) => values.length],
]);

const RANKINGS = ['topk', 'bottomk'];

const RANGE_FUNCTIONS = new Map<string, Reduction>([
  ...[...REDUCTIONS].map(([name, reduce]): [string, Reduction] => [`${name}_over_time`, reduce]),
  ['changes', (values) => values.filter((value, index) => index > 0 && value !== values[index - 1]).length],
]);

function groupsOf(samples: Sample[], grouping: Grouping): { labels: Sample['labels']; members: Sample[] }[] {
  const groups = new Map<string, { labels: Sample['labels']; members: Sample[] }>();
  for (const sample of samples) {
    const labels = groupLabels(sample.labels, grouping);
    const key = signature(labels);
    const group = groups.get(key) ?? { labels, members: [] };
    group.members.push(sample);
    groups.set(key, group);
  }
  return [...groups.values()];
}

function expectCount(name: string, args: Expression[], count: number): void {
  if (args.length !== count)
    throw new QueryError(`parse error: expected ${count} argument(s) in call to "${name}", got ${args.length}`);
}

function aggregate(name: string, args: Value[], grouping: Grouping): Sample[] {
  const [count, samples] = [args[0], args.at(-1)];
  if (typeof samples !== 'object')
    throw new QueryError('parse error: expected type instant vector in aggregation expression, got scalar');
  const groups = groupsOf(samples, grouping);
  const reduce = REDUCTIONS.get(name);
  if (reduce)
    return groups.map(({ labels, members }) => ({ labels, value: reduce(members.map(({ value }) => value)) }));
  if (typeof count !== 'number')
    throw new QueryError('parse error: expected type scalar in aggregation parameter, got instant vector');
  const direction = name === 'topk' ? -1 : 1;
  // NaN ranks last in both directions.
  const byRank = ({ value: a }: Sample, { value: b }: Sample): number =>
    Number(Number.isNaN(a)) - Number(Number.isNaN(b)) || direction * (a - b) || 0;
  return groups.flatMap(({ members }) => members.sort(byRank).slice(0, Math.max(0, count)));
}

/** The value of an expression at one time. */
export function evaluate(expression: Expression, source: Source, time: number): Value {
  switch (expression.type) {
    case 'number':
      return expression.value;
    case 'selector':
      if (expression.range)
        throw new QueryError('A range vector needs a function round it, such as max_over_time or changes.');
      return source.instant(expression.matchers, time);
    case 'binary':
      return applyBinary(expression, evaluate(expression.left, source, time), evaluate(expression.right, source, time));
    case 'aggregation': {
      const { name, args, grouping } = expression;
      const ranks = RANKINGS.includes(name);
      if (!ranks && !REDUCTIONS.has(name)) throw unsupported(`The aggregation "${name}"`);
      expectCount(name, args, ranks ? 2 : 1);
      return aggregate(
        name,
        args.map((arg) => evaluate(arg, source, time)),
        grouping,
      );
    }
    case 'call': {
      const { name, args } = expression;
      const reduce = RANGE_FUNCTIONS.get(name);
      if (!reduce) throw unsupported(`The function "${name}"`);
      expectCount(name, args, 1);
      const [selector] = args;
      if (selector?.type !== 'selector' || !selector.range)
        throw new QueryError(
          `parse error: expected type range vector in call to function "${name}", got instant vector`,
        );
      const series = source.range(selector.matchers, time, selector.range);
      return series.map(({ labels, values }) => ({ labels: withoutName(labels), value: reduce(values) }));
    }
  }
}

/** As `evaluate`, with a scalar as one sample that has no labels. */
export function evaluateSamples(expression: Expression, source: Source, time: number): Sample[] {
  const value = evaluate(expression, source, time);
  return typeof value === 'number' ? [{ labels: {}, value }] : value;
}

/** As `evaluateSamples`, in the order of a table: by rank for `topk` and `bottomk`, and else by labels. */
export function evaluateInOrder(expression: Expression, source: Source, time: number): Map<string, Sample> {
  const samples = evaluateSamples(expression, source, time);
  const keyed = samples.map((sample): [string, Sample] => [signature(sample.labels), sample]);
  const ranked = expression.type === 'aggregation' && RANKINGS.includes(expression.name);
  return new Map(ranked ? keyed : keyed.sort(([a], [b]) => byText(a, b)));
}
