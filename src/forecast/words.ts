import { plural } from '../base/plural';
import { shortNodeName, type Naming } from '../protocol/node-names';
import type { DaemonSetForecast, Problem } from './types';

const conjunction = new Intl.ListFormat('en-GB');
const MOST_NAMED = 3;

export const list = (items: string[]): string => conjunction.format(items);

export const keyOfForecast = ({ namespace, name }: DaemonSetForecast): string => `${namespace}/${name}`;

/** Rounded, since a real cluster is never just this quick. */
export function duration(seconds: number): string {
  if (seconds < 10) return `${Math.max(1, Math.round(seconds))} s`;
  if (seconds < 120) return `${Math.round(seconds / 5) * 5} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export const isByChance = ({ count, nodes }: Problem): boolean => count < nodes.length;

const counted = (count: number): string => (count === 1 ? 'one node' : `${count} nodes`);

/** Such as `worker2`, or `one node` where chance picks it. */
function where(problem: Problem, naming: Naming, mostNamed = MOST_NAMED): string {
  const { count, nodes } = problem;
  return isByChance(problem) || count > mostNamed || count === 0
    ? counted(count)
    : list(nodes.map((node) => shortNodeName(naming, node)));
}

/** What Apply would do to the nodes of a problem, such as `leave one node without a ready Pod`. */
export function harmTo(problem: Problem, naming: Naming, mostNamed?: number): string {
  const place = where(problem, naming, mostNamed);
  return problem.lose > 0 ? `leave ${place} without a ready Pod` : `get no new Pod working on ${place}`;
}

/** Such as `add 1 Pod` and `replace 2 Pods`. */
export function podPhrases(daemonSets: DaemonSetForecast[]): string[] {
  const phrase = (verb: string, field: keyof DaemonSetForecast['pods'], rest = ''): string[] => {
    const count = daemonSets.reduce((sum, { pods }) => sum + pods[field], 0);
    return count > 0 ? [`${verb} ${plural(count, 'Pod')}${rest}`] : [];
  };
  return [
    ...phrase('add', 'added'),
    ...phrase('replace', 'replaced'),
    ...phrase('remove', 'removed'),
    ...phrase('leave', 'keptOld', ' on the old template'),
  ];
}
