import type { Context } from '../../component';
import { isIndexed, jobCondition } from '../../jobs';
import { isDeleting, isPodActive, isPodReady, isPodTerminal } from '../../pods';
import { timestamp, type Job, type Pod } from '../../types';
import { sourceOf } from '../pod-control';
import { omitEmpty, omitZero, updateStatus } from '../writes';
import { indexOf, IndexSet } from './indexes';
import { withCondition, type Outcome } from './outcome';
import { untrack } from './tracking';

export interface Counts {
  succeeded: number;
  failed: number;
  /** Only for an Indexed Job, in which each index counts once. */
  completed?: IndexSet;
}

const hasSucceeded = ({ status }: Pod): boolean => status.phase === 'Succeeded';

/** The Job's counts with `ended` added. Each of those Pods that has not succeeded is a failure. */
export function countEnded(job: Job, ended: Pod[]): Counts {
  const { spec, status } = job;
  const successes = ended.filter(hasSucceeded);
  const failed = (status.failed ?? 0) + ended.length - successes.length;
  if (!isIndexed(job)) return { succeeded: (status.succeeded ?? 0) + successes.length, failed };
  const completed = new IndexSet(status.completedIndexes ?? '', spec.completions ?? 0).with(
    successes.map((pod) => indexOf(job, pod)),
  );
  return { succeeded: completed.size, failed, completed };
}

/** Follows `spec.suspend`. Resuming sets a new start time, from which the deadline counts again. */
function withSuspension({ events, world }: Context, job: Job, status: Job['status']): Job['status'] {
  const { suspend = false } = job.spec;
  if (suspend === (jobCondition(job, 'Suspended') !== undefined)) return status;
  const word = suspend ? 'Suspended' : 'Resumed';
  const message = `Job ${word.toLowerCase()}`;
  events.record(job, 'Normal', word, message, sourceOf(job));
  const condition = { type: 'Suspended', status: suspend ? 'True' : 'False', reason: `Job${word}`, message };
  return withCondition(suspend ? status : { ...status, startTime: timestamp(world.now) }, condition, world.now);
}

/** Adds the condition that makes an outcome final, with its event. */
function finished(
  { events, journal, world }: Context,
  job: Job,
  status: Job['status'],
  outcome: Outcome,
): Job['status'] {
  const { reason, message } = outcome;
  const { name, namespace } = job.metadata;
  const complete = outcome.type === 'SuccessCriteriaMet';
  if (complete) events.record(job, 'Normal', 'Completed', 'Job completed', sourceOf(job));
  else events.record(job, 'Warning', reason, message, sourceOf(job));
  const text = complete
    ? `marked ${name} complete: enough of its Pods have succeeded`
    : `marked ${name} failed: ${message}`;
  journal.write({ actor: 'Job controller', text, namespace });
  const condition = { type: complete ? 'Complete' : 'Failed', status: 'True', reason, message };
  return withCondition(complete ? { ...status, completionTime: timestamp(world.now) } : status, condition, world.now);
}

/**
 * Writes the status in Kubernetes' three steps, which `get -w` shows: it lists the Pods that have ended, removes their
 * finalizers, and then adds them to the counts.
 */
export function writeStatus(context: Context, job: Job, pods: Pod[], ended: Pod[], outcome: Outcome | undefined): Job {
  const { api, world } = context;
  const active = pods.filter(isPodActive);
  let status: Job['status'] = {
    ...job.status,
    active: omitZero(active.length),
    ready: active.filter(isPodReady).length,
    terminating: pods.filter((pod) => isDeleting(pod) && !isPodTerminal(pod)).length,
    uncountedTerminatedPods: {},
  };
  if (!job.spec.suspend) status.startTime ??= timestamp(world.now);
  if (outcome) status = withCondition(status, { ...outcome, status: 'True' }, world.now);
  else if (!isDeleting(job)) status = withSuspension(context, job, status);

  const uids = (list: Pod[]): string[] | undefined => omitEmpty(list.map(({ metadata }) => metadata.uid));
  const uncountedTerminatedPods = {
    succeeded: uids(ended.filter(hasSucceeded)),
    failed: uids(ended.filter((pod) => !hasSucceeded(pod))),
  };
  const listed = updateStatus(api, job, { ...status, uncountedTerminatedPods });
  for (const pod of ended) untrack(api, pod);

  const { succeeded, failed, completed } = countEnded(job, ended);
  status = {
    ...status,
    succeeded: omitZero(succeeded),
    failed: omitZero(failed),
    completedIndexes: completed?.toString() || undefined,
  };
  return updateStatus(api, listed, outcome && !status.terminating ? finished(context, job, status, outcome) : status);
}
