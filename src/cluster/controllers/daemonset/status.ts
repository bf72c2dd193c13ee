import type { DaemonSet } from '../../types';
import { omitZero } from '../writes';
import type { Slot } from './survey';

/** The counts are of nodes, not Pods: each node is represented by its most senior Pod. */
export function statusOf(daemonSet: DaemonSet, slots: readonly Slot[], now: number): DaemonSet['status'] {
  let [desired, scheduled, misscheduled, ready, available, updated] = [0, 0, 0, 0, 0, 0];
  for (const { exists, shouldRun, pods } of slots) {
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
