import type { User } from '../cluster/api/authorization';
import type { Api, StatusError } from '../cluster/api/types';
import type { Cluster } from '../cluster/cluster';
import { apiServerRuns } from '../cluster/control-plane';
import { withLastRenewal } from '../cluster/nodes/kubelet/leases';
import type { KubeObject, Pod } from '../cluster/types';

/** What RBAC judges: a verb on a kind, or on a `path` that is not a resource. */
export interface Request {
  verb: string;
  kind?: string;
  path?: string;
  subresource?: string;
  namespace?: string;
  name?: string;
}

/** All that kubectl can reach of a cluster. */
export interface Server {
  /** Checks no permissions, so it is for discovery and the lab's own notes. */
  readonly api: Api;
  /** The API with the user's permissions. */
  readonly userApi: Api;
  /** Who is impersonated, if anyone is. */
  readonly user?: User;
  /** The server's answer if the user may not make this request. */
  readonly refusal: (request: Request) => StatusError | undefined;
  /** What a real API server fetches from the kubelets: logs, exec sessions and usage. */
  readonly kubelets: Pick<
    Cluster['nodes'],
    'logs' | 'onLog' | 'isRunning' | 'standInNote' | 'exec' | 'dial' | 'network' | 'usage' | 'nodeUsage'
  >;
  /** For the names that kubectl makes up, from the world's seed. */
  readonly random: Cluster['world']['random'];
  /** Whether the API server and etcd are running. */
  isUp(): boolean;
  /** The lab stores no heartbeats, so a node's Lease gets its `renewTime` when it is read. Other objects are unchanged. */
  withLastRenewal<T extends KubeObject>(object: T): T;
}

/** Throws unless the user may use this subresource of a Pod. A stream can be opened with either of two verbs. */
export function checkPodAccess({ refusal }: Server, { metadata: { namespace, name } }: Pod, subresource: string): void {
  const request = { kind: 'Pod', namespace, name, subresource };
  const asGet = refusal({ ...request, verb: 'get' });
  const error = asGet && subresource !== 'log' ? refusal({ ...request, verb: 'create' }) : asGet;
  if (error) throw error;
}

export function serverOf(cluster: Cluster): Server {
  return {
    api: cluster.api,
    userApi: cluster.api,
    refusal: () => undefined,
    random: cluster.world.random,
    kubelets: cluster.nodes,
    isUp: () => apiServerRuns(cluster.world),
    withLastRenewal: (object) => withLastRenewal(cluster.world, object),
  };
}
