import { own } from '../../base/json';
import { matchesSelector } from '../api/selectors';
import type { core, Node, Pod } from '../types';
import type { Filter, Rejection } from './filter';
import type { Candidate, ClusterView } from './view';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

export const domainOf = (node: Node | undefined, topologyKey: string): string | undefined =>
  own(node?.metadata.labels, topologyKey);

/** Whether a term of `owner` is about `other`. It looks in its owner's namespace unless it says otherwise. */
function termSelects({ api }: ClusterView, term: core.PodAffinityTerm, owner: Candidate, other: Candidate): boolean {
  const { namespace = '', labels } = other.metadata;
  const { namespaces = [], namespaceSelector, labelSelector } = term;
  const inScope =
    namespaces.length === 0 && !namespaceSelector
      ? namespace === owner.metadata.namespace
      : namespaces.includes(namespace) ||
        (!!namespaceSelector &&
          matchesSelector(namespaceSelector, api.get('Namespace', undefined, namespace)?.metadata.labels));
  return inScope && !!labelSelector && matchesSelector(labelSelector, labels);
}

/** For each value of the topology label, the Pods there that all of `terms` select. */
export function podsByDomain(
  view: ClusterView,
  pod: Candidate,
  topologyKey: string,
  terms: core.PodAffinityTerm[],
): Map<string, Pod[]> {
  const domains = new Map<string, Pod[]>();
  for (const node of view.api.list('Node')) {
    const domain = domainOf(node, topologyKey);
    const found = view
      .podsOn(node.metadata.name)
      .filter((other) => terms.every((term) => termSelects(view, term, pod, other)));
    if (domain !== undefined && found.length > 0) domains.set(domain, [...(domains.get(domain) ?? []), ...found]);
  }
  return domains;
}

export function affinityFilter(view: ClusterView, pod: Candidate): Filter {
  const wanted = pod.spec.affinity?.podAffinity?.[REQUIRED] ?? [];
  const attracting = wanted.map(({ topologyKey }) => ({
    topologyKey,
    domains: podsByDomain(view, pod, topologyKey, wanted),
  }));
  // The first of a group that wants its own company has nobody to join.
  const isFirst =
    attracting.every(({ domains }) => domains.size === 0) && wanted.every((term) => termSelects(view, term, pod, pod));
  const avoided = (pod.spec.affinity?.podAntiAffinity?.[REQUIRED] ?? []).map((term) => ({
    topologyKey: term.topologyKey,
    domains: podsByDomain(view, pod, term.topologyKey, [term]),
  }));
  const repelling = view.repellers.flatMap((other) =>
    (other.spec.affinity?.podAntiAffinity?.[REQUIRED] ?? [])
      .filter((term) => termSelects(view, term, other, pod))
      .map(({ topologyKey }) => ({
        other,
        topologyKey,
        domain: domainOf(view.api.get('Node', undefined, other.spec.nodeName ?? ''), topologyKey),
      })),
  );

  const reject = (reason: string, text: string, path: Rejection['path'], resolvable = true): Rejection => ({
    plugin: 'InterPodAffinity',
    reasons: [`node(s) didn't ${reason}`],
    text,
    path,
    resolvable,
  });
  return (node) => {
    for (const [index, { topologyKey, domains }] of attracting.entries()) {
      const domain = domainOf(node, topologyKey);
      if (domain !== undefined && (isFirst || domains.has(domain))) continue;
      const text = `no Pod that its affinity asks for shares this node's ${topologyKey}`;
      return reject('match pod affinity rules', text, ['affinity', 'podAffinity', REQUIRED, index], false);
    }
    for (const [index, { topologyKey, domains }] of avoided.entries()) {
      const domain = domainOf(node, topologyKey);
      const other = domain === undefined ? undefined : domains.get(domain)?.[0];
      if (!other) continue;
      const text = `its anti-affinity keeps it away from ${other.metadata.name}`;
      return reject('match pod anti-affinity rules', text, ['affinity', 'podAntiAffinity', REQUIRED, index]);
    }
    const repeller = repelling.find(
      ({ topologyKey, domain }) => domain !== undefined && domain === domainOf(node, topologyKey),
    );
    return (
      repeller &&
      reject(
        'satisfy existing pods anti-affinity rules',
        `the anti-affinity of ${repeller.other.metadata.name} keeps it away`,
        [],
      )
    );
  };
}
