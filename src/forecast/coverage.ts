// Where Pods of the file's template would be ready, by pool and by cause.

import type { Cluster } from '../cluster/cluster';
import type { DaemonSet } from '../cluster/types';
import type { NodeChange } from '../protocol/diagram';
import { OLD_POD_STAYS, type Grouping } from '../protocol/groups';
import { groupingOf, lackOn, type Lack } from '../view/groups';
import { nodesInOrder } from '../view/nodes';
import { poolsOf, type Pools } from '../view/pools';
import { Subject } from '../view/subject';
import { verdictOn } from '../view/verdict';

export interface Standings {
  pools: Pools;
  lacks: Map<string, Lack | undefined>;
}

export function standingsOf(cluster: Cluster, daemonSet: DaemonSet): Standings {
  const subject = new Subject(cluster.api, daemonSet);
  const nodes = nodesInOrder(cluster.api);
  return {
    pools: poolsOf(nodes),
    lacks: new Map(nodes.map((node) => [node.metadata.name, lackOn(subject, node, verdictOn(cluster, subject, node))])),
  };
}

/** Every node that chance could pick counts as at risk, so that no pool is blamed for the lab's own order. */
function lackAfter({ action, reason }: NodeChange): Lack | undefined {
  if (action === 'add' || action === 'replace') return undefined;
  if (action === 'remove') return { kind: 'excluded', reason };
  if (action === 'outdate') return { kind: 'waiting', reason: `${OLD_POD_STAYS}: ${reason}` };
  return { kind: 'blocked', reason: action === 'risk' ? `at risk: ${reason}` : reason };
}

/** `standings` are those at the horizon, which speak for the nodes that Apply does not change. */
export function coverageAfter({ pools, lacks }: Standings, changes: NodeChange[]): Grouping {
  return groupingOf(pools, new Map([...lacks, ...changes.map((change) => [change.node, lackAfter(change)] as const)]));
}
