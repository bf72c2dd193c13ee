import { equal } from '../../base/json';
import { timeSchema } from '../../base/schemas';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { findMachine } from '../nodes/machine/state';
import { isNodeReady, isPodReady, nodeCondition, podCondition, withPodCondition } from '../pods';
import { defineTable } from '../table-definition';
import { formatTaint, TAINT } from '../taints';
import { TIMING } from '../timing';
import { isKind, timestamp, type core, type Node } from '../types';
import { recordNodeEvent } from './node-setup';
import { DelayingQueue } from './queue';
import { MANAGER, omitEmpty, updateStatus } from './writes';

/** Since when the controller has heard nothing from a node's kubelet. */
const NODE_SILENCES = defineTable({ name: 'node-silences', row: timeSchema });
/** When each zone last had a node tainted NoExecute. */
const ZONE_EVICTIONS = defineTable({ name: 'zone-evictions', row: timeSchema });

const CONDITION_TAINTS: [type: string, status: string, key: string][] = [
  ['MemoryPressure', 'True', TAINT.memoryPressure],
  ['DiskPressure', 'True', TAINT.diskPressure],
  ['PIDPressure', 'True', TAINT.pidPressure],
  ['NetworkUnavailable', 'True', TAINT.networkUnavailable],
  ['Ready', 'False', TAINT.notReady],
  ['Ready', 'Unknown', TAINT.unreachable],
];
const MANAGED_KEYS = {
  NoSchedule: [...CONDITION_TAINTS.map(([, , key]) => key), TAINT.unschedulable],
  NoExecute: [TAINT.notReady, TAINT.unreachable] as string[],
};
const KUBELET_CONDITIONS = ['Ready', 'MemoryPressure', 'DiskPressure', 'PIDPressure'];

const zoneOf = ({ metadata }: Node): string => metadata.labels?.['topology.kubernetes.io/zone'] ?? '';

function conditionTaints(node: Node): string[] {
  return CONDITION_TAINTS.filter(([type, status]) => nodeCondition(node, type)?.status === status).map(
    ([, , key]) => key,
  );
}

const evictingTaints = (node: Node): string[] =>
  conditionTaints(node).filter((key) => MANAGED_KEYS.NoExecute.includes(key));

function managedTaints(node: Node, effect: keyof typeof MANAGED_KEYS): string[] {
  return (node.spec.taints ?? []).flatMap((taint) =>
    taint.effect === effect && MANAGED_KEYS[effect].includes(taint.key) ? [taint.key] : [],
  );
}

/**
 * Notices silent nodes, and turns conditions and cordons into taints. The lab has no heartbeats, so it reads whether
 * each machine is running.
 */
export class NodeLifecycleController implements Component {
  readonly memory = [NODE_SILENCES];
  readonly handlers: Component['handlers'];
  private readonly queue: DelayingQueue;

  constructor(private readonly context: Context) {
    this.queue = new DelayingQueue(context, 'node-lifecycle', (name) => this.sync(name), { delayIsUnderWay: true });
    this.handlers = {
      ...this.queue.handlers,
      'node-monitor': { run: (name) => this.syncEviction(name), underWay: true },
    };
  }

  observe({ type, object, old }: WatchEvent): void {
    if (!isKind(object, 'Node')) return;
    this.queue.add(object.metadata.name);
    // Taints are withheld while much of a zone or the whole cluster is down, so one node's change concerns the others.
    const changed = old && isNodeReady(old as Node) !== isNodeReady(object);
    if (type === 'DELETED' || (changed && (isNodeReady(object) || this.isFullyDisrupted())))
      for (const other of this.context.api.list('Node')) if (!isNodeReady(other)) this.queue.add(other.metadata.name);
  }

  private sync(name: string): void {
    const { api, timers, world } = this.context;
    this.queue.cancelLater(name);
    let node = api.get('Node', undefined, name);
    if (!node) return void world.table(NODE_SILENCES).delete(name);
    node = this.checkSilence(this.syncBetaLabels(node));
    const keys = [...conditionTaints(node), ...(node.spec.unschedulable ? [TAINT.unschedulable] : [])];
    node = this.setTaints(node, 'NoSchedule', keys);
    if (nodeCondition(node, 'Ready') && !isNodeReady(node)) this.markPodsNotReady(node);
    const evicting = managedTaints(node, 'NoExecute');
    if (!equal(evictingTaints(node), evicting) || (evicting.length > 0 && this.isFullyDisrupted()))
      timers.enqueue('node-monitor', name, TIMING.nodeMonitorPeriod);
  }

  /** With no node Ready, the controller suspects its own connection, and an evicted Pod would have nowhere to go. */
  private isFullyDisrupted(): boolean {
    return !this.context.api.list('Node').some(isNodeReady);
  }

  /** The deprecated `beta.` labels follow the stable ones. An imported Node that came without them is left so. */
  private syncBetaLabels(node: Node): Node {
    const { api, world } = this.context;
    const { name, labels = {} } = node.metadata;
    const stale = ['kubernetes.io/arch', 'kubernetes.io/os'].filter((key) => {
      const [stable, beta] = [labels[key], labels[`beta.${key}`]];
      return stable !== undefined && stable !== beta && (beta !== undefined || !findMachine(world, name)?.reports);
    });
    if (stale.length === 0) return node;
    const metadata = { labels: Object.fromEntries(stale.map((key) => [`beta.${key}`, labels[key]])) };
    return api.patch('Node', undefined, name, 'merge', { metadata }, MANAGER).object;
  }

  private checkSilence(node: Node): Node {
    const { api, journal, world } = this.context;
    const { name, creationTimestamp } = node.metadata;
    const silences = world.table(NODE_SILENCES);
    const machine = findMachine(world, name);
    const ready = nodeCondition(node, 'Ready');
    if (machine?.running || ready?.status === 'Unknown') {
      silences.delete(name);
      return node;
    }
    const since = Math.max(silences.get(name) ?? world.now, machine?.since ?? 0);
    silences.set(name, since);
    const wait = since + (ready ? TIMING.nodeSilence : TIMING.nodeStartupGrace) - world.now;
    if (wait > 0) {
      this.queue.addAfter(name, wait);
      return node;
    }

    const unknown = { status: 'Unknown', lastTransitionTime: timestamp(world.now) };
    const stopped = { ...unknown, reason: 'NodeStatusUnknown', message: 'Kubelet stopped posting node status.' };
    const never = { ...unknown, reason: 'NodeStatusNeverUpdated', message: 'Kubelet never posted node status.' };
    const conditions = [
      ...(node.status.conditions ?? []).map((each) =>
        KUBELET_CONDITIONS.includes(each.type) ? { ...each, ...stopped } : each,
      ),
      ...KUBELET_CONDITIONS.filter((type) => !nodeCondition(node, type)).map((type) => ({
        ...never,
        type,
        lastHeartbeatTime: creationTimestamp,
      })),
    ];
    if (isNodeReady(node))
      recordNodeEvent(this.context, node, 'NodeNotReady', `Node ${name} status is now: NodeNotReady`);
    journal.write({
      actor: 'Node controller',
      text: `marked ${name} NotReady: its kubelet has stopped reporting`,
      node: name,
    });
    return updateStatus(api, node, { ...node.status, conditions });
  }

  /** Only the Ready condition changes, which is why such a Pod is still listed as 1/1 Running. */
  private markPodsNotReady(node: Node): void {
    const { api, events, journal, world } = this.context;
    const { name } = node.metadata;
    const pods = api.podsOn(name).filter(isPodReady);
    for (const pod of pods) {
      const conditions = withPodCondition(
        pod,
        { ...podCondition(pod, 'Ready'), type: 'Ready', status: 'False' },
        world.now,
      );
      updateStatus(api, pod, { ...pod.status, conditions });
      events.record(pod, 'Warning', 'NodeNotReady', 'Node is not ready', { component: 'node-controller' });
    }
    if (pods.length > 0)
      journal.write({
        actor: 'Node controller',
        text: `marked the Pods on ${name} not Ready: the node is not`,
        node: name,
      });
  }

  /**
   * NoExecute taints are added at a limited rate in each zone, and not at all when so many nodes are down that the
   * network is the likelier fault.
   */
  private syncEviction(name: string): void {
    const { api, timers, world } = this.context;
    const node = api.get('Node', undefined, name);
    if (!node) return;
    if (this.isFullyDisrupted())
      return void this.setTaints(node, 'NoExecute', [], 'no node is Ready, so evictions stop');
    const keys = evictingTaints(node);
    if (keys.length > 0 && managedTaints(node, 'NoExecute').length === 0) {
      const evictions = world.table(ZONE_EVICTIONS);
      const zone = api.list('Node').filter((other) => zoneOf(other) === zoneOf(node));
      const down = zone.filter((other) => !isNodeReady(other)).length;
      const suspect = down > 2 && down < zone.length && down / zone.length >= 0.55;
      if (suspect && zone.length <= 50) return;
      const wait = (evictions.get(zoneOf(node)) ?? 0) + TIMING.nodeEvictionInterval * (suspect ? 10 : 1) - world.now;
      if (wait > 0) return timers.set('node-monitor', name, wait);
      evictions.set(zoneOf(node), world.now);
    }
    this.setTaints(node, 'NoExecute', keys);
  }

  /** Makes the controller's own taints of one effect exactly `keys`. */
  private setTaints(node: Node, effect: keyof typeof MANAGED_KEYS, keys: string[], why = 'it no longer applies'): Node {
    const { api, journal, world } = this.context;
    const { name } = node.metadata;
    const have = managedTaints(node, effect);
    const added: core.Taint[] = keys
      .filter((key) => !have.includes(key))
      .map((key) => ({ effect, key, timeAdded: timestamp(world.now) }));
    const removed = (node.spec.taints ?? []).filter(
      (taint) => taint.effect === effect && have.includes(taint.key) && !keys.includes(taint.key),
    );
    if (added.length + removed.length === 0) return node;
    const write = (text: string): void => journal.write({ actor: 'Node controller', text, node: name });
    for (const taint of added)
      write(
        `tainted ${name} with ${formatTaint(taint)}: ${taint.key === TAINT.unschedulable ? 'it is cordoned' : 'its conditions call for it'}`,
      );
    for (const taint of removed) write(`removed the taint ${formatTaint(taint)} from ${name}: ${why}`);
    const taints = omitEmpty([...(node.spec.taints ?? []).filter((taint) => !removed.includes(taint)), ...added]);
    return api.update<Node>({ ...node, spec: { ...node.spec, taints } }, MANAGER).object;
  }
}
