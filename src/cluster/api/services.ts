import { equal } from '../../base/json';
import { quote } from '../go-format';
import type { Kinds } from '../types';
import { invalid } from './errors';
import type { StoreReader } from './types';
import { ipAddress } from './validation/names';

type Service = Kinds['Service'];
type Spec = Service['spec'];

/** kind's ranges of cluster IPs and node ports. The lowest values are used only when a Service asks for them. */
const NETWORK = '10.96.';
const NODE_PORTS = { first: 30000, firstDynamic: 30086, last: 32767 };

function refuse(service: Service, field: string, message: string): Error {
  return invalid({ kind: 'Service', group: '' }, service.metadata.name, [
    { field, message: `Invalid value: ${message}` },
  ]);
}

function allocateClusterIp(store: StoreReader, service: Service, others: Service[]): void {
  const { spec } = service;
  const { random } = store.world;
  const taken = new Set(others.map((other) => other.spec.clusterIP));
  const wanted = spec.clusterIP;
  if (wanted && wanted !== 'None' && ipAddress(wanted).length === 0) {
    const failure = (why: string): Error =>
      refuse(service, 'spec.clusterIPs', `[${quote(wanted)}]: failed to allocate IP ${wanted}: ${why}`);
    if (!wanted.startsWith(NETWORK)) throw failure('the provided network does not match the current range');
    if (taken.has(wanted)) throw failure('provided IP is already allocated');
  }
  while (!spec.clusterIP || (!wanted && taken.has(spec.clusterIP)))
    spec.clusterIP = `${NETWORK}${1 + random.below(255)}.${1 + random.below(254)}`;
}

function allocateNodePorts(store: StoreReader, service: Service, others: Service[]): void {
  const { first, firstDynamic, last } = NODE_PORTS;
  const ports = service.spec.ports ?? [];
  const taken = new Set(
    others.flatMap(({ spec }) => [spec.healthCheckNodePort, ...(spec.ports ?? []).map((port) => port.nodePort)]),
  );
  ports.forEach(({ nodePort, port }, i) => {
    const failure = (why: string): Error => refuse(service, `spec.ports[${i}].nodePort`, `${nodePort}: ${why}`);
    if (!nodePort) return;
    if (nodePort < first || nodePort > last)
      throw failure(`provided port is not in the valid range. The range of valid ports is ${first}-${last}`);
    // One port may have the same node port for two protocols.
    const isRepeated = ports.slice(0, i).some((other) => other.nodePort === nodePort && other.port !== port);
    if (taken.has(nodePort) || isRepeated) throw failure('provided port is already allocated');
  });
  for (const port of ports) taken.add(port.nodePort);
  const free = Array.from({ length: last - firstDynamic + 1 }, (_, i) => firstDynamic + i).filter(
    (port) => !taken.has(port),
  );
  const take = (field: string): number | undefined => {
    if (free.length === 0) throw refuse(service, field, '0: failed to allocate a nodePort: range is full');
    return free.splice(store.world.random.below(free.length), 1)[0];
  };
  if (service.spec.allocateLoadBalancerNodePorts !== false)
    ports.forEach((port, i) => (port.nodePort ||= take(`spec.ports[${i}].nodePort`)));
  if (needsHealthCheck(service.spec)) service.spec.healthCheckNodePort ??= take('spec.healthCheckNodePort');
}

export function isExternallyAccessible({ type, externalIPs }: Spec): boolean {
  return type === 'NodePort' || type === 'LoadBalancer' || (type === 'ClusterIP' && externalIPs !== undefined);
}

export function needsHealthCheck({ type, externalTrafficPolicy }: Spec): boolean {
  return type === 'LoadBalancer' && externalTrafficPolicy === 'Local';
}

const NEEDED_WHEN: [fields: (keyof Spec)[], isNeeded: (spec: Spec) => boolean][] = [
  [['clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy'], ({ type }) => type !== 'ExternalName'],
  [['healthCheckNodePort'], needsHealthCheck],
  [['allocateLoadBalancerNodePorts', 'loadBalancerClass'], ({ type }) => type === 'LoadBalancer'],
  [['externalTrafficPolicy'], isExternallyAccessible],
];

/** A change of type clears what only the old type needed. A value that the update itself sets is left to be refused. */
function dropUnneeded(spec: Spec, old: Spec): void {
  for (const [fields, isNeeded] of NEEDED_WHEN)
    if (isNeeded(old) && !isNeeded(spec))
      for (const field of fields) if (equal(spec[field], old[field])) delete spec[field];
}

/** Gives a Service its cluster IP and node ports, or lets it keep the ones it had. */
export function allocateAddresses(store: StoreReader, service: Service, old: Service | undefined): void {
  const { spec } = service;
  const others = store.list('Service').filter((other) => other !== old);
  const hasNodePorts = spec.type === 'NodePort' || spec.type === 'LoadBalancer';
  for (const port of spec.ports ?? []) {
    const before = old?.spec.ports?.find(({ name }) => name === port.name)?.nodePort;
    if (hasNodePorts) port.nodePort ??= before;
    else if (port.nodePort === before) delete port.nodePort;
  }
  if (old) dropUnneeded(spec, old.spec);
  if (spec.type === 'ExternalName') return;
  spec.clusterIP ??= spec.clusterIPs?.[0] ?? old?.spec.clusterIP;
  if (!old?.spec.clusterIP) allocateClusterIp(store, service, others);
  spec.clusterIPs = [spec.clusterIP as string];
  const bothFamilies = spec.clusterIP === 'None' && !spec.selector;
  const ipv6 = spec.ipFamilies?.indexOf('IPv6') ?? -1;
  if (!bothFamilies && spec.ipFamilyPolicy === 'RequireDualStack')
    throw refuse(
      service,
      'spec.ipFamilyPolicy',
      '"RequireDualStack": this cluster is not configured for dual-stack services',
    );
  if (!bothFamilies && ipv6 >= 0)
    throw refuse(service, `spec.ipFamilies[${ipv6}]`, '"IPv6": not configured on this cluster');
  spec.ipFamilies ??= bothFamilies ? ['IPv4', 'IPv6'] : ['IPv4'];
  spec.ipFamilyPolicy ??= bothFamilies ? 'RequireDualStack' : 'SingleStack';
  if (needsHealthCheck(spec)) spec.healthCheckNodePort ??= old?.spec.healthCheckNodePort;
  if (hasNodePorts) allocateNodePorts(store, service, others);
}
