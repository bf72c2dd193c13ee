import type { ReactNode } from 'react';
import type { QueryResult } from '../../../protocol/monitoring';
import { hueOf } from '../hues';
import { timeOfDay } from '../virtual-time';

const SIZE = 100;
const FEWEST_POINTS = 9;
const isPlotted = (value: number | null): value is number => value !== null && Number.isFinite(value);
const brief = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format;

/** A value holds until the next sample, so lines are steps. */
function pathOf(values: (number | null)[], y: (value: number) => number): string {
  const x = (index: number): string => ((index / values.length) * SIZE).toFixed(2);
  const steps = values.map((value, index) => {
    if (!isPlotted(value)) return '';
    const start = isPlotted(values[index - 1] ?? null) ? 'V' : `M${x(index)} `;
    return `${start}${y(value).toFixed(2)}H${x(index + 1)}`;
  });
  return steps.join('');
}

/** A young cluster would fill only the right edge of its range, so the time before the first sample is left out. */
function fromFirstSample({ times, series }: QueryResult): Pick<QueryResult, 'times' | 'series'> {
  const first = times.findIndex((_, index) => series.some(({ values }) => values[index] !== null));
  const start = Math.max(0, Math.min(first, times.length - FEWEST_POINTS));
  return { times: times.slice(start), series: series.map((each) => ({ ...each, values: each.values.slice(start) })) };
}

export function Graph({ result }: { result: QueryResult }): ReactNode {
  const { times, series } = fromFirstSample(result);
  const values = series.flatMap((each) => each.values).filter(isPlotted);
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const highest = values.reduce((a, b) => Math.max(a, b), 0);
  const high = highest > low ? highest : low + 1;
  const y = (value: number): number => ((high - value) / (high - low)) * SIZE;
  const [from, to] = [timeOfDay(times[0]!), timeOfDay(times.at(-1)!)];
  return (
    <div
      className="graph"
      role="img"
      aria-label={`Graph of ${series.length} series from ${from} to ${to}, between ${brief(low)} and ${brief(high)}`}
    >
      <div className="graph-values">
        <span>{brief(high)}</span>
        <span>{brief((low + high) / 2)}</span>
        <span>{brief(low)}</span>
      </div>
      <svg viewBox={`0 0 ${SIZE} ${SIZE}`} preserveAspectRatio="none">
        <path className="graph-grid" d="M0 0H100M0 50H100M0 100H100" />
        {series.map((each, index) => (
          // Series often have equal values, so each line is drawn slightly offset, to keep them all visible.
          <path
            key={index}
            className={hueOf(index)}
            style={{ translate: `0 ${(index % 4) * -1.5}%` }}
            d={pathOf(each.values, y)}
          />
        ))}
      </svg>
      <div className="graph-times">
        <span>{from}</span>
        <span>{to}</span>
      </div>
    </div>
  );
}
