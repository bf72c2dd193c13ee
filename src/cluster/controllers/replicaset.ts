import { own } from '../../base/json';
import type { StatusError, WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { availableAt, isDeleting, isPodActive, isPodReady } from '../pods';
import { TIMING } from '../timing';
import { controllerOf, isKind, keyOf, splitKey, timestamp, type Pod, type ReplicaSet } from '../types';
import { claim, concernedOwners } from './ownership';
import { createPod, deletePod, inDeletionOrder, podFromTemplate, slowStart, wouldAdmit } from './pod-control';
import { DelayingQueue } from './queue';
import { MOST_REJECTED_PODS, wasRejected } from './rejected-pods';
import { omitEmpty, omitZero, updateStatus } from './writes';

/** Requests that the controller's client may make at once, before its rate limit sets in. */
const BURST = 30;

export class ReplicaSetController implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: DelayingQueue;

  constructor(private readonly context: Context) {
    this.queue = new DelayingQueue(context, 'replicaset', (key) => this.sync(key), {
      delayIsUnderWay: true,
      wouldSucceed(key) {
        const owner = context.api.get('ReplicaSet', ...splitKey(key));
        return !!owner && wouldAdmit(context.api, podFromTemplate(owner, owner.spec.template ?? {}));
      },
    });
    this.handlers = {
      ...this.queue.handlers,
      'replicaset-throttle': { run: (key) => this.queue.add(key), underWay: true },
      'replicaset-rejected': { run: (key) => this.queue.add(key), underWay: false },
    };
  }

  observe(event: WatchEvent): void {
    if (isKind(event.object, 'ReplicaSet')) this.wake(keyOf(event.object));
    else if (isKind(event.object, 'Pod'))
      for (const owner of concernedOwners(this.context.api, 'ReplicaSet', event)) this.wake(keyOf(owner));
  }

  /** A throttled ReplicaSet is woken when its wait is over. */
  private wake(key: string): void {
    if (!this.context.timers.get('replicaset-throttle', key)) this.queue.add(key);
  }

  private sync(key: string): void {
    const { api, timers, world } = this.context;
    const replicaSet = api.get('ReplicaSet', ...splitKey(key));
    if (!replicaSet || timers.get('replicaset-throttle', key)) return;
    const all = api.list('Pod', { namespace: replicaSet.metadata.namespace });
    const pods = claim(this.context, replicaSet, all.filter(isPodActive));
    const wanted = isDeleting(replicaSet) ? 0 : (replicaSet.spec.replicas ?? 1) - pods.length;
    const missing = wanted > 0 && this.pausesAfterRejections(replicaSet, all) ? 0 : wanted;
    const refusal = missing > 0 ? this.grow(replicaSet, pods.length, missing) : this.shrink(replicaSet, pods, -missing);
    if (!refusal && Math.abs(missing) > BURST) timers.set('replicaset-throttle', key, BURST * TIMING.controllerRequest);

    updateStatus(api, replicaSet, statusOf(replicaSet, pods, refusal, world.now));
    const waits = pods
      .map((pod) => availableAt(pod, replicaSet.spec.minReadySeconds) - world.now)
      .filter((wait) => wait > 0);
    if (Math.min(...waits) < Infinity) this.queue.addAfter(key, Math.min(...waits));
    if (refusal) throw refusal;
  }

  private pausesAfterRejections(replicaSet: ReplicaSet, pods: Pod[]): boolean {
    const { journal, timers, world } = this.context;
    const { name, namespace, uid } = replicaSet.metadata;
    const rejected = pods.filter((pod) => wasRejected(pod) && controllerOf(pod)?.uid === uid);
    const latest = Math.max(...rejected.map(({ metadata }) => Date.parse(metadata.creationTimestamp)));
    const left = latest + TIMING.rejectedPodsPause - world.now;
    if (rejected.length < MOST_REJECTED_PODS || left <= 0) return false;
    const text = `is pausing ${name}: ${rejected.length} of its Pods were rejected. Outside this lab, it would go on making more`;
    if (!timers.get('replicaset-rejected', keyOf(replicaSet)))
      journal.write({ actor: 'ReplicaSet controller', text, namespace });
    timers.enqueue('replicaset-rejected', keyOf(replicaSet), left);
    return true;
  }

  private grow(replicaSet: ReplicaSet, have: number, missing: number): StatusError | undefined {
    const pod = podFromTemplate(replicaSet, replicaSet.spec.template ?? {});
    return slowStart(Math.min(missing, BURST), (index) =>
      createPod(
        this.context,
        replicaSet,
        pod,
        `${replicaSet.metadata.name} has ${have + index} of ${have + missing} replicas`,
      ),
    );
  }

  private shrink(replicaSet: ReplicaSet, pods: Pod[], surplus: number): undefined {
    if (surplus === 0) return;
    const why = `${replicaSet.metadata.name} has ${pods.length} replicas and wants ${pods.length - surplus}`;
    for (const pod of inDeletionOrder(pods).slice(0, Math.min(surplus, BURST)))
      deletePod(this.context, replicaSet, pod, why);
  }
}

function statusOf(
  replicaSet: ReplicaSet,
  pods: Pod[],
  refusal: StatusError | undefined,
  now: number,
): ReplicaSet['status'] {
  const { metadata, spec, status } = replicaSet;
  const labels = Object.entries(spec.template?.metadata?.labels ?? {});
  const count = (test: (pod: Pod) => boolean): number | undefined => omitZero(pods.filter(test).length);
  const failure = refusal && {
    lastTransitionTime: timestamp(now),
    message: refusal.message,
    reason: 'FailedCreate',
    status: 'True',
    type: 'ReplicaFailure',
  };
  return {
    availableReplicas: count((pod) => availableAt(pod, spec.minReadySeconds) <= now),
    conditions: omitEmpty(failure ? [status.conditions?.[0] ?? failure] : []),
    fullyLabeledReplicas: count((pod) => labels.every(([key, value]) => own(pod.metadata.labels, key) === value)),
    observedGeneration: metadata.generation,
    readyReplicas: count(isPodReady),
    replicas: pods.length,
  };
}
