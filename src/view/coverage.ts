import type { Cluster } from '../cluster/cluster';
import { keyOf, type Node } from '../cluster/types';
import type { CoverageCell, CoverageView } from '../protocol/coverage';
import { countsOf } from './diagram';
import { nodesInOrder, podState } from './nodes';
import { Subject } from './subject';
import { leadingPod, verdictOn } from './verdict';

/** With `conceal`, a cell says only what `kubectl get pods` would. */
export function coverageView(cluster: Cluster, { conceal = false } = {}): CoverageView {
  const { api } = cluster;
  const subjects = api.list('DaemonSet').map((daemonSet) => new Subject(api, daemonSet));
  return {
    daemonSets: subjects.map(({ daemonSet }) => ({ key: keyOf(daemonSet), counts: countsOf(daemonSet) })),
    nodes: nodesInOrder(api).map((node) => ({
      name: node.metadata.name,
      cells: subjects.map((subject) => cellOf(cluster, subject, node, conceal)),
    })),
  };
}

function cellOf(cluster: Cluster, subject: Subject, node: Node, conceal: boolean): CoverageCell {
  const verdict = conceal ? undefined : verdictOn(cluster, subject, node);
  const pod = leadingPod(subject, node);
  const { standing, reason } = verdict ?? {};
  return {
    state: pod ? podState(pod, verdict) : standing === 'excluded' ? 'excluded' : 'missing',
    ...(pod && { pod: pod.metadata.name }),
    ...(reason !== undefined && { reason }),
  };
}
