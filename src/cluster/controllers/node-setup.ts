import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { podNetworkOf } from '../nodes/machine/state';
import { TIMING } from '../timing';
import { isKind, type core, type Node } from '../types';
import { WorkQueue } from './queue';
import { MANAGER } from './writes';

const TTL = 'node.alpha.kubernetes.io/ttl';

export function recordNodeEvent(
  { events }: Context,
  { metadata: { name, uid } }: { metadata: { name: string; uid: string } },
  reason: string,
  message: string,
): void {
  const subject: core.ObjectReference = { apiVersion: 'v1', kind: 'Node', name, uid };
  events.record(subject, 'Normal', reason, message, { component: 'node-controller' });
}

/** Announces nodes that join and leave, gives a Pod range to one that has none, and keeps their beta labels. */
export class NodeSetup implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: WorkQueue;

  constructor(private readonly context: Context) {
    this.queue = new WorkQueue(context, 'node-setup', (name) => this.sync(name));
    this.handlers = {
      ...this.queue.handlers,
      'node-labels': { run: (name) => this.copyLabels(name), underWay: true },
      'node-removed': { run: (key) => this.announceRemoval(key), underWay: true },
    };
  }

  observe({ type, object }: WatchEvent): void {
    if (!isKind(object, 'Node')) return;
    const { name } = object.metadata;
    if (type === 'ADDED') this.queue.add(name);
    const { timers } = this.context;
    if (type === 'DELETED') timers.enqueue('node-removed', `${name} ${object.metadata.uid}`, TIMING.nodeMonitorPeriod);
    else if (outdatedBetaLabels(object)) timers.enqueue('node-labels', name, TIMING.controllerReaction);
  }

  private sync(name: string): void {
    const { api, world } = this.context;
    const node = api.get('Node', undefined, name);
    if (!node) return;
    recordNodeEvent(this.context, node, 'RegisteredNode', `Node ${name} event: Registered Node ${name} in Controller`);
    // A Node that a machine registered already has a range. Any other Node takes the next from the same counter.
    const podCIDR = node.spec.podCIDR ?? `${podNetworkOf({ index: world.count('host') - 1 })}.0/24`;
    const metadata = { ...node.metadata, annotations: { [TTL]: '0', ...node.metadata.annotations } };
    api.update(
      { ...node, metadata, spec: { ...node.spec, podCIDR, podCIDRs: node.spec.podCIDRs ?? [podCIDR] } },
      MANAGER,
    );
  }

  private announceRemoval(key: string): void {
    const [name = '', uid = ''] = key.split(' ');
    const message = `Node ${name} event: Removing Node ${name} from Controller`;
    recordNodeEvent(this.context, { metadata: { name, uid } }, 'RemovingNode', message);
  }

  private copyLabels(name: string): void {
    const { api } = this.context;
    const node = api.get('Node', undefined, name);
    const labels = node && outdatedBetaLabels(node);
    if (labels) api.patch('Node', undefined, name, 'merge', { metadata: { labels } }, MANAGER);
  }
}

/** The deprecated labels follow the ones that replaced them. */
function outdatedBetaLabels({ metadata: { labels = {} } }: Node): Record<string, string> | undefined {
  const outdated = ['kubernetes.io/arch', 'kubernetes.io/os'].filter(
    (key) => key in labels && labels[key] !== labels[`beta.${key}`],
  );
  return outdated.length > 0 ? Object.fromEntries(outdated.map((key) => [`beta.${key}`, labels[key]!])) : undefined;
}
