import type { Cluster } from '../cluster/cluster';
import { LOOPBACK } from '../cluster/nodes/network/dns';
import type { Connection } from '../cluster/nodes/network/network';
import { curl } from '../cluster/nodes/programs/curl';
import { listenersOn } from '../kubectl/forwarding/listeners';
import type { Process } from '../sh/types';

/** curl on the learner's machine, which reaches forwarded ports and the nodes' addresses. */
export function localCurl(cluster: Cluster, proc: Process): number {
  const connect = (_from: unknown, host: string, port: number, path?: string): Connection => {
    if (/^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(host)) {
      const accept = listenersOn(proc.machine).get(port);
      if (!accept)
        proc.note(`Nothing on this machine listens on port ${port}. kubectl port-forward brings a Pod's port here.`);
      return accept?.(path) ?? { address: LOOPBACK, failure: 'refused' };
    }
    if (!/^\d+(\.\d+){3}$/.test(host)) return {};
    if (host.startsWith('10.'))
      proc.note("Pods' and Services' addresses work only inside the cluster. From here, use kubectl port-forward.");
    return cluster.nodes.network.connectFromOutside(host, port, path);
  };
  return curl({ network: { connect }, recorder: { observe: (_question, look) => look() } }, proc);
}
