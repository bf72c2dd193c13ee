import type { ApiReader } from '../api/types';
import { isPodTerminal } from '../pods';
import type { core, meta, Pod } from '../types';

/** A Pod to be placed, which need not exist yet. */
export interface Candidate {
  metadata: meta.ObjectMeta;
  spec: core.PodSpec;
  status?: core.PodStatus;
}

/** The cluster as it counts for one Pod. */
export interface ClusterView {
  api: ApiReader;
  /** The Pods that take room on a node, with those that it is reserved for. */
  podsOn(node: string): Pod[];
  /** Bound Pods that have required anti-affinity. */
  repellers: Pod[];
}

export const priorityOf = ({ spec }: Candidate): number => spec.priority ?? 0;

const repels = ({ spec }: Pod): boolean =>
  !!spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution;

/** Whether a Pod matters beyond its own node's Pod list: it repels others, or has a node reserved. */
export function reachesFar(pod: Pod): boolean {
  return !isPodTerminal(pod) && (pod.spec.nodeName ? repels(pod) : pod.status.nominatedNodeName !== undefined);
}

/** `farReaching` holds every Pod that `reachesFar`. Pods in `gone` are treated as already removed. */
export function viewFor(api: ApiReader, pod: Candidate, farReaching: Pod[], gone: readonly Pod[] = []): ClusterView {
  const ignored = new Set([pod, ...gone].map(({ metadata }) => metadata.uid));
  const counts = (other: Pod): boolean => !ignored.has(other.metadata.uid) && !isPodTerminal(other);
  const nominees = farReaching.filter((other) => !other.spec.nodeName && priorityOf(other) >= priorityOf(pod));
  return {
    api,
    podsOn: (node) =>
      [...api.podsOn(node), ...nominees.filter((other) => other.status.nominatedNodeName === node)].filter(counts),
    repellers: farReaching.filter((other) => other.spec.nodeName && counts(other)),
  };
}
