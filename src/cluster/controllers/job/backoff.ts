import { z } from 'zod/mini';
import { anyNumberSchema } from '../../../base/schemas';
import { podCondition } from '../../pods';
import { defineTable } from '../../table-definition';
import { TIMING } from '../../timing';
import type { Pod } from '../../types';

/** How many of a Job's Pods have failed since one last succeeded, and when the latest of them did. */
const backoffSchema = z.object({ failures: z.int(), at: anyNumberSchema });
export type Backoff = z.infer<typeof backoffSchema>;

export const JOB_BACKOFFS = defineTable({ name: 'job-backoffs', row: backoffSchema });

/** When the Pod's last container exited, or else the best sign of when the Pod stopped working. */
function endOf(pod: Pod): number {
  const { metadata, status } = pod;
  const exits = (status.containerStatuses ?? []).map(({ state }) => Date.parse(state?.terminated?.finishedAt ?? ''));
  const ready = podCondition(pod, 'Ready');
  const signs = [
    Math.max(...exits),
    ready?.status === 'False' ? Date.parse(ready.lastTransitionTime ?? '') : NaN,
    Date.parse(metadata.deletionTimestamp ?? '') - (metadata.deletionGracePeriodSeconds ?? 0) * 1000,
  ];
  return signs.find(Number.isFinite) ?? Date.parse(metadata.creationTimestamp);
}

/** Takes in Pods that have newly ended. A success wipes out the failures before it. */
export function withEndedPods(backoff: Backoff | undefined, ended: Pod[]): Backoff | undefined {
  let next = backoff;
  for (const pod of ended.toSorted((a, b) => endOf(a) - endOf(b)))
    next = pod.status.phase === 'Succeeded' ? undefined : { failures: (next?.failures ?? 0) + 1, at: endOf(pod) };
  return next;
}

/** How long the Job must still wait before it may create a Pod. */
export function backoffLeft(backoff: Backoff | undefined, now: number): number {
  if (!backoff) return 0;
  const delay = Math.min(TIMING.jobBackoff * 2 ** (backoff.failures - 1), TIMING.jobBackoffLimit);
  return Math.max(0, backoff.at + delay - now);
}
