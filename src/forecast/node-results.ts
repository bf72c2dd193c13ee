// What became of a DaemonSet on each node of a copy.

import { equal, type Json } from '../base/json';
import { isPodCurrent, podSpecOf } from '../cluster/controllers/daemonset/daemon-pods';
import { place, whyNot } from '../cluster/placement';
import { isDeleting, isPodReady } from '../cluster/pods';
import type { DaemonSet, Node } from '../cluster/types';
import { changesBetween } from '../view/file/changes';
import { nodesInOrder } from '../view/nodes';
import { Subject } from '../view/subject';
import { verdictOn } from '../view/verdict';
import type { Observer } from './observer';

export interface NodeResult {
  node: string;
  action?: 'add' | 'replace' | 'remove' | 'outdate';
  /** Why it lacks a working Pod, though it is not just waiting for its turn. */
  problem?: string;
  /** The problem is that the API server refuses its Pod. */
  refused: boolean;
  /** Its Pod had been Ready before the problem came. */
  relapsed: boolean;
  /** Why the controller wants no new Pod there. */
  excluded?: string;
  hadReadyPod: boolean;
  /** It had a ready Pod, and is left without a working one. */
  loses: boolean;
  /** In milliseconds. */
  gap: number;
}

export function nodeResults(observer: Observer, daemonSet: DaemonSet): NodeResult[] {
  const { cluster } = observer;
  const subject = new Subject(cluster.api, daemonSet);
  const records = observer.recordOf(daemonSet.metadata.uid).nodes;
  const onDelete = daemonSet.spec.updateStrategy?.type === 'OnDelete';

  const resultOn = (node: Node): NodeResult => {
    const { name } = node.metadata;
    const placement = place(node, podSpecOf(daemonSet));
    const original = [...(records.get(name)?.original.values() ?? [])];
    const pods = subject.pods.get(name)?.filter((pod) => !isDeleting(pod)) ?? [];
    const current = pods.filter((pod) => isPodCurrent(daemonSet, pod, subject.hash));
    const isNew = pods.some(({ metadata }) => !observer.original.has(metadata.uid));
    const keepsOld = pods.length > 0 && current.length === 0;
    const added = original.length > 0 ? 'replace' : 'add';
    const removed = pods.length === 0 && original.length > 0;
    const hadReadyPod = original.some(isPodReady);
    const works = (keepsOld ? pods : current).some((pod) => observer.isHealthy(pod));
    const relapsed = current.some((pod) => observer.hasRelapsed(pod));
    const fails = placement.shouldRun && !works && !(keepsOld && onDelete);
    const { reason, gates = [] } = fails ? verdictOn(cluster, subject, node) : {};
    return {
      node: name,
      action: isNew ? added : removed ? 'remove' : keepsOld ? 'outdate' : undefined,
      ...(fails && { problem: reason ?? (relapsed ? 'its Pod keeps failing' : 'its Pod is not ready') }),
      refused: gates.some((gate) => gate.name === 'admission' && gate.result === 'failed'),
      relapsed,
      excluded: whyNot(placement),
      hadReadyPod,
      loses: fails && hadReadyPod && !pods.some((pod) => observer.isHealthy(pod)),
      gap: records.get(name)?.longestGap ?? 0,
    };
  };
  return nodesInOrder(cluster.api).map(resultOn);
}

/** The new image, or else the names of the fields that differ. */
export function templateDifference(before: DaemonSet | undefined, after: DaemonSet): string {
  if (!before || equal(before.spec.template, after.spec.template)) return 'its template is old';
  const changes = changesBetween('PodTemplateSpec', before.spec.template as Json, after.spec.template as Json);
  const parts = changes.map(({ path, after: value }) => {
    const field = path[typeof path[2] === 'object' && path.length > 3 && path[1] !== 'volumes' ? 3 : 1];
    return field === 'image' && typeof value === 'string'
      ? `→ ${value}`
      : `new ${typeof field === 'string' ? field : 'template'}`;
  });
  return [...new Set(parts)].sort().reverse().join(', ');
}
