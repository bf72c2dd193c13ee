import { byText } from '../../../base/json';
import type { ApiReader, WatchEvent } from '../../api/types';
import { place, whyNot } from '../../placement';
import { availableAt, isDeleting, isPodTerminal } from '../../pods';
import type { DaemonSet, Pod } from '../../types';
import {
  byScheduledThenAge,
  holdsNode,
  isPodCurrent,
  podsByNode,
  podSpecOf,
  REVISION_LABEL,
  targetNodeOf,
  templateGeneration,
} from './daemon-pods';

export interface DaemonPod {
  pod: Pod;
  /** Whether it was made from the current template. */
  current: boolean;
  /** Infinity while it is not Ready. */
  availableAt: number;
}

/** One node as a DaemonSet sees it. */
export interface NodeState {
  node: string;
  /** False for a node that was deleted while Pods still name it. */
  exists: boolean;
  shouldRun: boolean;
  shouldStay: boolean;
  whyNot: string;
  /** The Pods that count as being on the node: scheduled ones first, and then the oldest. */
  pods: DaemonPod[];
  /** Of those that are not being deleted, the Pods of the current template and of older ones. */
  newPods: DaemonPod[];
  oldPods: DaemonPod[];
  /** Whether the node has exactly the one Pod that it should have, or has none and should have none. */
  satisfied: boolean;
}

/**
 * A DaemonSet's nodes and Pods, kept up to date from watch events, so that a sync recomputes only the nodes that
 * changed. Building it anew from the API gives the same states.
 */
export class NodeStateCache {
  private readonly pods: Map<string, Pod[]>;
  private readonly positions = new Map<string, number>();
  private readonly changed = new Set<string>();
  private readonly list: NodeState[] = [];

  constructor(
    private readonly api: ApiReader,
    private readonly daemonSet: DaemonSet,
    private readonly hash: string,
  ) {
    this.pods = podsByNode(api, daemonSet);
    for (const node of [...this.pods.keys(), ...api.list('Node').map(({ metadata }) => metadata.name)])
      this.changed.add(node);
  }

  describes(daemonSet: DaemonSet, hash: string): boolean {
    return (
      hash === this.hash &&
      daemonSet.metadata.generation === this.daemonSet.metadata.generation &&
      templateGeneration(daemonSet) === templateGeneration(this.daemonSet)
    );
  }

  noteNode(name: string): void {
    this.changed.add(name);
  }

  /** For a Pod that the DaemonSet controls both before and after the event. */
  notePod({ type, object, old }: WatchEvent): void {
    const pod = object as Pod;
    for (const node of new Set([targetNodeOf((old ?? pod) as Pod), targetNodeOf(pod)])) {
      if (!node) continue;
      const others = this.pods.get(node)?.filter((each) => each.metadata.uid !== pod.metadata.uid) ?? [];
      this.pods.set(
        node,
        type === 'DELETED' || node !== targetNodeOf(pod) ? others : [...others, pod].sort(byScheduledThenAge),
      );
      this.changed.add(node);
    }
  }

  hasPodOf(hash: string): boolean {
    for (const pods of this.pods.values())
      if (pods.some((pod) => pod.metadata.labels?.[REVISION_LABEL] === hash)) return true;
    return false;
  }

  /** In order of node name. */
  states(): readonly NodeState[] {
    const known = this.list.length;
    for (const node of this.changed) this.list[this.positions.get(node) ?? this.list.length] = this.examine(node);
    this.changed.clear();
    if (this.list.length > known)
      this.list.sort((a, b) => byText(a.node, b.node)).forEach((state, index) => this.positions.set(state.node, index));
    return this.list;
  }

  private examine(name: string): NodeState {
    const { daemonSet } = this;
    const node = this.api.get('Node', undefined, name);
    const placement = node && place(node, podSpecOf(daemonSet));
    const { shouldRun = false, shouldStay = false } = placement ?? {};
    const pods = (this.pods.get(name) ?? []).filter(holdsNode).map((pod) => ({
      pod,
      current: isPodCurrent(daemonSet, pod, this.hash),
      availableAt: availableAt(pod, daemonSet.spec.minReadySeconds),
    }));
    const live = pods.filter(({ pod }) => !isDeleting(pod));
    return {
      node: name,
      exists: node !== undefined,
      shouldRun,
      shouldStay,
      whyNot: placement ? (whyNot(placement) ?? '') : 'the node no longer exists',
      pods,
      newPods: live.filter(({ current }) => current),
      oldPods: live.filter(({ current }) => !current),
      satisfied:
        live.length === 0 ? !shouldRun : live.length === 1 && shouldStay && !live.some(({ pod }) => isPodTerminal(pod)),
    };
  }
}
