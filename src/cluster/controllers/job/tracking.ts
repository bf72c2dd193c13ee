import type { Api } from '../../api/types';
import { isDeleting, isPodTerminal } from '../../pods';
import type { Job, Pod } from '../../types';
import { omitEmpty, updateMetadata } from '../writes';

/** Keeps a Pod listed until its Job has counted it, so that each Pod is counted exactly once. */
export const TRACKING_FINALIZER = 'batch.kubernetes.io/job-tracking';

export function isTracked({ metadata }: Pod): boolean {
  return metadata.finalizers?.includes(TRACKING_FINALIZER) ?? false;
}

export function track(api: Api, pod: Pod): Pod {
  if (isTracked(pod)) return pod;
  return updateMetadata(api, pod, { finalizers: [...(pod.metadata.finalizers ?? []), TRACKING_FINALIZER] });
}

/** Reads the Pod again, since the same sync may have changed it. */
export function untrack(api: Api, { metadata }: Pod): void {
  const pod = api.get('Pod', metadata.namespace, metadata.name);
  if (!pod || !isTracked(pod)) return;
  const others = pod.metadata.finalizers?.filter((name) => name !== TRACKING_FINALIZER) ?? [];
  updateMetadata(api, pod, { finalizers: omitEmpty(others) });
}

/** By default, a Pod that somebody deletes counts as failed before it has stopped. */
export function hasFailed({ spec }: Job, pod: Pod): boolean {
  if (isPodTerminal(pod)) return pod.status.phase === 'Failed';
  return isDeleting(pod) && spec.podReplacementPolicy !== 'Failed';
}
