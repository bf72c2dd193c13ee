import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { isKind, type core, type Node } from '../types';
import { WorkQueue } from './queue';
import { MANAGER } from './writes';

const TTL = 'node.alpha.kubernetes.io/ttl';

export function recordNodeEvent(
  { events }: Context,
  { metadata: { name, uid } }: Node,
  reason: string,
  message: string,
): void {
  const subject: core.ObjectReference = { apiVersion: 'v1', kind: 'Node', name, uid };
  events.record(subject, 'Normal', reason, message, { component: 'node-controller' });
}

/** Greets a node that joins, and gives it a Pod range if it has none. */
export class NodeSetup implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: WorkQueue;

  constructor(private readonly context: Context) {
    this.queue = new WorkQueue(context, 'node-setup', (name) => this.sync(name));
    this.handlers = this.queue.handlers;
  }

  observe({ type, object }: WatchEvent): void {
    if (type === 'ADDED' && isKind(object, 'Node')) this.queue.add(object.metadata.name);
  }

  private sync(name: string): void {
    const { api } = this.context;
    const node = api.get('Node', undefined, name);
    if (!node) return;
    recordNodeEvent(this.context, node, 'RegisteredNode', `Node ${name} event: Registered Node ${name} in Controller`);
    const podCIDR = node.spec.podCIDR ?? this.freeRange();
    const metadata = { ...node.metadata, annotations: { [TTL]: '0', ...node.metadata.annotations } };
    api.update(
      { ...node, metadata, spec: { ...node.spec, podCIDR, podCIDRs: node.spec.podCIDRs ?? [podCIDR] } },
      MANAGER,
    );
  }

  /** Counts down from the top, clear of the ranges that machines bring with them. */
  private freeRange(): string {
    const taken = new Set(this.context.api.list('Node').map(({ spec }) => spec.podCIDR));
    for (let index = 0; ; index++) {
      const range = `10.${244 + (index >> 8)}.${255 - (index & 255)}.0/24`;
      if (!taken.has(range)) return range;
    }
  }
}
