import type { Api } from '../cluster/api/types';
import type { Cluster } from '../cluster/cluster';
import { apiServerRuns } from '../cluster/control-plane';
import { withLastRenewal } from '../cluster/nodes/kubelet/leases';
import type { KubeObject } from '../cluster/types';

/** All that kubectl can reach of a cluster. */
export interface Server {
  readonly api: Api;
  /** What a real API server fetches from the kubelets: logs, exec sessions and usage. */
  readonly kubelets: Pick<
    Cluster['nodes'],
    'logs' | 'onLog' | 'isRunning' | 'standInNote' | 'exec' | 'usage' | 'nodeUsage'
  >;
  /** Whether the API server and etcd are running. */
  isUp(): boolean;
  /** The lab stores no heartbeats, so a node's Lease gets its `renewTime` when it is read. Other objects are unchanged. */
  withLastRenewal<T extends KubeObject>(object: T): T;
}

export function serverOf(cluster: Cluster): Server {
  return {
    api: cluster.api,
    kubelets: cluster.nodes,
    isUp: () => apiServerRuns(cluster.world),
    withLastRenewal: (object) => withLastRenewal(cluster.world, object),
  };
}
