import './query.css';
import { type ReactNode, useEffect, useState } from 'react';
import type { QueryResult } from '../../../protocol/monitoring';
import { Button } from '../../controls/Button';
import { Ticked } from '../../controls/Ticked';
import { messageOf } from '../../notices';
import { lab, useLab } from '../../store';
import { hueOf } from '../hues';
import { SeriesName } from '../SeriesName';
import { runQuery, useDrawer } from '../state';
import { duration, timeOfDay } from '../virtual-time';
import { EXAMPLES } from './examples';
import { Graph } from './Graph';
import { QueryBox } from './QueryBox';

const RANGES = [5, 30, 120, 720].map((minutes) => minutes * 60_000);

type Answer = { result: QueryResult } | { refusal: string };

/** Asks again at each scrape. */
function useAnswer(query: string, range: number): Answer | undefined {
  const monitoring = useLab((state) => state.monitoring);
  const [answer, setAnswer] = useState<Answer & { query: string }>();
  useEffect(() => {
    if (!query.trim()) return;
    lab.query(query, range).then(
      (result) => setAnswer({ query, result }),
      (error: unknown) => setAnswer({ query, refusal: messageOf(error) }),
    );
  }, [query, range, monitoring]);
  return answer?.query === query ? answer : undefined;
}

function valueText(value: number | null | undefined): string {
  if (value == null) return 'none now';
  return Math.abs(value) === Infinity ? `${value > 0 ? '+' : '-'}Inf` : String(value);
}

function Result({ result, range }: { result: QueryResult; range: number }): ReactNode {
  if (result.series.length === 0)
    return <p className="pane-placeholder">Empty result: no series matches, now or in the last {duration(range)}.</p>;
  return (
    <div className="query-result">
      <Graph result={result} />
      <div className="drawer-scroll" role="group" aria-label="Table" tabIndex={0}>
        <table className="drawer-table" aria-label="Query result">
          <thead className="visually-hidden">
            <tr>
              <th scope="col">Series</th>
              <th scope="col">Value</th>
            </tr>
          </thead>
          <tbody>
            {result.series.map(({ labels, values }, index) => (
              <tr key={index}>
                <th scope="row" className={hueOf(index)}>
                  <SeriesName labels={labels} />
                </th>
                <td>{valueText(values.at(-1))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function Examples(): ReactNode {
  return (
    <div className="drawer-scroll query-examples">
      <p>Query the series of kube-state-metrics, or start from an example.</p>
      <div className="button-row">
        {EXAMPLES.map(({ title, query }) => (
          <Button key={title} className="small" label={title} onClick={() => runQuery(query)} />
        ))}
      </div>
    </div>
  );
}

function summaryOf({ series, seriesCount, times }: QueryResult): string {
  const count = series.length < seriesCount ? `The first ${series.length} of ${seriesCount}` : seriesCount;
  return `${count} series, scraped at ${timeOfDay(times.at(-1)!)}`;
}

export function Query(): ReactNode {
  const query = useDrawer((drawer) => drawer.query);
  const [range, setRange] = useState(RANGES[1]!);
  const answer = useAnswer(query, range);
  return (
    <>
      <QueryBox query={query} />
      {!query.trim() && <Examples />}
      {answer && 'refusal' in answer && (
        <p className="query-refusal" role="alert">
          <Ticked text={answer.refusal} />
        </p>
      )}
      {answer && 'result' in answer && (
        <>
          <Result result={answer.result} range={range} />
          <div className="drawer-footer">
            <p>{summaryOf(answer.result)}</p>
            <select aria-label="Range of the graph" value={range} onChange={(event) => setRange(+event.target.value)}>
              {RANGES.map((each) => (
                <option key={each} value={each}>
                  Last {duration(each)}
                </option>
              ))}
            </select>
          </div>
        </>
      )}
    </>
  );
}
