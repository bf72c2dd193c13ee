import { podRequests } from '../api/pod-resources';
import { matchesNodeTerm } from '../placement';
import { isTolerated } from '../taints';
import { controllerOf, isKind, type core, type Node, type Pod } from '../types';
import { allocatable } from './fit';
import { domainOf, podsByDomain } from './pod-affinity';
import { countByDomain } from './spread';
import type { ClusterView } from './view';

type Scorer = (view: ClusterView, pod: Pod, nodes: Node[]) => number[];

/** What a Pod without requests is taken to use. */
const ASSUMED = { cpu: 0.1, memory: 200 * 2 ** 20 };

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Scales so that the largest is 100. */
function normalize(values: number[]): number[] {
  const largest = Math.max(...values);
  return values.map((value) => (largest > 0 ? Math.floor((100 * value) / largest) : 0));
}

const fewerSoftTaints: Scorer = (_view, pod, nodes) => {
  const soft = (taint: core.Taint): boolean =>
    taint.effect === 'PreferNoSchedule' && !isTolerated(taint, pod.spec.tolerations);
  return normalize(nodes.map((node) => node.spec.taints?.filter(soft).length ?? 0)).map((score) => 100 - score);
};

const preferredNodes: Scorer = (_view, pod, nodes) => {
  const terms = pod.spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
  return normalize(
    nodes.map((node) => sum(terms.map(({ preference, weight }) => (matchesNodeTerm(node, preference) ? weight : 0)))),
  );
};

const preferredNeighbours: Scorer = (view, pod, nodes) => {
  const { podAffinity, podAntiAffinity } = pod.spec.affinity ?? {};
  const terms = [podAffinity, podAntiAffinity].flatMap((rules) =>
    (rules?.preferredDuringSchedulingIgnoredDuringExecution ?? []).map(({ podAffinityTerm: term, weight }) => {
      const domains = podsByDomain(view, pod, term.topologyKey, [term]);
      const signed = rules === podAffinity ? weight : -weight;
      return (node: Node): number => signed * (domains.get(domainOf(node, term.topologyKey) ?? '')?.length ?? 0);
    }),
  );
  const totals = nodes.map((node) => sum(terms.map((term) => term(node))));
  const lowest = Math.min(...totals);
  return normalize(totals.map((total) => total - lowest));
};

/** A ReplicaSet's Pods that set no constraints are still spread over nodes and zones. */
function softConstraints({ api }: ClusterView, pod: Pod): core.TopologySpreadConstraint[] {
  const whenUnsatisfiable = 'ScheduleAnyway';
  const own = pod.spec.topologySpreadConstraints;
  if (own) return own.filter((constraint) => constraint.whenUnsatisfiable === whenUnsatisfiable);
  const owner = api.byUid(controllerOf(pod)?.uid ?? '');
  if (!owner || !isKind(owner, 'ReplicaSet')) return [];
  const common = { labelSelector: owner.spec.selector, whenUnsatisfiable };
  return [
    { ...common, topologyKey: 'kubernetes.io/hostname', maxSkew: 3 },
    { ...common, topologyKey: 'topology.kubernetes.io/zone', maxSkew: 5 },
  ];
}

const evenSpread: Scorer = (view, pod, nodes) => {
  const crowding = softConstraints(view, pod).map((constraint) => {
    const domains = countByDomain(view, pod, constraint);
    return (node: Node): number => {
      const domain = domainOf(node, constraint.topologyKey);
      return domain === undefined
        ? 0
        : (domains.get(domain) ?? 0) * Math.log(domains.size + 2) + constraint.maxSkew - 1;
    };
  });
  const totals = nodes.map((node) => Math.round(sum(crowding.map((each) => each(node)))));
  const [lowest, highest] = [Math.min(...totals), Math.max(...totals)];
  return totals.map((total) => (highest > 0 ? Math.floor((100 * (highest + lowest - total)) / highest) : 100));
};

/** The shares of a node's CPU and memory that are requested once it has the Pod. */
function load(view: ClusterView, pod: Pod, node: Node, assumed?: typeof ASSUMED): [cpu: number, memory: number] {
  const pods = [...view.podsOn(node.metadata.name), pod];
  const share = (resource: 'cpu' | 'memory'): number => {
    const requested = sum(pods.map(({ spec }) => podRequests(spec)[resource] ?? assumed?.[resource] ?? 0));
    return Math.min(1, requested / (allocatable(node, resource) || 1));
  };
  return [share('cpu'), share('memory')];
}

const roomToSpare: Scorer = (view, pod, nodes) =>
  nodes.map((node) => Math.floor(100 - 50 * sum(load(view, pod, node, ASSUMED))));

/** Favours a node whose CPU and memory fill evenly. A Pod that requests neither changes no balance. */
const evenLoad: Scorer = (view, pod, nodes) => {
  const requests = podRequests(pod.spec);
  return nodes.map((node) => {
    if (!requests.cpu && !requests.memory) return 0;
    const [cpu, memory] = load(view, pod, node);
    return Math.floor(100 - 50 * Math.abs(cpu - memory));
  });
};

const WEIGHTED: [Scorer, number][] = [
  [fewerSoftTaints, 3],
  [preferredNodes, 2],
  [preferredNeighbours, 2],
  [evenSpread, 2],
  [roomToSpare, 1],
  [evenLoad, 1],
];

/** The feasible nodes that share the highest score. */
export function bestNodes(view: ClusterView, pod: Pod, nodes: Node[]): Node[] {
  const scores = WEIGHTED.map(([scorer, weight]) => scorer(view, pod, nodes).map((score) => score * weight));
  const totals = nodes.map((_node, index) => sum(scores.map((each) => each[index] ?? 0)));
  const best = Math.max(...totals);
  return nodes.filter((_node, index) => totals[index] === best);
}
