// A `promql` block's result, and the `output` block that quotes it.

import { Prometheus } from '../monitoring/prometheus';
import { recordMetrics, SCRAPE_INTERVAL } from '../monitoring/samples';
import { EMPTY_RESULT, labelPairs, seriesName, valueText, type Sample } from '../protocol/monitoring';
import type { Trial } from '../workstation/trials';
import { quoteMatches } from './quoted-output';
import type { Scene } from './scene';

/** As a line it stands for other series, and among labels for other labels. */
const GAP = '…';
const PAIR = String.raw`\w+="(?:\\.|[^"\\])*"|${GAP}`;
const ROW = new RegExp(String.raw`^(?:([\w:]*)\{ *((?:(?:${PAIR})(?: *, *(?:${PAIR}))*)?) *\}\s+)?(\S+)$`);

/** The table once the cluster has settled and been scraped. That time passes on a copy, so it changes nothing. */
async function tableOf(query: string, { cluster, trials }: Scene): Promise<Sample[]> {
  const trial: Trial<Sample[]> = async (copy) => {
    const lab = await copy(cluster.world.snapshot());
    recordMetrics(lab.cluster);
    await lab.settle();
    await lab.cluster.advance(SCRAPE_INTERVAL);
    return new Prometheus(lab.cluster.world).query(query).table;
  };
  const answer = await trials.settled(() => trials.ask(tableOf, [trial], trial));
  return answer!.value;
}

function rowMatches(row: string, { labels, value }: Sample): boolean {
  const [, name = '', inside = '', number] = ROW.exec(row) ?? [];
  if (name !== (labels['__name__'] ?? '') || number !== valueText(value)) return false;
  const quoted: string[] = inside.match(new RegExp(PAIR, 'g')) ?? [];
  const pairs = labelPairs(labels).map(([key, text]) => `${key}=${JSON.stringify(text)}`);
  return (
    quoted.every((quote) => quote === GAP || pairs.some((pair) => quoteMatches(quote, pair))) &&
    (quoted.includes(GAP) || pairs.every((pair) => quoted.some((quote) => quoteMatches(quote, pair))))
  );
}

/** Whether a quote has a row of its own for each series of a table, in any order. */
export function tableMatches(quote: string, table: Sample[]): boolean {
  const lines = quote.split('\n').flatMap((line) => line.trim() || []);
  if (lines.join('\n') === EMPTY_RESULT) return table.length === 0;
  const rows = lines.filter((line) => line !== GAP);
  if (rows.length === lines.length && rows.length !== table.length) return false;
  // A row that leaves labels out may fit several series, so it gives one up to a row that fits no other.
  const taken = new Map<Sample, string>();
  const place = (row: string, tried: Set<Sample>): boolean =>
    table.some((sample) => {
      if (tried.has(sample) || !rowMatches(row, sample)) return false;
      const holder = taken.get(sample);
      if (holder !== undefined && !place(holder, tried.add(sample))) return false;
      taken.set(sample, row);
      return true;
    });
  return rows.every((row) => place(row, new Set()));
}

/** The query's result as it should be quoted, if the quote is wrong. */
export async function correctQuote(query: string, quote: string, scene: Scene): Promise<string | undefined> {
  const table = await tableOf(query, scene);
  if (tableMatches(quote, table)) return undefined;
  return table.map(({ labels, value }) => `${seriesName(labels)} ${valueText(value)}`).join('\n') || EMPTY_RESULT;
}
