// Where a rollout goes wrong. The lab takes nodes by name, but Kubernetes in no fixed order, so a node is named only
// if no other could have taken its place.

import { rolloutLimits } from '../cluster/controllers/daemonset/plan';
import { MANAGER } from '../cluster/controllers/writes';
import type { DaemonSet } from '../cluster/types';
import { inGeneral } from '../view/groups';
import type { Headless } from '../workstation/headless';
import { runUntilQuiet } from './horizon';
import { nodeResults, type NodeResult } from './node-results';
import type { Observer } from './observer';
import type { Problem } from './types';

/** Enough for a probe to fail three times. */
const QUIET = 45_000;

/** Lets the rollout go on to every node at once, which spoils the copy for any other use. */
export function reachEveryNode({ cluster }: Headless, daemonSet: DaemonSet): DaemonSet {
  const { namespace, name } = daemonSet.metadata;
  const rollingUpdate = { [rolloutLimits(daemonSet, 1).maxSurge > 0 ? 'maxSurge' : 'maxUnavailable']: '100%' };
  const patch = { spec: { updateStrategy: { rollingUpdate } } };
  return cluster.api.patch('DaemonSet', namespace, name, 'merge', patch, MANAGER).object;
}

async function resultsIfReached(lab: Headless, observer: Observer, daemonSet: DaemonSet): Promise<NodeResult[]> {
  const unlimited = reachEveryNode(lab, daemonSet);
  await runUntilQuiet(lab, observer, () => QUIET);
  return nodeResults(observer, unlimited);
}

/** A crash loop reads differently from moment to moment. */
const kindOf = (problem: string): string =>
  /keeps (exiting|failing)|out of memory|probe/.test(problem) ? 'fails' : inGeneral(problem);

export async function problemsOf(
  lab: Headless,
  observer: Observer,
  daemonSet: DaemonSet,
  results: NodeResult[],
): Promise<Problem[]> {
  // A node whose Pod was not ready, or that had none, is served at once. The others wait for their turn.
  const tookTurn = ({ hadReadyPod, action }: NodeResult): boolean => hadReadyPod && action !== undefined;
  const waitingTurn = results.filter(({ action, problem }) => action === 'outdate' && !problem);
  const waiting = new Set(waitingTurn.map(({ node }) => node));
  const rolls = daemonSet.spec.updateStrategy?.type !== 'OnDelete';
  const stalled = rolls && waiting.size > 0 ? results.filter((each) => each.problem && tookTurn(each)) : [];
  // Admission does not look at the node. Its refusals also keep the controller from going on, whatever the limits.
  const isRefused = stalled.some(({ refused }) => refused);
  const later =
    stalled.length > 0 && !isRefused
      ? (await resultsIfReached(lab, observer, daemonSet)).filter(({ node }) => waiting.has(node))
      : [];

  const groups = new Map<string, NodeResult[]>();
  for (const result of results) {
    if (!result.problem) continue;
    const key = `${tookTurn(result)} ${kindOf(result.problem)}`;
    groups.set(key, [...(groups.get(key) ?? []), result]);
  }
  return [...groups.values()].map((group) => {
    const first = group[0] as NodeResult;
    const reason = first.problem ?? '';
    const alike = first.refused
      ? waitingTurn
      : later.filter(({ problem }) => problem && kindOf(problem) === kindOf(reason));
    const inTurn = stalled.includes(first) ? alike : [];
    // Which Pods get what is left of a quota is a race.
    const inRace = results.filter(({ action }) => action === 'add' && reason.startsWith('refused by the quota'));
    const equals = new Set([...group, ...inTurn, ...inRace].map(({ node }) => node));
    return {
      reason: equals.size > 1 ? inGeneral(reason) : reason,
      count: group.length,
      nodes: results.map(({ node }) => node).filter((node) => equals.has(node)),
      lose: group.filter(({ loses }) => loses).length,
    };
  });
}
