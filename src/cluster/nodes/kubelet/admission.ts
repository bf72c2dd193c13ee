import { own } from '../../../base/json';
import { allContainers, podRequests } from '../../api/pod-resources';
import { parseQuantity } from '../../api/quantity';
import { matchesNodeAffinity } from '../../placement';
import { isTolerated } from '../../taints';
import type { core, Node } from '../../types';

export interface Rejection {
  reason: string;
  message: string;
}

const predicate = (reason: string, why: string): Rejection => ({
  reason,
  message: `Predicate ${reason} failed: ${why}`,
});

/** Why the kubelet refuses a Pod that is bound to its node, as one that bypassed the scheduler may be. */
export function rejectionOf(
  node: Node,
  spec: core.PodSpec,
  others: core.PodSpec[],
  isStatic: boolean,
): Rejection | undefined {
  if (spec.os && spec.os.name !== node.status.nodeInfo?.operatingSystem)
    return { reason: 'PodOSNotSupported', message: "Failed to admit pod as the OS field doesn't match node OS" };
  const shortage = shortageOf(node, spec, others);
  if (shortage) return shortage;
  // The kubelet goes by its real operating system, whatever the label says.
  const os = node.status.nodeInfo?.operatingSystem;
  const labels = { ...node.metadata.labels, ...(os && { 'kubernetes.io/os': os }) };
  if (!matchesNodeAffinity({ ...node, metadata: { ...node.metadata, labels } }, spec))
    return predicate('NodeAffinity', "node(s) didn't match Pod's node affinity/selector");
  const taken = others.flatMap(hostPorts);
  if (hostPorts(spec).some((port) => taken.some((other) => collide(port, other))))
    return predicate('NodePorts', "node(s) didn't have free ports for the requested pod ports");
  const evicting = node.spec.taints?.some(
    (each) => each.effect === 'NoExecute' && !isTolerated(each, spec.tolerations),
  );
  if (evicting && !isStatic) return predicate('TaintToleration', "node(s) had taints that the pod didn't tolerate");
  return undefined;
}

function shortageOf(node: Node, spec: core.PodSpec, others: core.PodSpec[]): Rejection | undefined {
  for (const resource of ['pods', 'cpu', 'memory', 'ephemeral-storage']) {
    const scaled = (amount: number): number => Math.round(amount * (resource === 'cpu' ? 1000 : 1));
    const request = (each: core.PodSpec): number =>
      resource === 'pods' ? 1 : scaled(own(podRequests(each), resource) ?? 0);
    const requested = request(spec);
    const used = others.reduce((sum, other) => sum + request(other), 0);
    const capacity = scaled(parseQuantity(node.status.allocatable?.[resource] ?? 0));
    if (requested > 0 && requested + used > capacity)
      return {
        reason: `OutOf${resource}`,
        message: `Node didn't have enough resource: ${resource}, requested: ${requested}, used: ${used}, capacity: ${capacity}`,
      };
  }
  return undefined;
}

function hostPorts(spec: core.PodSpec): core.ContainerPort[] {
  return allContainers(spec).flatMap(({ ports = [] }) => ports.filter(({ hostPort }) => hostPort));
}

function collide(a: core.ContainerPort, b: core.ContainerPort): boolean {
  const addresses = [a.hostIP || '0.0.0.0', b.hostIP || '0.0.0.0'];
  const sameAddress = addresses.includes('0.0.0.0') || addresses[0] === addresses[1];
  return a.hostPort === b.hostPort && a.protocol === b.protocol && sameAddress;
}
