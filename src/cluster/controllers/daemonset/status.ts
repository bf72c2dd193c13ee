import type { DaemonSet } from '../../types';
import { omitZero } from '../writes';
import type { NodeState } from './node-states';

/** The counts are of nodes, not Pods: of a node's Pods, only the oldest scheduled one is looked at. */
export function statusOf(daemonSet: DaemonSet, states: readonly NodeState[], now: number): DaemonSet['status'] {
  let [desired, scheduled, misscheduled, ready, available, updated] = [0, 0, 0, 0, 0, 0];
  for (const { exists, shouldRun, pods } of states) {
    const first = pods[0];
    if (shouldRun) desired++;
    if (!first || !exists) continue;
    if (!shouldRun) {
      misscheduled++;
      continue;
    }
    scheduled++;
    if (first.availableAt < Infinity) ready++;
    if (first.availableAt <= now) available++;
    if (first.current) updated++;
  }
  return {
    ...daemonSet.status,
    currentNumberScheduled: scheduled,
    desiredNumberScheduled: desired,
    numberAvailable: omitZero(available),
    numberMisscheduled: misscheduled,
    numberReady: ready,
    numberUnavailable: omitZero(desired - available),
    observedGeneration: daemonSet.metadata.generation,
    updatedNumberScheduled: omitZero(updated),
  };
}
