// The forecast in full, for the terminal and for Details.

import type { PreviewSection } from '../protocol/diagram';
import { sentence } from '../view/findings';
import { keptSection } from '../view/unchanged';
import type { DaemonSetForecast, Forecast, Problem, WorkloadEffect } from './types';
import { duration, harmTo, isByChance, keyOfForecast, list, plural, podPhrases } from './words';
import { workloadKey } from './workloads';

const MOST_LISTED = 5;

function namesOf(names: string[], namePrefix: string): string {
  const nodes = names.map((name) => name.slice(namePrefix.length));
  const more = nodes.length - MOST_LISTED;
  return list(more > 1 ? [...nodes.slice(0, MOST_LISTED), `${more} more`] : nodes);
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

function problemLine(problem: Problem, namePrefix: string): string {
  if (problem.count === 0) return sentence(problem.reason);
  const line = `Apply would ${harmTo(problem, namePrefix)}: ${problem.reason}.`;
  return isByChance(problem) ? `${line} Kubernetes picks by chance among ${problem.nodes.length} nodes.` : line;
}

function nodeLines({ nodes }: DaemonSetForecast, namePrefix: string): string[] {
  const verbs = { add: 'Added', replace: 'Replaced', remove: 'Removed', outdate: 'Kept old' };
  const groups = new Map<string, string[]>();
  for (const { node, action, reason } of nodes) {
    if (!Object.hasOwn(verbs, action)) continue;
    const label = `${verbs[action as keyof typeof verbs]} (${reason})`;
    groups.set(label, [...(groups.get(label) ?? []), node]);
  }
  return [...groups].map(([label, names]) => `${label}: ${namesOf(names, namePrefix)}.`);
}

function daemonSetLines(daemonSet: DaemonSetForecast, forecast: Forecast, namePrefix: string): string[] {
  const { outcome, status, pods, problems, secondsWithoutReadyPod: gap } = daemonSet;
  const phrases = podPhrases([daemonSet]);
  const lines = [outcomeLine(daemonSet, forecast), ...problems.map((each) => problemLine(each, namePrefix))];
  if (phrases.length > 0) lines.push(`In all, it would ${list(phrases)}.`, ...nodeLines(daemonSet, namePrefix));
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

function workloadLine(workload: WorkloadEffect): string {
  const { podsDeleted, pods, ready, readyIfLeftAlone } = workload;
  const deleted = podsDeleted > 0 ? `${plural(podsDeleted, 'Pod')} deleted, then ` : '';
  return `${workloadKey(workload)}: ${deleted}${ready} of ${plural(pods, 'Pod')} ready (${readyIfLeftAlone} without Apply).`;
}

export function sectionsOf(forecast: Forecast, namePrefix: string): PreviewSection[] {
  const { daemonSets, objects, workloads, warnings, unknowns } = forecast;
  const accepted = objects.some(({ result }) => result !== 'refused');
  const hasOthers = accepted && objects.some(({ kind }) => kind !== 'DaemonSet');
  return [
    ...(accepted ? daemonSets : []).map((each) => ({
      heading: `DaemonSet ${keyOfForecast(each)}`,
      items: daemonSetLines(each, forecast, namePrefix),
    })),
    { heading: 'Other workloads', items: workloads.map(workloadLine) },
    keptSection(daemonSets.flatMap(({ surviving }) => surviving)),
    { heading: 'Objects', items: hasOthers ? objects.map((each) => `${workloadKey(each)}: ${each.result}`) : [] },
    { heading: 'Warnings', items: warnings },
    { heading: 'What the lab cannot know', items: unknowns },
  ].filter(({ items }) => items.length > 0);
}
