import { type ReactNode, useMemo } from 'react';
import type { QueryGraph } from '../../../protocol/monitoring';
import { timeOfDay } from '../virtual-time';
import { Plot } from './plot';
import { readingAt, Readout, spoken } from './Readout';
import { huesOf } from './series-hues';
import { useCursor } from './useCursor';

const brief = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format;
const hasEnded = ({ values }: QueryGraph['series'][number]): boolean => values.at(-1) === null;

function linesOf({ series }: QueryGraph, plot: Plot, hues: string[]): ReactNode {
  return series.map((each, index) => (
    // Series often have equal values, so each line is drawn slightly offset, to keep them all visible.
    <path
      key={index}
      className={`${hues[index]} ${hasEnded(each) ? 'ended' : ''}`}
      style={{ translate: `0 ${(index % 4) * -1.5}%` }}
      d={plot.path(each.values)}
    />
  ));
}

export function Graph({ graph }: { graph: QueryGraph }): ReactNode {
  const { times, series, seriesCount } = graph;
  const plot = useMemo(() => new Plot(graph), [graph]);
  const hues = useMemo(() => huesOf(series), [series]);
  const lines = useMemo(() => linesOf(graph, plot, hues), [graph, plot, hues]);
  const { cursor, handlers } = useCursor(plot);
  const point = plot.pointAt(cursor?.time ?? Infinity);
  const reading = readingAt(graph, point, plot.seriesAt(point, cursor?.y));
  const { low, high } = plot;
  const ticks = plot.ticks();
  const [from, to] = [timeOfDay(times[0]!), timeOfDay(times.at(-1)!)];
  const key = [
    series.some(hasEnded) && 'Dashed: no longer in the result.',
    series.length < seriesCount && `${series.length} of ${seriesCount} lines.`,
  ].filter(Boolean);
  return (
    <>
      <div className="graph">
        <div className="graph-values" aria-hidden>
          <span>{brief(high)}</span>
          <span>{brief((low + high) / 2)}</span>
          <span>{brief(low)}</span>
        </div>
        <div className="graph-plot">
          <svg
            viewBox="0 0 100 100"
            preserveAspectRatio="none"
            role="img"
            aria-label={`Graph of ${series.length} series from ${from} to ${to}, between ${brief(low)} and ${brief(high)}`}
          >
            <path
              className="graph-grid"
              d={`M0 0H100M0 50H100M0 100H100${ticks.map((time) => `M${plot.x(time)} 0V103`).join('')}`}
            />
            {lines}
            {cursor && <path className="graph-cursor" d={`M${plot.x(times[point]!)} -5V103`} />}
          </svg>
          <div
            role="slider"
            tabIndex={0}
            aria-label="Time in the graph"
            aria-valuemin={0}
            aria-valuemax={times.length - 1}
            aria-valuenow={point}
            aria-valuetext={spoken(reading)}
            {...handlers}
          />
        </div>
        <div className="graph-times" aria-hidden>
          {ticks.map((time) => (
            <span key={time} style={{ left: `${plot.x(time)}%` }}>
              {timeOfDay(time).slice(0, 5)}
            </span>
          ))}
        </div>
        {key.length > 0 && <p className="graph-key">{key.join(' ')}</p>}
      </div>
      {cursor && <Readout reading={reading} hues={hues} />}
    </>
  );
}
