import { own } from '../../base/json';
import { matchesSelector } from '../api/selectors';
import { matchesNodeAffinity } from '../placement';
import { isDeleting } from '../pods';
import { untoleratedTaint } from '../taints';
import type { core, Node } from '../types';
import type { Filter } from './filter';
import { domainOf } from './pod-affinity';
import type { Candidate, ClusterView } from './view';

type Constraint = core.TopologySpreadConstraint;

function selects({ labelSelector, matchLabelKeys = [] }: Constraint, pod: Candidate, other: Candidate): boolean {
  const { labels, namespace } = other.metadata;
  const shares = (key: string): boolean => [undefined, own(labels, key)].includes(own(pod.metadata.labels, key));
  return (
    namespace === pod.metadata.namespace &&
    !!labelSelector &&
    matchesSelector(labelSelector, labels) &&
    matchLabelKeys.every(shares)
  );
}

/** How many of the constraint's Pods each domain has, over the nodes that `counts` and the constraint's policies admit. */
export function countByDomain(
  view: ClusterView,
  pod: Candidate,
  constraint: Constraint,
  counts: (node: Node) => boolean = () => true,
): Map<string, number> {
  const domains = new Map<string, number>();
  for (const node of view.api.list('Node')) {
    const domain = domainOf(node, constraint.topologyKey);
    if (domain === undefined || !counts(node)) continue;
    if (constraint.nodeAffinityPolicy !== 'Ignore' && !matchesNodeAffinity(node, pod.spec)) continue;
    if (constraint.nodeTaintsPolicy === 'Honor' && untoleratedTaint(node, pod.spec.tolerations)) continue;
    const found = view
      .podsOn(node.metadata.name)
      .filter((other) => !isDeleting(other) && selects(constraint, pod, other));
    domains.set(domain, (domains.get(domain) ?? 0) + found.length);
  }
  return domains;
}

export function spreadFilter(view: ClusterView, pod: Candidate): Filter {
  const all = pod.spec.topologySpreadConstraints ?? [];
  const hard = all.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule');
  const isLabelled = (node: Node): boolean =>
    hard.every(({ topologyKey }) => domainOf(node, topologyKey) !== undefined);
  const tallies = hard.map((constraint) => {
    const domains = countByDomain(view, pod, constraint, isLabelled);
    return {
      constraint,
      domains,
      fewest: domains.size < (constraint.minDomains ?? 1) ? 0 : Math.min(...domains.values()),
    };
  });
  const reason = "node(s) didn't match pod topology spread constraints";
  return (node) => {
    for (const { constraint, domains, fewest } of tallies) {
      const { topologyKey, maxSkew } = constraint;
      const common = {
        plugin: 'PodTopologySpread' as const,
        path: ['topologySpreadConstraints', all.indexOf(constraint)],
      };
      const domain = domainOf(node, topologyKey);
      if (domain === undefined)
        return {
          ...common,
          reasons: [`${reason} (missing required label)`],
          text: `the node has no label ${topologyKey} to spread over`,
          resolvable: false,
        };
      const skew = (domains.get(domain) ?? 0) + Number(selects(constraint, pod, pod)) - fewest;
      if (skew > maxSkew)
        return {
          ...common,
          reasons: [reason],
          text: `the skew over ${topologyKey} would be ${skew}, above ${maxSkew}`,
          resolvable: true,
        };
    }
    return undefined;
  };
}
