import type { KubeObject } from '../../types';
import { descriptorOf } from '../kinds';

/** Storage may not vanish while a Pod uses it, so it starts with a finalizer. */
export function protectStorage({ kind, metadata }: KubeObject): void {
  const finalizer = descriptorOf(kind).protectionFinalizer;
  if (finalizer) metadata.finalizers = [...new Set([...(metadata.finalizers ?? []), finalizer])];
}
