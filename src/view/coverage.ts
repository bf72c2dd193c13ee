import type { Cluster } from '../cluster/cluster';
import { keyOf, type Node } from '../cluster/types';
import type { CoverageCell, CoverageView } from '../protocol/coverage';
import type { Verdict } from '../protocol/diagram';
import { countsOf } from './diagram';
import { groupingOf, lackOn, type Lack } from './groups';
import { nodesInOrder, podState } from './nodes';
import { poolsOf } from './pools';
import { Subject } from './subject';
import { leadingPod, verdictOn } from './verdict';

/** With `conceal`, a cell says only what `kubectl get pods` would. */
export function coverageView(cluster: Cluster, { conceal = false } = {}): CoverageView {
  const { api } = cluster;
  const nodes = nodesInOrder(api);
  const pools = poolsOf(nodes);
  const columns = api.list('DaemonSet').map((daemonSet) => {
    const subject = new Subject(api, daemonSet);
    const lacks = new Map<string, Lack | undefined>();
    const cells = nodes.map((node) => {
      const verdict = conceal ? undefined : verdictOn(cluster, subject, node);
      if (verdict) lacks.set(node.metadata.name, lackOn(subject, node, verdict));
      return cellOf(subject, node, verdict);
    });
    const heading = { key: keyOf(daemonSet), counts: countsOf(daemonSet) };
    return { heading: conceal ? heading : { ...heading, grouping: groupingOf(pools, lacks) }, cells };
  });
  return {
    daemonSets: columns.map(({ heading }) => heading),
    nodes: nodes.map((node, index) => ({ name: node.metadata.name, cells: columns.map(({ cells }) => cells[index]!) })),
  };
}

function cellOf(subject: Subject, node: Node, verdict: Verdict | undefined): CoverageCell {
  const pod = leadingPod(subject, node);
  const { standing, reason } = verdict ?? {};
  return {
    state: pod ? podState(pod, verdict) : standing === 'excluded' ? 'excluded' : 'missing',
    ...(pod && { pod: pod.metadata.name }),
    ...(reason !== undefined && { reason }),
  };
}
