// A query over time: which range to show, and at which scrapes to evaluate it.

import { LIMITS } from '../base/limits';
import type { GraphRange, QueryGraph, Sample } from '../protocol/monitoring';
import { evaluateInOrder } from './promql/evaluate';
import type { Expression, Selector } from './promql/parse';
import { lastScrape, SCRAPE_INTERVAL } from './samples';
import type { ScrapedSeries } from './source';

/** A graph has at most this many evenly spaced points, and as many again for its latest changes. */
const POINTS = 120;
const SHORTEST_FITTED_RANGE = 3 * 60_000;

type Result = Map<string, Sample>;

const nextScrape = (time: number): number => Math.ceil(time / SCRAPE_INTERVAL) * SCRAPE_INTERVAL;

function selectorsOf(expression: Expression): Selector[] {
  if (expression.type === 'selector') return [expression];
  if (expression.type === 'binary') return [expression.left, expression.right].flatMap(selectorsOf);
  return expression.type === 'number' ? [] : expression.args.flatMap(selectorsOf);
}

function isSame(a: Result, b: Result): boolean {
  return a.size === b.size && [...a].every(([key, { value }]) => Object.is(b.get(key)?.value, value));
}

/** A query's results up to `end`, each worked out once. */
class History {
  /** The scrapes at which what the query reads changed, or at which an old value left a range. Earliest first. */
  readonly turningPoints: number[];
  /** A function such as `avg_over_time` also changes between those. */
  private readonly drifts: boolean;
  private readonly results = new Map<number | undefined, Result>();

  constructor(
    private readonly expression: Expression,
    private readonly source: ScrapedSeries,
    end: number,
  ) {
    const selectors = selectorsOf(expression);
    const points = selectors.flatMap(({ matchers, range = SCRAPE_INTERVAL }) =>
      [...source.changes(matchers)].flatMap((time) => [time, nextScrape(time + range - SCRAPE_INTERVAL)]),
    );
    this.turningPoints = [...new Set(points)].filter((time) => time <= end).sort((a, b) => a - b);
    this.drifts = selectors.some(({ range }) => range !== undefined);
  }

  at(time: number): Result {
    const key = this.drifts ? time : this.turningPoints.findLast((point) => point <= time);
    const result = this.results.get(key) ?? evaluateInOrder(this.expression, this.source, time);
    this.results.set(key, result);
    return result;
  }

  latestPointsAfter(start: number): number[] {
    return this.turningPoints.filter((time) => time > start).slice(-POINTS);
  }
}

/** From shortly before the result first changed. That every series begins at the first scrape is no change. */
function fittedRange(history: History, startedAt: number, end: number): number {
  const first = history
    .latestPointsAfter(Math.max(startedAt, end - LIMITS.queryRange))
    .find((time) => !isSame(history.at(time - SCRAPE_INTERVAL), history.at(time)));
  const since = end - (first ?? end);
  return Math.max(SHORTEST_FITTED_RANGE, nextScrape(since + Math.max(since / 8, 2 * SCRAPE_INTERVAL)));
}

export function graphOf(expression: Expression, source: ScrapedSeries, end: number, range: GraphRange): QueryGraph {
  const history = new History(expression, source, end);
  const wanted = range === 'changes' ? fittedRange(history, source.startedAt(), end) : range;
  const span = lastScrape(Math.min(Math.max(wanted, 0) || 0, LIMITS.queryRange));
  const step = Math.max(SCRAPE_INTERVAL, nextScrape(span / POINTS));
  const even = Array.from({ length: Math.ceil(span / step) }, (_, index) => end - index * step);
  // Even spacing alone would miss a change that is soon undone.
  const times = [...new Set([end - span, ...even, ...history.latestPointsAfter(end - span)])].sort((a, b) => a - b);

  const results = times.map((time) => history.at(time));
  // From the present backwards, so that the table's series come first.
  const series = new Map([...new Set(results)].reverse().flatMap((result) => [...result]));
  return {
    times,
    series: [...series].slice(0, LIMITS.querySeries).map(([key, { labels }]) => ({
      labels,
      values: results.map((result) => result.get(key)?.value ?? null),
    })),
    seriesCount: series.size,
  };
}
