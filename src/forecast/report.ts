// What `lab preview` prints.

import { lastingCauses, MOST_UNGROUPED, nodeCount, remedyHeading, type Cause, type Remedy } from '../protocol/groups';
import { asMarkdown } from '../protocol/markdown';
import type { Forecasted } from './forecast';
import { sectionsOf } from './sections';
import { summaryOf } from './summary';
import { keyOfForecast } from './words';

export const FORMATS = ['json', 'markdown'] as const;
export type Format = (typeof FORMATS)[number];

interface Offer {
  key: string;
  cause: Cause;
  remedies: Remedy[];
}

type Finder = (key: string, nodes: string[]) => Promise<Remedy[]>;

async function offersFor({ forecast }: Forecasted, find: Finder): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const daemonSet of forecast.refusal === undefined ? forecast.daemonSets : []) {
    const { coverage } = daemonSet;
    const key = keyOfForecast(daemonSet);
    if (!coverage || nodeCount(coverage) <= MOST_UNGROUPED) continue;
    for (const cause of lastingCauses(coverage)) offers.push({ key, cause, remedies: await find(key, cause.nodes) });
  }
  return offers;
}

export async function reportOf(forecasted: Forecasted, file: string, find: Finder, format?: Format): Promise<string> {
  const { forecast, naming } = forecasted;
  const offers = await offersFor(forecasted, find);
  if (format === 'json') {
    const daemonSets = forecast.daemonSets.map((each) => ({
      ...each,
      remedies: offers
        .filter(({ key }) => key === keyOfForecast(each))
        .flatMap(({ cause: { reason, groups }, remedies }) =>
          remedies.map(({ title, effect, nodes, patch }) => ({ reason, groups, title, effect, nodes, patch })),
        ),
    }));
    return `${JSON.stringify({ ...forecast, daemonSets }, undefined, 2)}\n`;
  }

  const [summary, sections] = [summaryOf(forecast, { naming }), sectionsOf(forecast, naming)];
  const changes = offers.flatMap(({ key, cause, remedies }) =>
    remedies.map((remedy, index) => ({
      heading: remedyHeading(cause, index) + (forecast.daemonSets.length > 1 ? ` with ${key}` : ''),
      remedy,
    })),
  );
  if (format === 'markdown') {
    const title = `Forecast for ${file === '-' ? 'a manifest' : file}`;
    return asMarkdown({ title, summary, refusal: forecast.refusal, sections, changes });
  }
  const offered = changes.map(({ heading, remedy: { title, effect, patch } }) => ({
    heading,
    items: [`${title}.`, effect, patch.trimEnd().replace(/^/gm, '  ')],
  }));
  // What the lab cannot know is always last.
  const blocks = sections
    .toSpliced(-1, 0, ...offered)
    .map(({ heading, items }) => `\n${heading}:\n${items.join('\n').replace(/^/gm, '  ')}\n`);
  return `${summary}\n${blocks.join('')}`;
}
