import { equal } from '../../base/json';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { isDeleting } from '../pods';
import { formatTaint, tolerates } from '../taints';
import type { Timers } from '../timers';
import { isKind, keyOf, splitKey, type core, type Node, type Pod } from '../types';
import { WorkQueue } from './queue';
import { markDisrupted, remove } from './writes';

const DUE = 'taint-eviction-due';

/** When a Pod's tolerationSeconds run out, for each Pod whose countdown has started. */
export function evictionAt(timers: Timers, pod: Pod): number | undefined {
  return timers.get(DUE, keyOf(pod))?.at;
}

const evictingTaints = (node: Node | undefined): core.Taint[] =>
  node?.spec.taints?.filter(({ effect }) => effect === 'NoExecute') ?? [];

/** Deletes Pods from nodes with NoExecute taints, at once or when their tolerations run out. */
export class TaintEvictionController implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: WorkQueue;

  constructor(private readonly context: Context) {
    this.queue = new WorkQueue(context, 'taint-eviction', (key) => this.sync(key, false));
    this.handlers = { ...this.queue.handlers, [DUE]: { run: (key) => this.sync(key, true), underWay: true } };
  }

  observe({ type, object, old }: WatchEvent): void {
    const { api, timers } = this.context;
    if (isKind(object, 'Node')) {
      const [before, after] = type === 'DELETED' ? [object, undefined] : [old as Node | undefined, object];
      if (!equal(evictingTaints(before), evictingTaints(after)))
        for (const pod of api.podsOn(object.metadata.name)) this.queue.add(keyOf(pod));
    } else if (isKind(object, 'Pod') && object.spec.nodeName) {
      const before = (old as Pod | undefined)?.spec;
      if (type === 'DELETED') timers.cancel(DUE, keyOf(object));
      else if (before?.nodeName && equal(before.tolerations, object.spec.tolerations)) return;
      else if (evictingTaints(api.get('Node', undefined, object.spec.nodeName)).length > 0)
        this.queue.add(keyOf(object));
    }
  }

  private sync(key: string, due: boolean): void {
    const { context } = this;
    const { api, journal, timers } = context;
    const pod = api.get('Pod', ...splitKey(key));
    const node = pod?.spec.nodeName;
    if (!pod || !node) return;
    const { name, namespace } = pod.metadata;
    const write = (text: string): void => journal.write({ actor: 'Taint eviction controller', text, node, namespace });
    const [first] = evictingTaints(api.get('Node', undefined, node))
      .map((taint) => {
        const toleration = pod.spec.tolerations?.find((each) => tolerates(each, taint));
        return {
          taint: formatTaint(taint),
          toleration,
          seconds: toleration ? (toleration.tolerationSeconds ?? Infinity) : 0,
        };
      })
      .filter(({ seconds }) => seconds < Infinity)
      .sort((a, b) => a.seconds - b.seconds);

    if (!first) {
      if (!timers.get(DUE, key)) return;
      timers.cancel(DUE, key);
      this.record(pod, 'Cancelling deletion of');
      write(`spared ${name} on ${node}: the taint is gone or tolerated`);
    } else if (due || first.seconds <= 0) {
      timers.cancel(DUE, key);
      this.record(pod, 'Marking for deletion');
      if (!isDeleting(pod))
        write(
          `evicted ${name} from ${node}: ${first.toleration ? `its ${first.seconds} s of tolerating ${first.taint} are over` : `it does not tolerate ${first.taint}`}`,
        );
      remove(
        api,
        markDisrupted(context, pod, 'DeletionByTaintManager', 'Taint manager: deleting due to NoExecute taint'),
      );
    } else if (!timers.get(DUE, key)) {
      timers.set(DUE, key, first.seconds * 1000);
      write(`will evict ${name} from ${node} in ${first.seconds} s: it tolerates ${first.taint} only that long`);
    }
  }

  private record(pod: Pod, action: string): void {
    const { name, namespace } = pod.metadata;
    const subject = { apiVersion: 'v1', kind: 'Pod', name, namespace };
    this.context.events.record(subject, 'Normal', 'TaintManagerEviction', `${action} Pod ${keyOf(pod)}`, {
      component: 'taint-eviction-controller',
    });
  }
}
