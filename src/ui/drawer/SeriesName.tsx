import type { ReactNode } from 'react';
import type { Labels } from '../../protocol/monitoring';

/** As Prometheus writes a series: `name{key="value", …}`. */
export function seriesName({ __name__: name = '', ...labels }: Labels): string {
  const pairs = Object.entries(labels).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  return `${name}{${pairs.join(', ')}}`;
}

/** The same, with the values standing out. */
export function SeriesName({ labels: { __name__: name, ...labels } }: { labels: Labels }): ReactNode {
  return (
    <span className="series-name">
      {name}
      <wbr />
      {'{'}
      {Object.entries(labels).map(([key, value], index) => (
        <span key={key}>
          {index > 0 && ', '}
          {key}=<b>{JSON.stringify(value)}</b>
        </span>
      ))}
      {'}'}
    </span>
  );
}
