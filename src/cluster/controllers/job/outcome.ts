import { jobCondition } from '../../jobs';
import { isPodTerminal } from '../../pods';
import { timestamp, type batch, type Job, type Pod } from '../../types';

/** How a Job ends. It is announced by one condition at once, and made final by another once its Pods have stopped. */
export interface Outcome {
  type: 'SuccessCriteriaMet' | 'FailureTarget';
  reason: string;
  message: string;
}

export const SUCCESS: Outcome = {
  type: 'SuccessCriteriaMet',
  reason: 'CompletionsReached',
  message: 'Reached expected number of succeeded pods',
};

/** An outcome that an earlier sync announced. It stands, whatever has happened since. */
export function outcomeInStatus(job: Job): Outcome | undefined {
  for (const type of ['SuccessCriteriaMet', 'FailureTarget'] as const) {
    const condition = jobCondition(job, type);
    if (condition) return { type, reason: condition.reason ?? '', message: condition.message ?? '' };
  }
  return undefined;
}

/**
 * When `activeDeadlineSeconds` runs out. It does not while the Job is suspended. As in Kubernetes v1.34, a Job that is
 * resumed after that moment fails at once, since the deadline is checked before the start time is set anew.
 */
export function deadlineOf({ spec, status }: Job): number {
  if (spec.activeDeadlineSeconds === undefined || spec.suspend || !status.startTime) return Infinity;
  return Date.parse(status.startTime) + spec.activeDeadlineSeconds * 1000;
}

/** Under OnFailure the kubelet restarts containers and the Pod never fails, so restarts count against the limit. */
function hasRestartedTooOften({ spec }: Job, pods: Pod[]): boolean {
  if (spec.template.spec?.restartPolicy !== 'OnFailure') return false;
  const restarts = pods
    .filter((pod) => !isPodTerminal(pod))
    .flatMap(({ status }) => [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])])
    .reduce((sum, { restartCount }) => sum + restartCount, 0);
  return restarts >= Math.max(1, spec.backoffLimit ?? 0);
}

export function failureOf(job: Job, pods: Pod[], failed: number, now: number): Outcome | undefined {
  const type = 'FailureTarget';
  if (failed > (job.spec.backoffLimit ?? 0) || hasRestartedTooOften(job, pods))
    return { type, reason: 'BackoffLimitExceeded', message: 'Job has reached the specified backoff limit' };
  if (now >= deadlineOf(job))
    return { type, reason: 'DeadlineExceeded', message: 'Job was active longer than specified deadline' };
  return undefined;
}

/** The Job's status with a condition set. Its times move only if the condition changes. */
export function withCondition(status: Job['status'], condition: batch.JobCondition, now: number): Job['status'] {
  const { conditions = [] } = status;
  const old = conditions.find(({ type }) => type === condition.type);
  if (old?.status === condition.status) return status;
  const next = { ...condition, lastProbeTime: timestamp(now), lastTransitionTime: timestamp(now) };
  return {
    ...status,
    conditions: old ? conditions.map((each) => (each === old ? next : each)) : [...conditions, next],
  };
}
