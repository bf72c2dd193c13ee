import type { ApiReader } from '../cluster/api/types';
import { byAge } from '../cluster/pods';
import { controllerOf, type Node, type Pod } from '../cluster/types';
import { podStatus } from '../kubectl/printers/pod-status';
import type { BesidePod, DeploymentView } from '../protocol/diagram';
import { podState } from './nodes';

/** The Deployment `namespace/name`, which need not exist, and its Pods node by node. */
export function besideView(
  api: ApiReader,
  key: string,
): { deployment: DeploymentView; podsOn(node: Node): BesidePod[] } {
  const [namespace = '', name = ''] = key.split('/');
  const live = api.get('Deployment', namespace, name);
  const counts = live && { replicas: live.spec.replicas ?? 1, ready: live.status.readyReplicas ?? 0 };

  function owns(pod: Pod): boolean {
    const owner = controllerOf(pod);
    const replicaSet = owner && api.byUid(owner.uid);
    return live !== undefined && replicaSet !== undefined && controllerOf(replicaSet)?.uid === live.metadata.uid;
  }

  return {
    deployment: { key, name, ...(counts && { counts }) },
    podsOn: (node) =>
      api
        .podsOn(node.metadata.name)
        .filter(owns)
        .sort(byAge)
        .map((pod) => ({ name: pod.metadata.name, status: podStatus(pod).status, state: podState(pod) })),
  };
}
