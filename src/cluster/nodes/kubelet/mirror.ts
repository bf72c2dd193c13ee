import { StatusError } from '../../api/types';
import { apiServerRuns } from '../../control-plane';
import { isDeleting, isMirrorPod } from '../../pods';
import { MIRROR_ANNOTATION, runUidOf, type PodRun } from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';
import { logPod } from './messages';
import { apiPodOf } from './status';

type Needs = Pick<Kubelet, 'api' | 'journal' | 'world'>;

/** Keeps a static Pod's copy in the API. Deleting the copy does nothing to the Pod, and it comes back. */
export function syncMirror(kubelet: Needs, run: PodRun): void {
  const { api, world } = kubelet;
  const { name, namespace, labels, annotations } = run.pod.metadata;
  const node = api.get('Node', undefined, run.node);
  if (run.manifest !== 'present' || !node || !apiServerRuns(world)) return;
  const existing = api.get('Pod', namespace, name);
  if (existing && (!isMirrorPod(existing) || (runUidOf(existing) === run.uid && !isDeleting(existing)))) return;
  if (existing) api.delete('Pod', namespace, name, { gracePeriodSeconds: 0 });
  const metadata = {
    name,
    namespace,
    labels,
    annotations: { ...annotations, [MIRROR_ANNOTATION]: run.uid },
    ownerReferences: [{ apiVersion: 'v1', kind: 'Node', name: run.node, uid: node.metadata.uid, controller: true }],
  };
  try {
    api.create({ ...run.pod, metadata }, { manager: 'kubelet' });
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    logPod(kubelet, run, 'mirror', error.message);
    if (run.sandbox > 0) return;
    const text = `runs the static Pod ${name}, but kubectl cannot show it: ${error.message}`;
    kubelet.journal.write({ actor: 'Kubelet', text, node: run.node, namespace });
  }
}

export function removeMirror(kubelet: Needs, run: PodRun): void {
  const { name, namespace } = run.pod.metadata;
  if (apiPodOf(kubelet, run)) kubelet.api.delete('Pod', namespace, name, { gracePeriodSeconds: 0 });
}
