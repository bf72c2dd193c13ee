// Where a graph's points, lines and ticks go. Places are percentages of its width and height.

import type { QueryGraph } from '../../../protocol/monitoring';

const MINUTE = 60_000;
const TICK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360].map((minutes) => minutes * MINUTE);
const MOST_TICKS = 4;
/** The latest value lasts until the next scrape, so it gets some of the width. */
const LAST_POINT = 97;

type Value = number | null;

const isPlotted = (value: Value | undefined): value is number => Number.isFinite(value);

export class Plot {
  readonly low: number;
  readonly high: number;
  private readonly start: number;
  private readonly span: number;

  constructor(private readonly graph: QueryGraph) {
    const values = graph.series.flatMap((each) => each.values).filter(isPlotted);
    this.low = values.reduce((a, b) => Math.min(a, b), 0);
    const highest = values.reduce((a, b) => Math.max(a, b), 0);
    this.high = highest > this.low ? highest : this.low + 1;
    this.start = graph.times[0]!;
    this.span = Math.max(graph.times.at(-1)! - this.start, 1);
  }

  x(time: number): number {
    return ((time - this.start) / this.span) * LAST_POINT;
  }

  y(value: number): number {
    return ((this.high - value) / (this.high - this.low)) * 100;
  }

  /** Round times, few enough for their labels to fit. */
  ticks(): number[] {
    const step = TICK_STEPS.find((each) => this.span / each <= MOST_TICKS) ?? this.span;
    const first = Math.ceil(this.start / step);
    const count = Math.floor((this.start + this.span) / step) - first + 1;
    return Array.from({ length: count }, (_, index) => (first + index) * step);
  }

  /** A value holds until the next point, so lines are steps. A run of equal values is one stroke, for even dashes. */
  path(values: Value[]): string {
    const { times } = this.graph;
    const x = (index: number): string => (index < times.length ? this.x(times[index]!) : 100).toFixed(2);
    const steps = values.map((value, index) => {
      if (!isPlotted(value)) return '';
      const before = values[index - 1];
      const start = before === value ? '' : `${isPlotted(before) ? 'V' : `M${x(index)} `}${this.y(value).toFixed(2)}`;
      return values[index + 1] === value ? start : `${start}H${x(index + 1)}`;
    });
    return steps.join('');
  }

  /** The point whose values hold at a time. */
  pointAt(time: number): number {
    return Math.max(
      0,
      this.graph.times.findLastIndex((each) => each <= time),
    );
  }

  /** The time of the point at a place across. A change within `reach` wins, since a brief one is too thin to hit. */
  timeNear(x: number, reach: number): number {
    const distance = (time: number): number => Math.abs(this.x(time) - x);
    const [nearest] = this.stops().sort((a, b) => distance(a) - distance(b));
    if (distance(nearest!) <= reach) return nearest!;
    return this.graph.times[this.pointAt(this.start + (x / LAST_POINT) * this.span)]!;
  }

  /** The times of both ends, and of each point at which a series changes. */
  stops(): number[] {
    const { times } = this.graph;
    return times.filter((_, point) => point === 0 || point === times.length - 1 || this.changedAt(point).length > 0);
  }

  /** The series that have a value at a point, by index: first those nearest a height, or else those that changed. */
  seriesAt(point: number, y?: number): number[] {
    const { series } = this.graph;
    const changed = this.changedAt(point);
    const rank = (index: number): number => {
      if (y === undefined) return changed.includes(index) ? 0 : 1;
      const value = series[index]!.values[point];
      return isPlotted(value) ? Math.abs(this.y(value) - y) : Number.MAX_VALUE;
    };
    return [...series.keys()]
      .filter((index) => series[index]!.values[point] !== null)
      .sort((a, b) => rank(a) - rank(b));
  }

  private changedAt(point: number): number[] {
    return this.graph.series.flatMap(({ values }, index) => (Object.is(values[point], values[point - 1]) ? [] : index));
  }
}
