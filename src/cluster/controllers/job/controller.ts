import type { StatusError, WatchEvent } from '../../api/types';
import type { Component, Context } from '../../component';
import { isJobFinished, isManagedElsewhere } from '../../jobs';
import { isDeleting, isPodActive } from '../../pods';
import { TIMING } from '../../timing';
import { controllerOf, isKind, keyOf, splitKey, type Job, type KubeObject, type Pod } from '../../types';
import { claim, concernedOwners } from '../ownership';
import { createPod, deletePod, podFromTemplate, slowStart, wouldAdmit, type NewPod } from '../pod-control';
import { DelayingQueue } from '../queue';
import { backoffLeft, JOB_BACKOFFS, withEndedPods } from './backoff';
import { deadlineOf, failureOf, outcomeInStatus, SUCCESS } from './outcome';
import { planPods } from './plan';
import { countEnded, writeStatus, type Counts } from './status';
import { hasFailed, isTracked, track, untrack } from './tracking';

/** Runs Pods until enough of them have succeeded, or too many have failed. */
export class JobController implements Component {
  readonly memory = [JOB_BACKOFFS];
  readonly handlers: Component['handlers'];
  private readonly queue: DelayingQueue;

  constructor(private readonly context: Context) {
    const retry = { base: TIMING.jobRetryBase, limit: TIMING.jobRetryLimit };
    this.queue = new DelayingQueue(context, 'job', (key) => this.sync(key), {
      retry,
      delayIsUnderWay: false,
      wouldSucceed(key) {
        const owner = context.api.get('Job', ...splitKey(key));
        return !!owner && wouldAdmit(context.api, podFromTemplate(owner, owner.spec.template));
      },
    });
    this.handlers = { ...this.queue.handlers, 'job-batch': { run: (key) => this.queue.add(key), underWay: true } };
  }

  observe(event: WatchEvent): void {
    const { object, old } = event;
    if (isKind(object, 'Pod')) for (const job of concernedOwners(this.context.api, 'Job', event)) this.addToBatch(job);
    else if (isKind(object, 'Job')) {
      if (old?.metadata.generation === object.metadata.generation) this.addToBatch(object);
      else this.queue.add(keyOf(object));
    }
  }

  private addToBatch(job: KubeObject): void {
    this.context.timers.enqueue('job-batch', keyOf(job), TIMING.jobBatchPeriod);
  }

  private sync(key: string): void {
    const { api, world } = this.context;
    const backoffs = world.table(JOB_BACKOFFS);
    const job = api.get('Job', ...splitKey(key));
    if (!job || isJobFinished(job) || isManagedElsewhere(job)) {
      backoffs.delete(key);
      return this.queue.cancelLater(key);
    }

    const pods = this.claimPods(job);
    const ended = pods.filter((pod) => isTracked(pod) && (pod.status.phase === 'Succeeded' || hasFailed(job, pod)));
    // A Job that has not started may have taken the name of one that was backing off.
    const backoff = withEndedPods(job.status.startTime ? backoffs.get(key) : undefined, ended);
    if (backoff) backoffs.set(key, backoff);
    else backoffs.delete(key);

    const counts = countEnded(job, ended);
    let outcome = outcomeInStatus(job) ?? failureOf(job, pods, counts.failed, world.now);
    let refusal: StatusError | undefined;
    if (outcome)
      for (const pod of pods.filter(isPodActive))
        deletePod(this.context, job, pod, `${job.metadata.name} has ended (${outcome.reason})`);
    else if (!isDeleting(job)) refusal = this.managePods(job, pods, counts, backoffLeft(backoff, world.now));

    const remaining = api.ownedBy(job.metadata.uid).filter((object) => isKind(object, 'Pod'));
    if (counts.succeeded >= (job.spec.completions ?? 1) && !remaining.some(isPodActive)) outcome ??= SUCCESS;
    // A Job that is over waits for none of its Pods: those that have not succeeded count as failed.
    const counted = outcome || isDeleting(job) ? pods.filter(isTracked) : ended;
    const updated = writeStatus(this.context, job, remaining, counted, outcome);
    if (!outcome && deadlineOf(updated) < Infinity) this.queue.addAfter(key, deadlineOf(updated) - world.now);
    if (refusal) throw refusal;
  }

  /** An adopted Pod is tracked like one that the Job created. */
  private claimPods(job: Job): Pod[] {
    const { api } = this.context;
    const candidates = api.list('Pod', { namespace: job.metadata.namespace });
    const orphans = new Set(candidates.filter((pod) => !controllerOf(pod)).map(({ metadata }) => metadata.uid));
    return claim(this.context, job, candidates).map((pod) => (orphans.has(pod.metadata.uid) ? track(api, pod) : pod));
  }

  private managePods(job: Job, pods: Pod[], counts: Counts, backoff: number): StatusError | undefined {
    const { context } = this;
    const plan = planPods(job, pods, counts.succeeded, counts.completed);
    for (const pod of plan.delete) {
      // Without its finalizer, the Pod will not be counted as a failure.
      untrack(context.api, pod);
      deletePod(context, job, pod, plan.why);
    }
    if (plan.create.length > 0 && backoff > 0) {
      this.queue.addAfter(keyOf(job), Math.max(backoff, TIMING.jobBatchPeriod));
      return undefined;
    }
    return slowStart(plan.create.length, (index) => createPod(context, job, plan.create[index] as NewPod, plan.why));
  }
}
