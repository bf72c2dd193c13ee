import { equal } from '../../../base/json';
import type { WatchEvent } from '../../api/types';
import { isPodReady } from '../../pods';
import { TIMING } from '../../timing';
import { isKind, type KubeObject, type Node, type Pod } from '../../types';
import { runUidOf } from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';
import { isMisreported } from './node-conditions';
import { jittered } from './sync-timers';
import { projects } from './volumes';

type Needs = Pick<Kubelet, 'runs' | 'timers' | 'world'>;

/** Queues a sync for each Pod that a change in the API concerns, and a new status for a patched Node. */
export function observeApi(kubelet: Needs, { type, object, old }: WatchEvent): void {
  if (isKind(object, 'Pod')) {
    if (object.spec.nodeName && (type !== 'MODIFIED' || concernsKubelet(old as Pod, object)))
      kubelet.timers.enqueue('kubelet-sync', runUidOf(object), TIMING.kubeletReaction);
  } else if (isKind(object, 'Node')) {
    const reported = ({ metadata, status }: Node): unknown[] => [metadata.labels, status.conditions];
    const changed = type === 'MODIFIED' && !equal(reported(old as Node), reported(object));
    if (changed && isMisreported(kubelet.world, object))
      kubelet.timers.enqueue('kubelet-node-status', object.metadata.name, TIMING.nodeStatusUpdate);
  } else if (object.kind === 'ConfigMap' || object.kind === 'Secret') queueVolumeRefresh(kubelet, object);
}

/** The kubelet ignores its own status writes, but corrects a status that someone else has changed. */
function concernsKubelet(old: Pod, pod: Pod): boolean {
  const watched = ({ metadata, spec }: Pod): unknown[] => [
    metadata.deletionGracePeriodSeconds,
    metadata.labels,
    metadata.annotations,
    spec,
  ];
  if (!equal(watched(old), watched(pod))) return true;
  if (pod.spec.readinessGates) return !equal(old.status.conditions, pod.status.conditions);
  return isPodReady(old) && !isPodReady(pod) && equal(old.status.containerStatuses, pod.status.containerStatuses);
}

/** A mounted ConfigMap or Secret changes on disk only at the Pod's next periodic sync. */
function queueVolumeRefresh(kubelet: Needs, source: KubeObject): void {
  const { runs, timers } = kubelet;
  for (const run of runs.all())
    if (run.volumes && projects(run.pod, source))
      timers.enqueue('kubelet-resync', run.uid, jittered(kubelet, TIMING.podResync));
}
