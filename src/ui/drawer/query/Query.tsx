import './query.css';
import { type ReactNode, useEffect, useState } from 'react';
import { EMPTY_RESULT, valueText, type GraphRange, type QueryResult, type Sample } from '../../../protocol/monitoring';
import { Button } from '../../controls/Button';
import { Ticked } from '../../controls/Ticked';
import { messageOf } from '../../notices';
import { lab, useLab } from '../../store';
import { SeriesName } from '../SeriesName';
import { runQuery, useDrawer } from '../state';
import { duration, timeOfDay } from '../virtual-time';
import { useExamples } from './examples';
import { Graph } from './Graph';
import { QueryBox } from './QueryBox';
import { huesOf } from './series-hues';

const RANGES = [5, 30, 120, 720].map((minutes) => minutes * 60_000);

type Answer = { result: QueryResult } | { refusal: string };

/** Asks again at each scrape. */
function useAnswer(query: string, range: GraphRange): Answer | undefined {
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

function Table({ table, hues }: { table: Sample[]; hues: string[] }): ReactNode {
  if (table.length === 0) return <p className="pane-placeholder">{EMPTY_RESULT}</p>;
  return (
    <div className="drawer-scroll" role="group" aria-label="Table" tabIndex={0}>
      <table className="drawer-table" aria-label="Query result">
        <thead className="visually-hidden">
          <tr>
            <th scope="col">Series</th>
            <th scope="col">Value</th>
          </tr>
        </thead>
        <tbody>
          {table.map(({ labels, value }, index) => (
            <tr key={index}>
              <th scope="row" className={hues[index]}>
                <SeriesName labels={labels} />
              </th>
              <td>{valueText(value)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Refusal({ text }: { text: string }): ReactNode {
  return (
    <p className="query-refusal" role="alert">
      <Ticked text={text} />
    </p>
  );
}

function Result({ result: { table, graph } }: { result: QueryResult }): ReactNode {
  // The graph's series begin with the table's.
  const hues = huesOf('series' in graph ? graph.series : table);
  if ('series' in graph && graph.series.length === 0) return <Table table={table} hues={hues} />;
  return (
    <div className="query-result">
      {'refusal' in graph ? (
        <Refusal text={`No graph, because the query fails at an earlier time: ${graph.refusal}`} />
      ) : (
        <Graph graph={graph} />
      )}
      <Table table={table} hues={hues} />
    </div>
  );
}

function Examples(): ReactNode {
  const examples = useExamples();
  return (
    <div className="drawer-scroll query-examples">
      <p>Query the series of kube-state-metrics, or start from an example.</p>
      <div className="button-row">
        {examples.map(({ title, query }) => (
          <Button key={title} className="small" label={title} onClick={() => runQuery(query)} />
        ))}
      </div>
    </div>
  );
}

function summaryOf({ table, seriesCount, sampledAt }: QueryResult): string {
  const count = table.length < seriesCount ? `The first ${table.length} of ${seriesCount}` : seriesCount;
  return `${count} series, scraped at ${timeOfDay(sampledAt)}`;
}

function RangeChoice({ range }: { range: GraphRange }): ReactNode {
  const choose = (value: string): void => useDrawer.setState({ range: value === 'changes' ? value : Number(value) });
  return (
    <select aria-label="Range of the graph" value={range} onChange={(event) => choose(event.target.value)}>
      <option value="changes">All changes</option>
      {RANGES.map((each) => (
        <option key={each} value={each}>
          Last {duration(each)}
        </option>
      ))}
    </select>
  );
}

export function Query(): ReactNode {
  const query = useDrawer((drawer) => drawer.query);
  const range = useDrawer((drawer) => drawer.range);
  const answer = useAnswer(query, range);
  return (
    <>
      <QueryBox query={query} />
      {!query.trim() && <Examples />}
      {answer && 'refusal' in answer && <Refusal text={answer.refusal} />}
      {answer && 'result' in answer && (
        <>
          <Result result={answer.result} />
          <div className="drawer-footer">
            <p>{summaryOf(answer.result)}</p>
            <RangeChoice range={range} />
          </div>
        </>
      )}
    </>
  );
}
