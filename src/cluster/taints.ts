import type { core, Node } from './types';

/** The taints that Kubernetes itself puts on nodes. */
export const TAINT = {
  notReady: 'node.kubernetes.io/not-ready',
  unreachable: 'node.kubernetes.io/unreachable',
  diskPressure: 'node.kubernetes.io/disk-pressure',
  memoryPressure: 'node.kubernetes.io/memory-pressure',
  pidPressure: 'node.kubernetes.io/pid-pressure',
  unschedulable: 'node.kubernetes.io/unschedulable',
  networkUnavailable: 'node.kubernetes.io/network-unavailable',
  outOfService: 'node.kubernetes.io/out-of-service',
} as const;

/** An empty key or effect in a toleration matches every key or effect. */
export function tolerates(toleration: core.Toleration, taint: core.Taint): boolean {
  if (toleration.effect && toleration.effect !== taint.effect) return false;
  if (toleration.key && toleration.key !== taint.key) return false;
  return toleration.operator === 'Exists' || (toleration.value ?? '') === (taint.value ?? '');
}

export function isTolerated(taint: core.Taint, tolerations: readonly core.Toleration[] | undefined): boolean {
  return tolerations?.some((toleration) => tolerates(toleration, taint)) ?? false;
}

/** The first taint that keeps a Pod with these tolerations from being scheduled on the node. */
export function untoleratedTaint(
  node: Node,
  tolerations: readonly core.Toleration[] | undefined,
): core.Taint | undefined {
  return node.spec.taints?.find((taint) => taint.effect !== 'PreferNoSchedule' && !isTolerated(taint, tolerations));
}

/** `key=value:Effect`, as `kubectl taint` spells it. */
export function formatTaint({ key, value, effect }: core.Taint): string {
  return `${key}${value ? `=${value}` : ''}:${effect}`;
}
