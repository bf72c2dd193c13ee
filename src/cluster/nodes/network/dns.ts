import type { ApiReader } from '../../api/types';
import type { World } from '../../world';
import { addressOf, allMachines } from '../machine/state';
import { hostnameOf, usesClusterDns, type PodRun } from '../runtime/pod-runs';
import { backendsOf } from './services';

export const LOOPBACK = '127.0.0.1';

/** The address of a name, as seen from a Pod, or from a node if `from` is undefined. */
export function resolveName(world: World, api: ApiReader, from: PodRun | undefined, name: string): string | undefined {
  if (name === 'localhost' || name === '0.0.0.0' || name === '[::1]' || name.startsWith('127.')) return LOOPBACK;
  if (/^\d+(\.\d+){3}$/.test(name)) return name;
  if (from && name === hostnameOf(from)) return from.ip;
  const machine = allMachines(world).find((each) => each.name === name);
  if (machine) return addressOf(machine);
  const [, serviceName = '', namespace] =
    /^([\w-]+)(?:\.([\w-]+)(?:\.svc(?:\.cluster\.local\.?)?)?)?$/.exec(name) ?? [];
  const service =
    from && usesClusterDns(from) && api.get('Service', namespace ?? from.pod.metadata.namespace, serviceName);
  if (!service) return undefined;
  return service.spec.clusterIP === 'None' ? backendsOf(api, service)[0]?.status.podIP : service.spec.clusterIP;
}
