import { portNumber } from '../../cluster/nodes/network/services';
import { isKind, type Kinds, type KubeObject, type Pod } from '../../cluster/types';
import { KubectlError } from '../errors';

export interface ForwardedPort {
  /** 0 for any free one. */
  local: number;
  remote: number;
}

type Service = Kinds['Service'];

const isNumber = (text: string): boolean => /^[-+]?\d+$/.test(text);

function containerPort(pod: Pod, port: number | string): number {
  const number = portNumber(pod.spec.containers, port);
  if (number === undefined) throw new KubectlError(`Pod '${pod.metadata.name}' does not have a named port '${port}'`);
  return number;
}

function servicePort({ metadata, spec }: Service, name: string): number {
  const found = spec.ports?.find((each) => (each.name ?? '') === name);
  if (!found) throw new KubectlError(`Service '${metadata.name}' does not have a named port '${name}'`);
  return found.port;
}

function targetPort({ metadata, spec }: Service, pod: Pod, port: number): number {
  const found = spec.ports?.find((each) => each.port === port);
  if (!found) throw new KubectlError(`Service ${metadata.name} does not have a service port ${port}`);
  return spec.clusterIP === 'None' ? port : containerPort(pod, found.targetPort ?? port);
}

function parsePort(side: 'local' | 'remote', text: string): number {
  const problem = !/^\d+$/.test(text) ? 'invalid syntax' : Number(text) > 65535 && 'value out of range';
  if (problem)
    throw new KubectlError(`error parsing ${side} port '${text}': strconv.ParseUint: parsing "${text}": ${problem}`);
  return Number(text);
}

/** Reads `PORT`, `LOCAL:REMOTE` or `:REMOTE`. A remote port may be a name, and a Service's stands for its target. */
export function resolvePort(word: string, object: KubeObject, pod: Pod): ForwardedPort {
  const parts = word.split(':');
  const [local = '', remote = local] = parts.length === 2 ? parts : parts.slice(0, 1);
  const service = isKind(object, 'Service') ? object : undefined;
  const port = isNumber(remote) ? Number(remote) : service ? servicePort(service, remote) : containerPort(pod, remote);
  const declared = service
    ? (service.spec.ports ?? []).filter((each) => each.port === port)
    : pod.spec.containers.flatMap(({ ports = [] }) => ports).filter((each) => each.containerPort === port);
  if (declared.length > 0 && declared.every(({ protocol }) => protocol === 'UDP'))
    throw new KubectlError(`UDP protocol is not supported for ${remote}`);
  const forwarded = {
    local: parsePort('local', local === remote ? String(port) : local || '0'),
    remote: parsePort('remote', String(service ? targetPort(service, pod, port) : port)),
  };
  if (forwarded.remote === 0) throw new KubectlError('remote port must be > 0');
  return forwarded;
}
