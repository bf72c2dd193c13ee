import { own } from '../../base/json';
import type { Labels } from '../../protocol/monitoring';
import type { Binary } from './parse';
import { groupLabels, keepLabels, QueryError, signature, unsupported, withoutName, type Sample } from './series';

export type Value = number | Sample[];

const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['^', (a, b) => a ** b],
]);

const COMPARISONS = new Map<string, (a: number, b: number) => boolean>([
  ['==', (a, b) => a === b],
  ['!=', (a, b) => a !== b],
  ['>', (a, b) => a > b],
  ['<', (a, b) => a < b],
  ['>=', (a, b) => a >= b],
  ['<=', (a, b) => a <= b],
]);

const SET_OPERATORS = ['and', 'or', 'unless'];
const ALL_LABELS = { only: false, labels: [] };

const matchKey = ({ matching = ALL_LABELS }: Binary, { labels }: Sample): string =>
  signature(groupLabels(labels, matching));

function setOperation(binary: Binary, left: Sample[], right: Sample[]): Sample[] {
  if (binary.many) throw new QueryError(`parse error: no grouping allowed for "${binary.operator}" operation`);
  const among = (samples: Sample[]): ((sample: Sample) => boolean) => {
    const keys = new Set(samples.map((sample) => matchKey(binary, sample)));
    return (sample) => keys.has(matchKey(binary, sample));
  };
  const matched = among(binary.operator === 'or' ? left : right);
  if (binary.operator === 'or') return [...left, ...right.filter((sample) => !matched(sample))];
  return left.filter((sample) => matched(sample) === (binary.operator === 'and'));
}

/** One pair's result. A comparison without `bool` is a filter, which keeps `kept` and the metric's name. */
function combine({ operator, bool }: Binary, a: number, b: number, kept: Sample): Sample[] {
  const holds = COMPARISONS.get(operator)?.(a, b);
  if (holds !== undefined && !bool) return holds ? [kept] : [];
  return [{ labels: withoutName(kept.labels), value: ARITHMETIC.get(operator)?.(a, b) ?? Number(holds) }];
}

function resultLabels({ matching, many }: Binary, labels: Labels, other: Labels): Labels {
  if (!many) return matching ? keepLabels(labels, (name) => matching.labels.includes(name) === matching.only) : labels;
  const taken = Object.fromEntries(many.labels.map((name) => [name, own(other, name) ?? '']));
  return keepLabels({ ...labels, ...taken }, () => true);
}

function matchVectors(binary: Binary, left: Sample[], right: Sample[]): Sample[] {
  const swapped = binary.many?.side === 'right';
  const [manySide, oneSide] = swapped ? [right, left] : [left, right];
  const ones = new Map(oneSide.map((sample) => [matchKey(binary, sample), sample]));
  if (ones.size < oneSide.length && manySide.length > 0)
    throw new QueryError(
      `found duplicate series for a match group on the ${swapped ? 'left' : 'right'} hand-side of the operation; many-to-many matching not allowed: matching labels must be unique on one side`,
    );
  const used = new Set<Sample>();
  return manySide.flatMap((sample) => {
    const one = ones.get(matchKey(binary, sample));
    if (!one) return [];
    const [a, b] = swapped ? [one.value, sample.value] : [sample.value, one.value];
    const result = combine(binary, a, b, { labels: resultLabels(binary, sample.labels, one.labels), value: a });
    if (result.length > 0 && !binary.many && used.has(one))
      throw new QueryError(
        'multiple matches for labels: many-to-one matching must be explicit (group_left/group_right)',
      );
    if (result.length > 0) used.add(one);
    return result;
  });
}

export function applyBinary(binary: Binary, left: Value, right: Value): Value {
  const { operator, bool, matching } = binary;
  const isSet = SET_OPERATORS.includes(operator);
  if (!isSet && !ARITHMETIC.has(operator) && !COMPARISONS.has(operator))
    throw unsupported(`The operator "${operator}"`);
  if (bool && !COMPARISONS.has(operator))
    throw new QueryError('parse error: bool modifier can only be used on comparison operators');
  if (typeof left !== 'number' && typeof right !== 'number')
    return isSet ? setOperation(binary, left, right) : matchVectors(binary, left, right);

  if (isSet) throw new QueryError(`parse error: set operator "${operator}" not allowed in binary scalar expression`);
  if (matching?.labels.length)
    throw new QueryError('parse error: vector matching only allowed between instant vectors');
  if (typeof left !== 'number') return left.flatMap((sample) => combine(binary, sample.value, right as number, sample));
  if (typeof right !== 'number') return right.flatMap((sample) => combine(binary, left, sample.value, sample));
  if (COMPARISONS.has(operator) && !bool)
    throw new QueryError('parse error: comparisons between scalars must use BOOL modifier');
  return combine(binary, left, right, { labels: {}, value: left })[0]?.value ?? NaN;
}
