import type { ReactNode } from 'react';
import { labelPairs, type Labels } from '../../protocol/monitoring';

/** A series as `seriesName` writes it, with the values standing out. */
export function SeriesName({ labels }: { labels: Labels }): ReactNode {
  return (
    <span className="series-name">
      {labels['__name__']}
      <wbr />
      {'{'}
      {labelPairs(labels).map(([key, value], index) => (
        <span key={key}>
          {index > 0 && ', '}
          {key}=<b>{JSON.stringify(value)}</b>
        </span>
      ))}
      {'}'}
    </span>
  );
}
