// What a lesson's text may say about a cluster, without what differs from run to run, such as names of Pods and times.

import { equal } from '../base/json';
import type { Cluster } from '../cluster/cluster';
import { podsByNode, revisionsOf } from '../cluster/controllers/daemonset/daemon-pods';
import { isDeleting, isNodeReady, isPodReady } from '../cluster/pods';
import { keyOf, type KubeObject, type Pod } from '../cluster/types';

type ByKey = Record<string, unknown>;

export interface ClusterFacts {
  /** A node's labels are left out. One that matters moves a Pod, now or at a later command. */
  nodes: ByKey;
  daemonSets: ByKey;
  deployments: ByKey;
  namespaces: ByKey;
  /** Whether the namespace that is being talked about has a warning among its events. */
  warns: boolean;
}

function byKey<T extends KubeObject>(objects: readonly T[], factsOf: (object: T) => unknown): ByKey {
  return Object.fromEntries(objects.map((object) => [keyOf(object), factsOf(object)]));
}

const podFacts = (pod: Pod): string =>
  [pod.spec.containers.map(({ image }) => image), isPodReady(pod), isDeleting(pod)].join();

export function factsOf({ api }: Cluster, namespace: string | undefined): ClusterFacts {
  return {
    nodes: byKey(api.list('Node'), (node) => [
      isNodeReady(node),
      (node.spec.taints ?? []).map(({ key, value, effect }) => `${key}=${value ?? ''}:${effect}`).sort(),
    ]),
    daemonSets: byKey(api.list('DaemonSet'), (daemonSet) => [
      daemonSet.spec,
      daemonSet.status.desiredNumberScheduled,
      revisionsOf(api, daemonSet).length,
      [...podsByNode(api, daemonSet)].flatMap(([node, pods]) => pods.map((pod) => `${node} ${podFacts(pod)}`)).sort(),
    ]),
    deployments: byKey(api.list('Deployment'), ({ spec, status }) => [spec.replicas, status.readyReplicas ?? 0]),
    namespaces: byKey(api.list('Namespace'), ({ metadata }) => metadata.labels),
    warns: namespace !== undefined && api.list('Event', { namespace }).some(({ type }) => type === 'Warning'),
  };
}

/** Further Deployments and namespaces contradict nothing that a lesson says. */
export function agreesWith(found: ClusterFacts, expected: ClusterFacts): boolean {
  const hasAll = (kind: 'deployments' | 'namespaces'): boolean =>
    Object.entries(expected[kind]).every(([key, facts]) => equal(found[kind][key], facts));
  return (
    equal(found.nodes, expected.nodes) &&
    equal(found.daemonSets, expected.daemonSets) &&
    hasAll('deployments') &&
    hasAll('namespaces') &&
    (expected.warns || !found.warns)
  );
}
