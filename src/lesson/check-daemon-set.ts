import type { Cluster } from '../cluster/cluster';
import { place, whyNot } from '../cluster/placement';
import { isTolerated, TAINT } from '../cluster/taints';
import { splitKey, type DaemonSet } from '../cluster/types';
import type { NodeView } from '../protocol/diagram';
import { diagramView } from '../view/diagram';
import type { DaemonSetCheck } from './check-schema';
import type { Failure } from './failure';

type Nodes = NonNullable<DaemonSetCheck['wants']>;

const includes = (nodes: Nodes, name: string): boolean => nodes === 'all' || nodes.includes(name);

function tolerationFailure(daemonSet: DaemonSet, taint: string): Failure | undefined {
  const [pair = '', effect = ''] = taint.split(':');
  const [key = '', value] = pair.split('=');
  if (isTolerated({ key, value, effect }, daemonSet.spec.template.spec?.tolerations)) return undefined;
  return { message: `The Pod template has no toleration that matches \`${taint}\`.` };
}

function wantsFailure(daemonSet: DaemonSet, nodes: Nodes, { api }: Cluster): Failure | undefined {
  for (const node of api.list('Node')) {
    const { name } = node.metadata;
    const placement = place(node, daemonSet.spec.template.spec ?? { containers: [] });
    if (placement.shouldRun === includes(nodes, name)) continue;
    // A node that joins carries this taint for its first moments.
    if (!placement.shouldRun && node.spec?.taints?.some(({ key }) => key === TAINT.notReady))
      return { message: `\`${name}\` is not Ready yet.`, value: name, waiting: true };
    const message = placement.shouldRun
      ? `The controller wants a Pod on \`${name}\` too.`
      : `The controller wants no Pod on \`${name}\`: ${whyNot(placement)}.`;
    return { message, value: name };
  }
  return undefined;
}

function shortfall({ pods, verdict }: NodeView, wanted: boolean): string | undefined {
  const [pod] = pods;
  if (!wanted) return pod && (pod.state === 'terminating' ? 'its Pod is still Terminating' : 'it still has a Pod');
  if (!pod) return verdict?.reason ?? 'it has no Pod';
  if (pods.some(({ state }) => state === 'terminating')) return 'its old Pod is still Terminating';
  if (pods.some(({ old }) => old)) return 'its Pod is of an old revision';
  return pod.state === 'ready' ? undefined : (verdict?.reason ?? `its Pod is ${pod.status}`);
}

function runsOnFailure(key: string, nodes: Nodes, cluster: Cluster): Failure | undefined {
  const unfinished = diagramView(cluster, { follow: key }).nodes.flatMap((node) => {
    const why = shortfall(node, includes(nodes, node.name));
    return why ? [{ node, why }] : [];
  });
  // Report a node where something is happening before one that only waits its turn.
  const isActive = ({ pods }: NodeView): boolean => pods.length === 0 || pods.some(({ state }) => state !== 'ready');
  const first = unfinished.find(({ node }) => isActive(node)) ?? unfinished[0];
  return first && { message: `On \`${first.node.name}\`: ${first.why}.`, value: first.node.name, waiting: true };
}

export function daemonSetFailure(check: DaemonSetCheck, cluster: Cluster): Failure | undefined {
  const [namespace, name] = splitKey(check.daemonSet);
  const daemonSet = cluster.api.get('DaemonSet', namespace, name);
  if (!daemonSet) return { message: `There is no DaemonSet \`${name}\` in the namespace \`${namespace}\`.` };
  const { tolerates, runsOn, wants = runsOn } = check;
  const named = [wants, runsOn].flatMap((nodes) => (Array.isArray(nodes) ? nodes : []));
  const gone = named.find((node) => !cluster.api.get('Node', undefined, node));
  if (gone) return { message: `The cluster has no node \`${gone}\`.`, value: gone };
  return (
    (tolerates ? tolerationFailure(daemonSet, tolerates) : undefined) ??
    (wants && wantsFailure(daemonSet, wants, cluster)) ??
    (runsOn && runsOnFailure(check.daemonSet, runsOn, cluster))
  );
}
