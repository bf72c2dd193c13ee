import { z } from 'zod/mini';
import { equal } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { timeSchema } from '../../../base/schemas';
import { matchesSelector } from '../../api/selectors';
import type { WatchEvent } from '../../api/types';
import type { Component, Context } from '../../component';
import { place } from '../../placement';
import { isDeleting, isPodReady } from '../../pods';
import { defineTable } from '../../table-definition';
import { TIMING } from '../../timing';
import { controllerOf, isKind, keyOf, splitKey, type DaemonSet, type Node, type Pod } from '../../types';
import { affectsOwnership, claim, concernedOwners } from '../ownership';
import { createPod, deletePod, slowStart, sourceOf, wouldAdmit } from '../pod-control';
import { DelayingQueue } from '../queue';
import { updateStatus } from '../writes';
import { currentHash, daemonPodFor, podSpecOf } from './daemon-pods';
import { recordHistory, trimHistory } from './history';
import { planPlacement, planRollout } from './plan';
import { statusOf } from './status';
import { NodeStateCache } from './node-states';

const FAILED_POD_BACKOFFS = defineTable({
  name: 'failed-pod-backoffs',
  row: z.object({ at: timeSchema, delay: z.number() }),
});

/** The most creations, and the most deletions, of one sync. */
const BURST = 250;

export class DaemonSetController implements Component {
  readonly memory = [FAILED_POD_BACKOFFS];
  readonly handlers: Component['handlers'];
  private readonly queue: DelayingQueue;
  /** By the DaemonSet's uid. Without a cache, the next sync adopts and releases Pods, and builds one. */
  private readonly caches = new Map<string, NodeStateCache>();

  constructor(private readonly context: Context) {
    this.queue = new DelayingQueue(context, 'daemonset', (key) => this.sync(key), {
      delayIsUnderWay: true,
      wouldSucceed(key) {
        const owner = context.api.get('DaemonSet', ...splitKey(key));
        return !!owner && wouldAdmit(context.api, daemonPodFor(owner, 'any-node', currentHash(context.api, owner)));
      },
    });
    this.handlers = {
      ...this.queue.handlers,
      'daemonset-node': { run: (name) => this.reviewNode(name), underWay: true },
      'daemonset-backoff': { run: (key) => this.queue.add(key), underWay: false },
    };
  }

  observe(event: WatchEvent): void {
    const { type, object } = event;
    if (isKind(object, 'Pod')) this.observePod(event, object);
    else if (isKind(object, 'Node')) this.observeNode(event, object);
    else if (isKind(object, 'ControllerRevision'))
      for (const owner of concernedOwners(this.context.api, 'DaemonSet', event)) this.queue.add(keyOf(owner));
    else if (isKind(object, 'DaemonSet')) {
      this.queue.add(keyOf(object));
      if (type !== 'DELETED') return;
      this.caches.delete(object.metadata.uid);
      this.queue.cancelLater(keyOf(object));
    }
  }

  private observePod(event: WatchEvent, pod: Pod): void {
    const old = event.old as Pod | undefined;
    const createdByOwner = event.type === 'ADDED' && controllerOf(pod) !== undefined;
    for (const owner of concernedOwners<DaemonSet>(this.context.api, 'DaemonSet', event)) {
      if (affectsOwnership(event) && !(createdByOwner && selects(owner, pod))) this.caches.delete(owner.metadata.uid);
      this.caches.get(owner.metadata.uid)?.notePod(event);
      this.queue.add(keyOf(owner));
      const { minReadySeconds } = owner.spec;
      if (minReadySeconds && old && !isPodReady(old) && isPodReady(pod))
        this.queue.addAfter(keyOf(owner), (minReadySeconds + 1) * 1000);
    }
  }

  /** Deleting a node queues no DaemonSet, so the counts change only once the node's Pods are garbage-collected. */
  private observeNode({ type, old }: WatchEvent, node: Node): void {
    const before = type === 'MODIFIED' ? (old as Node) : undefined;
    if (before && equal(before.metadata.labels, node.metadata.labels) && equal(before.spec.taints, node.spec.taints))
      return;
    for (const cache of this.caches.values()) cache.noteNode(node.metadata.name);
    if (type !== 'DELETED') this.context.timers.enqueue('daemonset-node', node.metadata.name, 0);
  }

  /**
   * When a node changes, only DaemonSets that must add or remove a Pod there are synced. As in Kubernetes, a NoSchedule
   * taint that comes after the Pod therefore does not update the status.
   */
  private reviewNode(name: string): void {
    const { api } = this.context;
    const node = api.get('Node', undefined, name);
    if (!node) return;
    const owners = new Set(api.podsOn(name).map((pod) => controllerOf(pod)?.uid));
    for (const daemonSet of api.list('DaemonSet')) {
      const { shouldRun, shouldStay } = place(node, podSpecOf(daemonSet));
      const hasPod = owners.has(daemonSet.metadata.uid);
      if (hasPod ? !shouldStay || daemonSet.status.numberMisscheduled > 0 : shouldRun) this.queue.add(keyOf(daemonSet));
    }
  }

  private sync(key: string): void {
    const { context } = this;
    const { now } = context.world;
    const daemonSet = context.api.get('DaemonSet', ...splitKey(key));
    if (!daemonSet || isDeleting(daemonSet)) return;
    const history = recordHistory(context, daemonSet);
    if (!history) return;
    const cache = this.cacheFor(daemonSet, history.hash);

    let plan = planPlacement(daemonSet, cache.states(), now, (pod, node) => this.mayDeleteEnded(daemonSet, pod, node));
    if (plan.create.length + plan.delete.length === 0) plan = planRollout(daemonSet, cache.states(), now);

    let status: DaemonSet['status'] | undefined;
    const refusal = slowStart(Math.min(plan.create.length, BURST), (index) => {
      // The real controller counts from a cache that does not yet hold the Pods it has just created, as `get -w` shows.
      if (index === Math.min(1, plan.create.length - 1)) status = statusOf(daemonSet, cache.states(), now);
      const { node, why } = plan.create[index] as (typeof plan.create)[number];
      return createPod(context, daemonSet, daemonPodFor(daemonSet, node, history.hash), why, node);
    });
    for (const { node, pod, why } of plan.delete.slice(0, BURST)) deletePod(context, daemonSet, pod, why, node);
    if (!refusal) trimHistory(context, daemonSet, history, cache);

    status ??= statusOf(daemonSet, cache.states(), now);
    updateStatus(context.api, daemonSet, status);
    const { minReadySeconds } = daemonSet.spec;
    if (minReadySeconds && status.numberReady !== (status.numberAvailable ?? 0))
      this.queue.addAfter(key, minReadySeconds * 1000);
    if (refusal) throw refusal;
  }

  private cacheFor(daemonSet: DaemonSet, hash: string): NodeStateCache {
    const { api } = this.context;
    const { namespace, uid } = daemonSet.metadata;
    let cache = this.caches.get(uid);
    if (!cache?.describes(daemonSet, hash)) {
      claim(this.context, daemonSet, api.list('Pod', { namespace }));
      this.caches.set(uid, (cache = new NodeStateCache(api, daemonSet, hash)));
    }
    return cache;
  }

  /** A kubelet may reject every replacement at once, so failed Pods are deleted ever more slowly. */
  private mayDeleteEnded(daemonSet: DaemonSet, pod: Pod, node: string): boolean {
    const { events, timers, world } = this.context;
    const where = `daemon pod ${keyOf(pod)} on node ${node}`;
    if (pod.status.phase === 'Succeeded') {
      events.record(
        daemonSet,
        'Normal',
        'SucceededDaemonPod',
        `Found succeeded ${where}, will try to delete it`,
        sourceOf(daemonSet),
      );
      return true;
    }
    const backoffs = world.table(FAILED_POD_BACKOFFS);
    const id = `${daemonSet.metadata.uid}/${daemonSet.status.observedGeneration}/${node}`;
    const last = backoffs.get(id);
    if (last && world.now - last.at < last.delay) {
      timers.enqueue('daemonset-backoff', keyOf(daemonSet), last.delay);
      return false;
    }
    const recent = last && world.now - last.at <= 2 * TIMING.failedPodBackoffLimit;
    const delay = recent ? Math.min(2 * last.delay, TIMING.failedPodBackoffLimit) : TIMING.failedPodBackoff;
    backoffs.set(id, { at: world.now, delay });
    backoffs.trim(LIMITS.pods);
    events.record(
      daemonSet,
      'Warning',
      'FailedDaemonPod',
      `Found failed ${where}, will try to kill it`,
      sourceOf(daemonSet),
    );
    return true;
  }
}

const selects = (daemonSet: DaemonSet, pod: Pod): boolean =>
  matchesSelector(daemonSet.spec.selector, pod.metadata.labels);
