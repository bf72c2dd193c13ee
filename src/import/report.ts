// What an import did, in words.

import type { ApiReader } from '../cluster/api/types';
import { resourceOfKind } from '../cluster/api/resources';
import { isDeleting } from '../cluster/pods';
import { keyOf, type DaemonSet, type Pod } from '../cluster/types';
import type { ImportReport } from '../protocol/import';
import type { Dump } from './dump';
import { KINDS } from './objects';

const MOST_NAMED = 4;
const MOST_DIFFERENCES = 30;
const COUNTS = {
  desiredNumberScheduled: 'desired',
  currentNumberScheduled: 'current',
  numberReady: 'ready',
  updatedNumberScheduled: 'up-to-date',
  numberMisscheduled: 'misscheduled',
} as const;

const conjunction = new Intl.ListFormat('en-GB');

function counted(count: number, kind: string): string {
  const word = kind === 'Node' ? 'node' : kind;
  if (!resourceOfKind(kind)) return `${count} of kind ${kind}`;
  const plural = word.replace(/ss$/, 'sse').replace(/y$/, 'ie').replace(/s$/, '');
  return `${count.toLocaleString('en')} ${count === 1 ? word : `${plural}s`}`;
}

function named(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return conjunction.format(more > 1 ? [...names.slice(0, MOST_NAMED), `${more} more`] : names);
}

function daemonSetDifference(api: ApiReader, there: DaemonSet): string | [] {
  const here = api.get('DaemonSet', there.metadata.namespace, there.metadata.name);
  if (!here) return `DaemonSet ${keyOf(there)} has gone.`;
  // A manifest has no counts to compare with.
  if (there.status.observedGeneration === undefined && there.status.desiredNumberScheduled === 0) return [];
  const differences = (Object.keys(COUNTS) as (keyof typeof COUNTS)[]).flatMap((field) => {
    const [now, then] = [here.status[field] ?? 0, there.status[field] ?? 0];
    return now === then ? [] : `${COUNTS[field]} is ${now} here and was ${then}`;
  });
  const isStale = here.status.numberMisscheduled > there.status.numberMisscheduled;
  const cause = isStale
    ? ' Kubernetes does not count again when a node is tainted, so the dump’s may be out of date.'
    : '';
  return differences.length > 0 ? `DaemonSet ${keyOf(there)}: ${differences.join('; ')}.${cause}` : [];
}

function podDifferences(api: ApiReader, dump: Dump): string[] {
  const here = ({ metadata }: Pod): Pod | undefined => api.byUid(metadata.uid) as Pod | undefined;
  const there = dump.list('Pod').filter((pod) => !isDeleting(pod));
  const stopped = (pod: Pod | undefined): boolean => !pod || pod.status.phase !== 'Running' || isDeleting(pod);
  const isNew = ({ metadata }: Pod): boolean => dump.get('Pod', metadata.namespace, metadata.name) === undefined;
  const line = (what: string, pods: Pod[]): string[] =>
    pods.length > 0 ? [`${counted(pods.length, 'Pod')} ${what}: ${named(pods.map(keyOf))}.`] : [];
  return [
    ...line(
      'that ran there stopped here',
      there.filter((pod) => pod.status.phase === 'Running' && stopped(here(pod))),
    ),
    ...line(
      'that waited there got a node here',
      there.filter((pod) => !pod.spec.nodeName && here(pod)?.spec.nodeName),
    ),
    ...line('that the dump lacks started here', api.list('Pod').filter(isNew)),
  ];
}

function suppliedLines({ tally }: Dump): string[] {
  const caveats: Record<string, string> = {
    Node: ' Their labels, taints and sizes are only guessed from their Pods. Import the nodes too for true answers.',
    Namespace: ' They have no Pod Security labels.',
  };
  return tally.supplied
    .entries()
    .map(([kind, names]) => `${counted(names.length, kind)}: ${named(names)}.${caveats[kind] ?? ''}`);
}

function leftOutLines({ tally }: Dump): string[] {
  const { logs, unknownFields, unneeded, unreadable } = tally;
  const kinds = unneeded.entries().map(([kind, names]) => counted(names.length, kind));
  return [
    'The values of Secrets, ConfigMaps, literal variables and annotations.',
    ...(logs > 0 ? [`The logs of ${logs} container${logs === 1 ? '' : 's'}.`] : []),
    ...(kinds.length > 0 ? [`What placement and rollouts do not need: ${conjunction.format(kinds)}.`] : []),
    ...(unknownFields.size > 0 ? [`Fields from another version of Kubernetes: ${named([...unknownFields])}.`] : []),
    ...unreadable.entries().map(([cause, names]) => `${named(names)}, because ${cause}.`),
  ];
}

/** Call it once the cluster has run for a moment. */
export function reportOf(api: ApiReader, dump: Dump): ImportReport {
  const imported = (kinds: string[]): string[] =>
    kinds.flatMap((kind) => {
      const count = dump.counts.get(kind);
      return count ? counted(count, kind) : [];
    });
  const differences = [
    ...dump.list('DaemonSet').flatMap((each) => daemonSetDifference(api, each)),
    ...podDifferences(api, dump),
  ];
  const hidden = differences.splice(MOST_DIFFERENCES).length;
  if (hidden > 0) differences.push(`And ${hidden} more.`);
  const verdict =
    differences.length > 0 ? 'Some counts differ from the dump’s.' : 'The lab’s counts agree with the dump’s.';
  return {
    summary: `Imported ${conjunction.format(imported(['Node', 'DaemonSet', 'Pod']))}. ${verdict}`,
    differences: differences.length > 0 ? [{ heading: 'Different from the dump', items: differences }] : [],
    sections: [
      { heading: 'Imported', items: [`${conjunction.format(imported(KINDS))}.`] },
      { heading: 'Supplied, since the dump lacks them', items: suppliedLines(dump) },
      { heading: 'Left out', items: leftOutLines(dump) },
    ].filter(({ items }) => items.length > 0),
  };
}

export function reportText({ summary, differences, sections }: ImportReport): string {
  return `${summary}\n${[...differences, ...sections].map(({ heading, items }) => `\n${heading}:\n${items.map((item) => `  ${item}\n`).join('')}`).join('')}`;
}
