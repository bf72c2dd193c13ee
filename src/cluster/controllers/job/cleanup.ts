import type { WatchEvent } from '../../api/types';
import type { Component, Context } from '../../component';
import { isJobFinished, jobCondition } from '../../jobs';
import { isDeleting } from '../../pods';
import { controllerOf, isKind, keyOf, splitKey, type Pod } from '../../types';
import { DelayingQueue, WorkQueue } from '../queue';
import { isTracked, untrack } from './tracking';

/** Removes the tracking finalizer from Pods that no Job is going to count, so that they can be deleted. */
export class JobOrphanController implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: WorkQueue;

  constructor(private readonly context: Context) {
    this.queue = new WorkQueue(context, 'job-orphan', (key) => this.sync(key));
    this.handlers = this.queue.handlers;
  }

  observe({ type, object }: WatchEvent): void {
    if (isKind(object, 'Pod')) {
      if (this.isForgotten(object)) this.queue.add(keyOf(object));
    } else if (isKind(object, 'Job') && (type === 'DELETED' || isJobFinished(object)))
      for (const pod of this.context.api.ownedBy(object.metadata.uid))
        if (isKind(pod, 'Pod') && isTracked(pod)) this.queue.add(keyOf(pod));
  }

  private isForgotten(pod: Pod): boolean {
    if (!isTracked(pod)) return false;
    const reference = controllerOf(pod);
    if (reference && reference.kind !== 'Job') return false;
    const job = reference && this.context.api.byUid(reference.uid);
    return !job || (isKind(job, 'Job') && isJobFinished(job));
  }

  private sync(key: string): void {
    const pod = this.context.api.get('Pod', ...splitKey(key));
    if (pod && this.isForgotten(pod)) untrack(this.context.api, pod);
  }
}

/** Deletes a finished Job, and so its Pods, once its `ttlSecondsAfterFinished` have passed. */
export class JobTtlController implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: DelayingQueue;

  constructor(private readonly context: Context) {
    this.queue = new DelayingQueue(context, 'job-ttl', (key) => this.sync(key), { delayIsUnderWay: false });
    this.handlers = this.queue.handlers;
  }

  observe({ object }: WatchEvent): void {
    if (isKind(object, 'Job') && isJobFinished(object)) this.queue.add(keyOf(object));
  }

  private sync(key: string): void {
    const { api, journal, world } = this.context;
    this.queue.cancelLater(key);
    const job = api.get('Job', ...splitKey(key));
    if (!job || isDeleting(job) || job.spec.ttlSecondsAfterFinished === undefined) return;
    const finishedAt = (jobCondition(job, 'Complete') ?? jobCondition(job, 'Failed'))?.lastTransitionTime;
    if (!finishedAt) return;
    const wait = Date.parse(finishedAt) + job.spec.ttlSecondsAfterFinished * 1000 - world.now;
    if (wait > 0) return this.queue.addAfter(key, wait);
    const { name, namespace } = job.metadata;
    api.delete('Job', namespace, name, { propagationPolicy: 'Foreground' });
    journal.write({
      actor: 'TTL controller',
      text: `deleted Job ${name}: its ttlSecondsAfterFinished have passed`,
      namespace,
    });
  }
}
