import type { KubeObject } from '../../types';

export const STORAGE_FINALIZERS: ReadonlyMap<string, string> = new Map([
  ['PersistentVolume', 'kubernetes.io/pv-protection'],
  ['PersistentVolumeClaim', 'kubernetes.io/pvc-protection'],
]);

/** Storage may not vanish from under a Pod, so it starts with a finalizer. */
export function protectStorage({ kind, metadata }: KubeObject): void {
  const finalizer = STORAGE_FINALIZERS.get(kind);
  if (finalizer) metadata.finalizers = [...new Set([...(metadata.finalizers ?? []), finalizer])];
}
