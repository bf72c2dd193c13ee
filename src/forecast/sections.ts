// The forecast in full, for the terminal and for Details.

import { plural } from '../base/plural';
import type { NodeChange, PreviewSection } from '../protocol/diagram';
import { groupLine, MOST_UNGROUPED, nodeCount, readyCount } from '../protocol/groups';
import { shortNodeName, type Naming } from '../protocol/node-names';
import { sentence } from '../view/findings';
import { byCause } from '../view/groups';
import { keptSection } from '../view/unchanged';
import { worstOf } from './summary';
import type { DaemonSetForecast, Forecast, Problem, WorkloadEffect } from './types';
import { duration, harmTo, isByChance, keyOfForecast, list } from './words';
import { workloadKey } from './workloads';

const MOST_LISTED = 4;
const VERBS = { add: 'Added', replace: 'Replaced', remove: 'Removed', outdate: 'Kept old' };

/** A few nodes by name, and more by their groups. */
function nodesText(names: string[], { coverage }: DaemonSetForecast, naming: Naming): string {
  if (names.length <= MOST_LISTED) return list(names.map((name) => shortNodeName(naming, name)));
  const wanted = new Set(names);
  const groups = (coverage?.groups ?? []).filter(({ nodes }) => nodes.some((node) => wanted.has(node)));
  const where = groups.length > MOST_LISTED ? `${groups.length} groups` : list(groups.map(({ name }) => name));
  return `${names.length} nodes of ${where}`;
}

function outcomeLine({ outcome, seconds, problems, nodes }: DaemonSetForecast, { settled }: Forecast): string {
  const time = duration(seconds);
  if (outcome === 'refused') return 'It is refused.';
  if (outcome === 'unchanged') return 'It is unchanged.';
  if (outcome === 'waits') return 'The rollout waits: with OnDelete, an old Pod stays until you delete it.';
  if (outcome === 'stalls') return `The rollout stalls${seconds >= 1 ? ` after about ${time}` : ''}.`;
  if (nodes.length === 0) return 'No Pod is touched.';
  if (!settled) return `The rollout is still under way after ${time}, which is as far as the lab looked.`;
  return `The rollout completes in about ${time}${problems.length > 0 ? ', but its Pods fail afterwards' : ''}.`;
}

/** Whether the outcome's line says more than the summary of a file with one DaemonSet does. */
function addsToSummary({ outcome, seconds, problems }: DaemonSetForecast, { settled }: Forecast): boolean {
  if (outcome === 'stalls') return seconds >= 1;
  return outcome === 'waits' || (outcome === 'completes' && (!settled || problems.length > 0));
}

function problemLines(problem: Problem, naming: Naming, isInSummary: boolean): string[] {
  const chance = isByChance(problem) ? [`Kubernetes picks where by chance, among ${problem.nodes.length} nodes.`] : [];
  if (isInSummary) return chance;
  if (problem.count === 0) return [sentence(problem.reason)];
  return [[`Apply would ${harmTo(problem, naming)}: ${problem.reason}.`, ...chance].join(' ')];
}

function nodeLines(daemonSet: DaemonSetForecast, naming: Naming): string[] {
  return Object.entries(VERBS).flatMap(([wanted, verb]) =>
    byCause<NodeChange>(daemonSet.nodes.filter(({ action }) => action === wanted)).map(({ reason, items }) => {
      const names = items.map(({ node }) => node);
      return `${verb} (${reason}): ${nodesText(names, daemonSet, naming)}.`;
    }),
  );
}

function daemonSetLines(daemonSet: DaemonSetForecast, forecast: Forecast, naming: Naming): string[] {
  const { outcome, status, pods, problems, secondsWithoutReadyPod: gap } = daemonSet;
  const isSummarised = forecast.daemonSets.length === 1 && forecast.refusal === undefined;
  const lines = [
    ...(!isSummarised || addsToSummary(daemonSet, forecast) ? [outcomeLine(daemonSet, forecast)] : []),
    ...problems.flatMap((each) => problemLines(each, naming, isSummarised && each === worstOf(daemonSet))),
    ...nodeLines(daemonSet, naming),
  ];
  if (outcome === 'stalls' && daemonSet.nodes.some(({ action }) => action === 'outdate' || action === 'replace'))
    lines.push(
      'Kubernetes takes nodes in no fixed order, so a real rollout may update more or fewer before it stalls.',
    );
  if (gap > 0) lines.push(`A node goes without a ready Pod for up to ${duration(gap)} while its Pod is replaced.`);
  else if (pods.replaced > 0 && problems.length === 0) lines.push('No node that has a ready Pod is left without one.');
  if (status && outcome !== 'refused') {
    const { desiredNumberScheduled, numberReady, updatedNumberScheduled = 0 } = status;
    const counts = `desired ${desiredNumberScheduled}, ready ${numberReady}, up-to-date ${updatedNumberScheduled}`;
    lines.push(`After ${duration(forecast.horizonSeconds)}: ${counts}.`);
  }
  return lines;
}

function coverageSection(daemonSet: DaemonSetForecast): PreviewSection[] {
  const { name, outcome, coverage } = daemonSet;
  if (!coverage || outcome === 'refused' || nodeCount(coverage) <= MOST_UNGROUPED) return [];
  const heading = `This version of ${name} would be ready on ${readyCount(coverage)} of ${nodeCount(coverage)} nodes`;
  return [{ heading, items: coverage.groups.map(groupLine), groupsOf: keyOfForecast(daemonSet) }];
}

function workloadLine(workload: WorkloadEffect): string {
  const { podsDeleted, pods, ready, readyIfLeftAlone } = workload;
  const deleted = podsDeleted > 0 ? `${plural(podsDeleted, 'Pod')} deleted, then ` : '';
  return `${workloadKey(workload)}: ${deleted}${ready} of ${plural(pods, 'Pod')} ready (${readyIfLeftAlone} without Apply).`;
}

export function sectionsOf(forecast: Forecast, naming: Naming): PreviewSection[] {
  const { daemonSets, objects, workloads, warnings, unknowns } = forecast;
  const accepted = objects.some(({ result }) => result !== 'refused');
  const hasOthers = accepted && objects.some(({ kind }) => kind !== 'DaemonSet');
  return [
    ...(accepted ? daemonSets : []).flatMap((each) => [
      ...coverageSection(each),
      { heading: `DaemonSet ${keyOfForecast(each)}`, items: daemonSetLines(each, forecast, naming) },
    ]),
    { heading: 'Other workloads', items: workloads.map(workloadLine) },
    keptSection(daemonSets.flatMap(({ surviving }) => surviving)),
    { heading: 'Objects', items: hasOthers ? objects.map((each) => `${workloadKey(each)}: ${each.result}`) : [] },
    { heading: 'Warnings', items: warnings },
    { heading: 'What the lab cannot know', items: unknowns },
  ].filter(({ items }) => items.length > 0);
}
