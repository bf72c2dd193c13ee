import type { core, Kinds } from '../../types';
import { internalForm } from '../quoted-objects';
import { allocateAddresses } from '../services';
import { PROTOCOLS, validatePort } from '../validation/containers';
import type { Path } from '../validation/errors';
import { validateLabels } from '../validation/metadata';
import { dns1035Label, dnsLabel, dnsSubdomain, ipAddress } from '../validation/names';
import type { Kind } from './kind';

const TRAFFIC_POLICIES = ['Cluster', 'Local'];

function validatePorts(ports: core.ServicePort[], path: Path): void {
  const names = new Set<string>();
  path.each(ports, (port, at) => {
    if (port.name || ports.length > 1) at.child('name').named(port.name, dnsLabel);
    if (port.name) at.child('name').unique(port.name, names);
    validatePort(port.port, at.child('port'));
    at.child('protocol').oneOf(port.protocol, PROTOCOLS);
    validatePort(port.targetPort, at.child('targetPort'));
  });
}

function validateService({ spec }: Kinds['Service'], old: Kinds['Service'] | undefined, root: Path): void {
  const path = root.child('spec');
  const { type, clusterIP, ports = [] } = spec;
  const address = path.child('clusterIPs').at(0);
  const external = type === 'NodePort' || type === 'LoadBalancer';
  if (old?.spec.clusterIP && clusterIP && clusterIP !== old.spec.clusterIP)
    address.invalid(spec.clusterIPs, 'may not change once set');
  if (ports.length === 0 && clusterIP !== 'None' && type !== 'ExternalName') path.child('ports').required();
  if (external && clusterIP === 'None') address.invalid(clusterIP, `may not be set to 'None' for ${type} services`);
  if (type === 'ExternalName') path.child('externalName').named(spec.externalName?.replace(/\.$/, ''), dnsSubdomain);
  validatePorts(ports, path.child('ports'));
  validateLabels(spec.selector, path.child('selector'));
  path.child('sessionAffinity').oneOf(spec.sessionAffinity, ['ClientIP', 'None']);
  if (clusterIP !== 'None') address.follows(clusterIP, ipAddress);
  path.child('externalIPs').each(spec.externalIPs, (ip, at) => at.follows(ip, ipAddress));
  path.child('type').oneOf(type, ['ClusterIP', 'ExternalName', 'LoadBalancer', 'NodePort']);
  path.child('ports').each(ports, ({ port, protocol, nodePort }, at, i) => {
    if (type === 'ClusterIP' && nodePort) at.child('nodePort').forbidden("may not be used when `type` is 'ClusterIP'");
    if (ports.findIndex((other) => other.port === port && other.protocol === protocol) < i)
      at.duplicate(internalForm('ServicePort', { port, protocol }));
  });
  const policy = path.child('externalTrafficPolicy');
  if (external || spec.externalIPs) policy.oneOf(spec.externalTrafficPolicy, TRAFFIC_POLICIES);
  else if (spec.externalTrafficPolicy)
    policy.invalid(spec.externalTrafficPolicy, 'may only be set for externally-accessible services');
  path.child('internalTrafficPolicy').oneOf(spec.internalTrafficPolicy, TRAFFIC_POLICIES);
}

function defaultServiceSpec(spec: core.ServiceSpec): void {
  spec.type ??= 'ClusterIP';
  spec.sessionAffinity ??= 'None';
  if (spec.sessionAffinity === 'None') delete spec.sessionAffinityConfig;
  if (spec.sessionAffinity === 'ClientIP')
    spec.sessionAffinityConfig = { clientIP: { timeoutSeconds: 10800, ...spec.sessionAffinityConfig?.clientIP } };
  for (const port of spec.ports ?? []) port.targetPort ||= port.port;
  if (spec.type === 'NodePort' || spec.type === 'LoadBalancer' || (spec.type === 'ClusterIP' && spec.externalIPs))
    spec.externalTrafficPolicy ??= 'Cluster';
  if (spec.type === 'ExternalName') delete spec.internalTrafficPolicy;
  else spec.internalTrafficPolicy ??= 'Cluster';
  if (spec.type === 'LoadBalancer') spec.allocateLoadBalancerNodePorts ??= true;
}

export const service: Kind<Kinds['Service']> = {
  group: '',
  defaults: {
    ServiceSpec: defaultServiceSpec,
  },
  prepareForCreate: (object, store) => allocateAddresses(store, object, undefined),
  prepareForUpdate: (object, old, store) => allocateAddresses(store, object, old),
  nameRule: dns1035Label,
  validate: validateService,
  notes: ({ spec }) =>
    spec.type === 'LoadBalancer'
      ? ['As on kind, nothing provides load balancers, so the external IP stays pending.']
      : [],
  selectableFields: { 'spec.clusterIP': ({ spec }) => spec.clusterIP, 'spec.type': ({ spec }) => spec.type },
  exposable: true,
};
