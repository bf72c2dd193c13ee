import { byText } from '../../base/json';
import { matchesSelector } from '../api/selectors';
import type { ApiReader } from '../api/types';
import { isDeleting, isPodTerminal, podCondition } from '../pods';
import type { Node, Pod } from '../types';
import { filterFor } from './fit';
import { summarize } from './messages';
import { priorityOf, viewFor, type Candidate } from './view';

export const PREEMPTED = 'PreemptionByScheduler';

export interface Preemption {
  node: string;
  victims: Pod[];
}

/** Says why not, or where to make room. `keepsNomination` is for a Pod whose victims are still on their way out. */
export type PreemptionOutcome = Preemption | { refusal: string; keepsNomination?: true };

/** `nodes` are those where removing Pods might help. */
export function planPreemption(
  api: ApiReader,
  pod: Candidate,
  nodes: Node[],
  farReaching: Pod[],
  gone: readonly Pod[] = [],
): PreemptionOutcome {
  if (pod.spec.preemptionPolicy === 'Never') return { refusal: 'not eligible due to preemptionPolicy=Never.' };
  const lowerOn = ({ metadata }: Node): Pod[] =>
    api.podsOn(metadata.name).filter((other) => !isPodTerminal(other) && priorityOf(other) < priorityOf(pod));
  const nominated = nodes.find((node) => node.metadata.name === pod.status?.nominatedNodeName);
  if (
    nominated &&
    lowerOn(nominated).some(
      (other) => isDeleting(other) && podCondition(other, 'DisruptionTarget')?.reason === PREEMPTED,
    )
  )
    return { refusal: 'not eligible due to a terminating pod on the nominated node.', keepsNomination: true };

  const options: Preemption[] = [];
  const reasons: string[][] = [];
  for (const node of nodes) {
    const without = (victims: Pod[]): string[] | undefined =>
      filterFor(viewFor(api, pod, farReaching, [...gone, ...victims]), pod)(node)?.reasons;
    let victims = lowerOn(node).sort(
      (a, b) => Number(isGuarded(api, b)) - Number(isGuarded(api, a)) || byImportance(a, b),
    );
    const obstacle = victims.length > 0 ? without(victims) : ['No preemption victims found for incoming pod'];
    if (obstacle) {
      reasons.push(obstacle);
      continue;
    }
    // Spare as many as possible, the most important first.
    for (const spared of victims) {
      const others = victims.filter((victim) => victim !== spared);
      if (!without(others)) victims = others;
    }
    options.push({ node: node.metadata.name, victims });
  }
  const [best] = options.sort((a, b) => compareHarm(harm(api, a), harm(api, b)));
  return best ?? { refusal: summarize(api.list('Node').length, reasons, 'Preemption is not helpful for scheduling') };
}

function byImportance(a: Pod, b: Pod): number {
  return priorityOf(b) - priorityOf(a) || byText(a.status.startTime ?? '', b.status.startTime ?? '');
}

/** A budget with nothing to spare covers it. The scheduler avoids such victims, but takes them if it must. */
function isGuarded(api: ApiReader, pod: Pod): boolean {
  return api
    .list('PodDisruptionBudget', { namespace: pod.metadata.namespace })
    .some(
      ({ spec, status }) =>
        status.disruptionsAllowed <= 0 && !!spec.selector && matchesSelector(spec.selector, pod.metadata.labels),
    );
}

/** In order of weight: budgets broken, the highest priority lost, the number of victims, and their priorities' sum. */
function harm(api: ApiReader, { victims }: Preemption): number[] {
  const priorities = victims.map(priorityOf);
  const guarded = victims.filter((victim) => isGuarded(api, victim));
  return [guarded.length, Math.max(...priorities), victims.length, priorities.reduce((sum, each) => sum + each, 0)];
}

function compareHarm(a: number[], b: number[]): number {
  return a.map((value, index) => value - (b[index] ?? 0)).find(Boolean) ?? 0;
}
