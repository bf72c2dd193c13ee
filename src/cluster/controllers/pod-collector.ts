import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { isDeleting, isNodeReady, isPodTerminal } from '../pods';
import { TAINT } from '../taints';
import { TIMING } from '../timing';
import { isKind, type Node, type Pod } from '../types';
import { DelayingQueue } from './queue';
import { markDisrupted, updateStatus } from './writes';

const isOutOfService = (node: Node): boolean =>
  !isNodeReady(node) && !!node.spec.taints?.some(({ key }) => key === TAINT.outOfService);

/** Removes Pods that no kubelet will ever delete. Its queue holds node names, and '' for unscheduled Pods. */
export class PodCollector implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: DelayingQueue;

  constructor(private readonly context: Context) {
    this.queue = new DelayingQueue(context, 'pod-collection', (name) => this.sync(name), { delayIsUnderWay: true });
    this.handlers = this.queue.handlers;
  }

  observe({ type, object }: WatchEvent): void {
    if (isKind(object, 'Node')) {
      if (type === 'ADDED') this.queue.cancelLater(object.metadata.name);
      this.review(object.metadata.name);
    } else if (isKind(object, 'Pod') && type !== 'DELETED') {
      if (object.spec.nodeName) this.review(object.spec.nodeName);
      else if (isDeleting(object) && !isPodTerminal(object)) this.queue.addAfter('', TIMING.podCollectionPeriod);
    }
  }

  private review(name: string): void {
    const node = this.context.api.get('Node', undefined, name);
    if (!node) this.queue.addAfter(name, TIMING.orphanedPodCollection);
    else if (isOutOfService(node)) this.queue.addAfter(name, TIMING.podCollectionPeriod);
  }

  private sync(name: string): void {
    const { context } = this;
    const node = context.api.get('Node', undefined, name);
    if (name === '') {
      for (const pod of context.api.list('Pod'))
        if (!pod.spec.nodeName && isDeleting(pod)) this.collect(pod, 'it was deleted before it had a node');
    } else if (!node) {
      for (const pod of context.api.podsOn(name)) {
        const marked = isPodTerminal(pod)
          ? pod
          : markDisrupted(context, pod, 'DeletionByPodGC', 'PodGC: node no longer exists');
        this.collect(marked, `its node, ${name}, no longer exists`);
      }
    } else if (isOutOfService(node))
      for (const pod of context.api.podsOn(name).filter(isDeleting))
        this.collect(pod, `its node, ${name}, is out of service`);
    this.queue.cancelLater(name);
  }

  private collect(pod: Pod, why: string): void {
    const { api, journal } = this.context;
    const { name, namespace, deletionGracePeriodSeconds } = pod.metadata;
    if (isPodTerminal(pod) && deletionGracePeriodSeconds === 0) return;
    if (!isPodTerminal(pod)) updateStatus(api, pod, { ...pod.status, phase: 'Failed' });
    api.delete('Pod', namespace, name, { gracePeriodSeconds: 0 });
    const node = pod.spec.nodeName;
    journal.write({
      actor: 'Pod garbage collector',
      text: `removed ${name}: ${why}`,
      namespace,
      ...(node && { node }),
    });
  }
}
