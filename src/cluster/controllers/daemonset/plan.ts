import { isDeleting, isPodReady, isPodTerminal } from '../../pods';
import type { DaemonSet, Pod } from '../../types';
import { MOST_REJECTED_PODS, wasRejected } from '../rejected-pods';
import { resolveCount } from '../templates';
import type { NodeState, DaemonPod } from './node-states';

/** What a sync is going to do, each with its reason. */
export interface Plan {
  create: { node: string; why: string }[];
  delete: { node: string; pod: Pod; why: string }[];
}

/** How many nodes a rolling update may disturb at once. Percentages round up. */
export function rolloutLimits({ spec }: DaemonSet, desired: number): { maxUnavailable: number; maxSurge: number } {
  const settings = spec.updateStrategy?.type === 'RollingUpdate' ? spec.updateStrategy.rollingUpdate : undefined;
  const maxSurge = resolveCount(settings?.maxSurge, desired, Math.ceil);
  const maxUnavailable = resolveCount(settings?.maxUnavailable, desired, Math.ceil);
  return { maxSurge, maxUnavailable: desired > 0 && maxSurge + maxUnavailable === 0 ? 1 : maxUnavailable };
}

/** Gives each eligible node one Pod and the others none. `mayDelete` decides on a Pod that has ended. */
export function planPlacement(
  daemonSet: DaemonSet,
  states: readonly NodeState[],
  now: number,
  mayDelete: (pod: Pod, node: string) => boolean,
): Plan {
  const plan: Plan = { create: [], delete: [] };
  const surges = rolloutLimits(daemonSet, 1).maxSurge > 0;
  for (const state of states) {
    if (state.satisfied) continue;
    const { node } = state;
    const drop = ({ pod }: DaemonPod, why: string): void => void plan.delete.push({ node, pod, why });
    const live = state.pods.filter(({ pod }) => !isDeleting(pod));
    if (!state.shouldStay) {
      // Bound Pods of a deleted node are left to the Pod garbage collector.
      for (const each of live)
        if (state.exists || !each.pod.spec.nodeName) drop(each, `the node is not eligible: ${state.whyNot}`);
      continue;
    }

    for (const each of live)
      if (isPodTerminal(each.pod) && mayDelete(each.pod, node))
        drop(
          each,
          `it has ${each.pod.status.phase === 'Failed' ? 'failed' : 'finished'}, and a daemon must keep running`,
        );
    const running = live.filter(({ pod }) => !isPodTerminal(pod));
    const rejected = state.newPods.filter(({ pod }) => wasRejected(pod)).length;
    // Without surge, the replacement waits until the Pod that is leaving has stopped.
    if (state.shouldRun && (surges ? running : state.pods).length === 0 && rejected < MOST_REJECTED_PODS)
      plan.create.push({ node, why: `the node is eligible and has no Pod of ${daemonSet.metadata.name}` });

    const newPod = running.find(({ current }) => current);
    const oldPod = running.find(({ current }) => !current);
    for (const each of running)
      if (surges ? each !== newPod && each !== oldPod : each !== running[0])
        drop(each, 'the node already has an older Pod');
    if (!surges || !newPod || !oldPod) continue;
    if (!isPodReady(oldPod.pod)) drop(oldPod, 'its template is old, it is not Ready, and its replacement exists');
    else if (newPod.availableAt <= now) drop(oldPod, `its replacement ${newPod.pod.metadata.name} is available`);
  }
  return plan;
}

/** The next step of a rolling update. Kubernetes takes nodes in no particular order; here it is by name. */
export function planRollout(daemonSet: DaemonSet, states: readonly NodeState[], now: number): Plan {
  if (daemonSet.spec.updateStrategy?.type !== 'RollingUpdate' || !states.some((state) => state.oldPods.length > 0))
    return { create: [], delete: [] };
  const desired = states.reduce((sum, state) => sum + Number(state.shouldRun), 0);
  const { maxSurge, maxUnavailable } = rolloutLimits(daemonSet, desired);
  return maxSurge > 0 ? planSurge(states, now, maxSurge, desired) : planReplacement(states, now, maxUnavailable);
}

/** Deletes old Pods, and leaves it to the next sync to fill the gaps. */
function planReplacement(states: readonly NodeState[], now: number, maxUnavailable: number): Plan {
  const plan: Plan = { create: [], delete: [] };
  const candidates: { node: string; pod: Pod }[] = [];
  let unavailable = 0;
  for (const { node, shouldRun, pods, newPods, oldPods } of states) {
    if (!shouldRun && pods.length === 0) continue;
    const only = newPods.length + oldPods.length === 1 ? (newPods[0] ?? oldPods[0]) : undefined;
    const available = only !== undefined && only.availableAt <= now;
    if (!available) unavailable++;
    if (!only || only.current) continue;
    if (!available) plan.delete.push({ node, pod: only.pod, why: 'its template is old, and it is unavailable anyway' });
    else if (candidates.length < maxUnavailable) candidates.push({ node, pod: only.pod });
  }
  for (const candidate of candidates) {
    if (unavailable >= maxUnavailable) break;
    plan.delete.push({
      ...candidate,
      why: `its template is old, and ${unavailable++} of ${maxUnavailable} allowed are unavailable`,
    });
  }
  return plan;
}

/** Starts new Pods beside old ones, and leaves it to a later sync to delete the old. */
function planSurge(states: readonly NodeState[], now: number, maxSurge: number, desired: number): Plan {
  const plan: Plan = { create: [], delete: [] };
  const candidates: string[] = [];
  const misplaced: Plan['delete'] = [];
  let surging = 0;
  let available = 0;
  for (const { node, shouldRun, whyNot, newPods, oldPods } of states) {
    const oldPod = oldPods[0];
    if (newPods.length > 1 || oldPods.length > 1 || (oldPod && newPods[0])) surging++;
    if (((oldPod ?? newPods[0])?.availableAt ?? Infinity) <= now) available++;
    if (!oldPod || oldPods.length + newPods.length > 1) continue;
    if (!shouldRun) {
      const why = `its template is old, and the node is not eligible: ${whyNot}`;
      (oldPod.availableAt <= now ? misplaced : plan.delete).push({ node, pod: oldPod.pod, why });
    } else if (oldPod.availableAt > now)
      plan.create.push({ node, why: 'the Pod there is old, and unavailable anyway' });
    else if (candidates.length < maxSurge) candidates.push(node);
  }
  // A surge must not lower availability, so a Pod on a node that is no longer eligible is deleted only once enough
  // others are available.
  plan.delete.push(...misplaced.slice(0, Math.max(0, available - desired)));
  for (const node of candidates) {
    if (surging >= maxSurge) break;
    plan.create.push({ node, why: `the Pod there is old, and ${surging++} of ${maxSurge} allowed are surging` });
  }
  return plan;
}
