import { isDeleting, isPodReady, isPodTerminal } from '../../pods';
import type { DaemonSet, Pod } from '../../types';
import { resolveCount } from '../templates';
import type { Slot, SlotPod } from './survey';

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
  slots: readonly Slot[],
  now: number,
  mayDelete: (pod: Pod, node: string) => boolean,
): Plan {
  const plan: Plan = { create: [], delete: [] };
  const surges = rolloutLimits(daemonSet, 1).maxSurge > 0;
  for (const slot of slots) {
    if (slot.tidy) continue;
    const { node } = slot;
    const drop = ({ pod }: SlotPod, why: string): void => void plan.delete.push({ node, pod, why });
    const live = slot.pods.filter(({ pod }) => !isDeleting(pod));
    if (!slot.shouldStay) {
      // Bound Pods of a deleted node are left to the Pod garbage collector.
      for (const each of live)
        if (slot.exists || !each.pod.spec.nodeName) drop(each, `the node is not eligible: ${slot.whyNot}`);
      continue;
    }

    for (const each of live)
      if (isPodTerminal(each.pod) && mayDelete(each.pod, node))
        drop(
          each,
          `it has ${each.pod.status.phase === 'Failed' ? 'failed' : 'finished'}, and a daemon must keep running`,
        );
    const running = live.filter(({ pod }) => !isPodTerminal(pod));
    // Without surge, the replacement waits until the Pod that is leaving has stopped.
    if (slot.shouldRun && (surges ? running : slot.pods).length === 0)
      plan.create.push({ node, why: `the node is eligible and has no Pod of ${daemonSet.metadata.name}` });

    const fresh = running.find(({ current }) => current);
    const stale = running.find(({ current }) => !current);
    for (const each of running)
      if (surges ? each !== fresh && each !== stale : each !== running[0])
        drop(each, 'the node already has an older Pod');
    if (!surges || !fresh || !stale) continue;
    if (!isPodReady(stale.pod)) drop(stale, 'its template is old, it is not Ready, and its replacement exists');
    else if (fresh.availableAt <= now) drop(stale, `its replacement ${fresh.pod.metadata.name} is available`);
  }
  return plan;
}

/** The next step of a rolling update. Kubernetes takes nodes in no particular order; here it is by name. */
export function planRollout(daemonSet: DaemonSet, slots: readonly Slot[], now: number): Plan {
  if (daemonSet.spec.updateStrategy?.type !== 'RollingUpdate' || !slots.some((slot) => slot.stale.length > 0))
    return { create: [], delete: [] };
  const desired = slots.reduce((sum, slot) => sum + Number(slot.shouldRun), 0);
  const { maxSurge, maxUnavailable } = rolloutLimits(daemonSet, desired);
  return maxSurge > 0 ? planSurge(slots, now, maxSurge, desired) : planReplacement(slots, now, maxUnavailable);
}

/** Deletes old Pods, and leaves it to the next sync to fill the gaps. */
function planReplacement(slots: readonly Slot[], now: number, maxUnavailable: number): Plan {
  const plan: Plan = { create: [], delete: [] };
  const candidates: { node: string; pod: Pod }[] = [];
  let unavailable = 0;
  for (const { node, shouldRun, pods, fresh, stale } of slots) {
    if (!shouldRun && pods.length === 0) continue;
    const only = fresh.length + stale.length === 1 ? (fresh[0] ?? stale[0]) : undefined;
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
function planSurge(slots: readonly Slot[], now: number, maxSurge: number, desired: number): Plan {
  const plan: Plan = { create: [], delete: [] };
  const candidates: string[] = [];
  const misplaced: Plan['delete'] = [];
  let surging = 0;
  let available = 0;
  for (const { node, shouldRun, whyNot, fresh, stale } of slots) {
    const old = stale[0];
    if (fresh.length > 1 || stale.length > 1 || (old && fresh[0])) surging++;
    if (((old ?? fresh[0])?.availableAt ?? Infinity) <= now) available++;
    if (!old || stale.length + fresh.length > 1) continue;
    if (!shouldRun) {
      const why = `its template is old, and the node is not eligible: ${whyNot}`;
      (old.availableAt <= now ? misplaced : plan.delete).push({ node, pod: old.pod, why });
    } else if (old.availableAt > now) plan.create.push({ node, why: 'the Pod there is old, and unavailable anyway' });
    else if (candidates.length < maxSurge) candidates.push(node);
  }
  // Surge promises full availability, so a Pod on a node that is no longer wanted goes only once it is spare.
  plan.delete.push(...misplaced.slice(0, Math.max(0, available - desired)));
  for (const node of candidates) {
    if (surging >= maxSurge) break;
    plan.create.push({ node, why: `the Pod there is old, and ${surging++} of ${maxSurge} allowed are surging` });
  }
  return plan;
}
