import type { core } from '../../types';
import { portNumber } from '../network/services';
import type { RunningContainer } from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';

type Needs = Pick<Kubelet, 'network' | 'runtime'>;

export interface CheckResult {
  failure?: string;
  answered: boolean;
}

/** A probe or hook that the kubelet sends from the node to a container's port. */
export function checkOverNetwork(
  kubelet: Needs,
  container: RunningContainer,
  { httpGet, tcpSocket, grpc }: Pick<core.Probe, 'httpGet' | 'tcpSocket' | 'grpc'>,
): CheckResult {
  if (container.instance.launch.missing || kubelet.runtime.isStandIn(container)) return { answered: true };
  const { run, spec } = container;
  const named = (httpGet ?? tcpSocket ?? grpc)?.port ?? 0;
  const port = portNumber([spec], named);
  if (port === undefined) return { failure: `strconv.Atoi: parsing "${named}": invalid syntax`, answered: false };
  const address = `${httpGet?.host ?? tcpSocket?.host ?? run.ip}:${port}`;
  const path = `/${httpGet?.path?.replace(/^\//, '') ?? ''}`;
  const server = kubelet.network.serverAt(run.node, run.ip ?? '', port);
  if (!server) {
    const request = httpGet ? `Get "${(httpGet.scheme ?? 'HTTP').toLowerCase()}://${address}${path}": ` : '';
    const failure = grpc
      ? `timeout: failed to connect service "${address}" within 1s: context deadline exceeded`
      : `${request}dial tcp ${address}: connect: connection refused`;
    return { failure, answered: false };
  }
  const status = httpGet ? kubelet.network.get(server, path).status : 200;
  return status < 400
    ? { answered: true }
    : { failure: `HTTP probe failed with statuscode: ${status}`, answered: true };
}
