import type { ReactNode } from 'react';
import { seriesName, valueText, type Labels, type QueryGraph } from '../../../protocol/monitoring';
import { SeriesName } from '../SeriesName';
import { timeOfDay } from '../virtual-time';

const MOST_SHOWN = 20;
const MOST_SPOKEN = 5;

export interface Reading {
  title: string;
  rows: { index: number; labels: Labels; value: string }[];
}

/** The values of some series at a point. To fit more of them, their names leave out what every series shares. */
export function readingAt({ times, series }: QueryGraph, point: number, indexes: number[]): Reading {
  const tellsApart = ([name, value]: [string, string]): boolean =>
    series.length === 1 ? !['__name__', 'job'].includes(name) : series.some(({ labels }) => labels[name] !== value);
  return {
    title: `At ${timeOfDay(times[point]!)}: ${indexes.length || 'no'} series`,
    rows: indexes.slice(0, MOST_SHOWN).map((index) => ({
      index,
      labels: Object.fromEntries(Object.entries(series[index]!.labels).filter(tellsApart)),
      value: valueText(series[index]!.values[point]!),
    })),
  };
}

export function spoken({ title, rows }: Reading): string {
  const values = rows.slice(0, MOST_SPOKEN).map(({ labels, value }) => `${seriesName(labels)} is ${value}`);
  return [title, ...values].join('. ');
}

/** A screen reader gets the same from the graph's slider. */
export function Readout({ reading, hues }: { reading: Reading; hues: string[] }): ReactNode {
  return (
    <div className="graph-readout" aria-hidden>
      <p>{reading.title}</p>
      <table className="drawer-table">
        <tbody>
          {reading.rows.map(({ index, labels, value }) => (
            <tr key={index}>
              <th className={hues[index]}>
                <SeriesName labels={labels} />
              </th>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
