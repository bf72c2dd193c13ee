// Watches a copy of the cluster as time passes, for what its last state alone would not tell.

import type { WatchEvent } from '../cluster/api/types';
import type { Cluster } from '../cluster/cluster';
import { REVISION_LABEL, targetNodeOf } from '../cluster/controllers/daemonset/daemon-pods';
import { isDeleting, isPodReady } from '../cluster/pods';
import { controllerOf, isKind, type DaemonSet, type Pod } from '../cluster/types';

/** What befell one DaemonSet on one node. */
export interface NodeRecord {
  /** The Pods that were there before Apply and not yet leaving, with those that it has adopted since. */
  original: Map<string, Pod>;
  ready: Set<string>;
  /** When it lost its last ready Pod, if it has none now. */
  downSince?: number;
  /** The longest time without a ready Pod that has ended. */
  longestGap: number;
}

export interface DaemonSetRecord {
  nodes: Map<string, NodeRecord>;
  /** When it last took a step that it had not taken before. */
  progressAt: number;
  /** When `kubectl rollout status` would first have ended, for this generation. */
  rolledOut?: { generation?: number; at: number };
}

export function isRolledOut({ metadata, status }: DaemonSet): boolean {
  const { observedGeneration, desiredNumberScheduled, updatedNumberScheduled = 0, numberAvailable = 0 } = status;
  return (
    observedGeneration === metadata.generation &&
    Math.min(updatedNumberScheduled, numberAvailable) >= desiredNumberScheduled
  );
}

const restartsOf = ({ status }: Pod): number =>
  (status.containerStatuses ?? []).reduce((sum, { restartCount }) => sum + restartCount, 0);

export class Observer {
  readonly start: number;
  /** The Pods before Apply, by uid. */
  readonly original: ReadonlyMap<string, Pod>;
  /** When any workload last took a step that it had not taken before. A loop soon has no such steps left. */
  progressAt: number;
  private readonly steps = new Set<string>();
  private readonly relapsed = new Set<string>();
  private readonly gone = new Map<string, Pod>();
  private readonly records = new Map<string, DaemonSetRecord>();

  constructor(readonly cluster: Cluster) {
    this.start = this.progressAt = cluster.world.now;
    this.original = new Map(cluster.api.list('Pod').map((pod) => [pod.metadata.uid, pod]));
    for (const pod of this.original.values()) this.seePod(pod, false);
    cluster.api.watch((event) => this.see(event));
  }

  /** Ready, and without a failure since it first was. A Pod in a crash loop is Ready now and then. */
  isHealthy(pod: Pod): boolean {
    return isPodReady(pod) && !isDeleting(pod) && !this.hasRelapsed(pod);
  }

  hasRelapsed(pod: Pod): boolean {
    return this.relapsed.has(pod.metadata.uid);
  }

  /** A Pod that has gone may first have been adopted. */
  lastSeen(pod: Pod): Pod {
    return this.gone.get(pod.metadata.uid) ?? pod;
  }

  recordOf(uid: string): DaemonSetRecord {
    const record = this.records.get(uid) ?? { nodes: new Map(), progressAt: this.start };
    this.records.set(uid, record);
    return record;
  }

  private see({ type, object, old }: WatchEvent): void {
    if (isKind(object, 'DaemonSet') && isRolledOut(object)) {
      const { uid, generation } = object.metadata;
      const record = this.recordOf(uid);
      if (record.rolledOut?.generation !== generation) record.rolledOut = { generation, at: this.cluster.world.now };
    }
    if (!isKind(object, 'Pod')) return;
    if (old && isKind(old, 'Pod') && isPodReady(old) && !isDeleting(object))
      if (!isPodReady(object) || restartsOf(object) > restartsOf(old)) this.relapsed.add(object.metadata.uid);
    if (type === 'DELETED') this.gone.set(object.metadata.uid, object);
    this.seePod(object, type === 'DELETED');
  }

  private seePod(pod: Pod, isGone: boolean): void {
    const { now } = this.cluster.world;
    const { uid, labels } = pod.metadata;
    const [owner, node] = [controllerOf(pod), targetNodeOf(pod)];
    const ready = !isGone && isPodReady(pod);
    const stage = isGone ? 'gone' : isDeleting(pod) ? 'leaving' : ready ? 'ready' : 'there';
    const step = `${owner?.uid ?? uid} ${node} ${labels?.[REVISION_LABEL]} ${stage}`;
    const isNew = !this.steps.has(step);
    this.steps.add(step);
    if (isNew) this.progressAt = now;
    if (owner?.kind !== 'DaemonSet' || !node) return;

    const record = this.recordOf(owner.uid);
    if (isNew) record.progressAt = now;
    const onNode: NodeRecord = record.nodes.get(node) ?? { original: new Map(), ready: new Set(), longestGap: 0 };
    record.nodes.set(node, onNode);
    const original = this.original.get(uid);
    if (original && !isDeleting(original)) onNode.original.set(uid, original);
    if (ready) {
      onNode.ready.add(uid);
      onNode.longestGap = Math.max(onNode.longestGap, now - (onNode.downSince ?? now));
      onNode.downSince = undefined;
    } else if (onNode.ready.delete(uid) && onNode.ready.size === 0) onNode.downSince = now;
  }
}
