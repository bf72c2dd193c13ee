import type { core, Kinds } from '../../types';
import { internalForm } from '../quoted-objects';
import { allocateAddresses, isExternallyAccessible, needsHealthCheck } from '../services';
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
  const { type, clusterIP, ipFamilies, ipFamilyPolicy, ports = [] } = spec;
  const address = path.child('clusterIPs').at(0);
  const external = type === 'NodePort' || type === 'LoadBalancer';
  if (old?.spec.clusterIP && clusterIP && clusterIP !== old.spec.clusterIP)
    address.invalid(spec.clusterIPs, 'may not change once set');
  if (ports.length === 0 && clusterIP !== 'None' && type !== 'ExternalName') path.child('ports').required();
  if (external && clusterIP === 'None') address.invalid(clusterIP, `may not be set to 'None' for ${type} services`);
  if (type === 'ExternalName') {
    const given = { clusterIPs: spec.clusterIPs ?? clusterIP, ipFamilies, ipFamilyPolicy };
    for (const [field, value] of Object.entries(given))
      if (value) path.child(field).forbidden('may not be set for ExternalName services');
    path.child('externalName').named(spec.externalName?.replace(/\.$/, ''), dnsSubdomain);
  }
  validatePorts(ports, path.child('ports'));
  validateLabels(spec.selector, path.child('selector'));
  path.child('sessionAffinity').oneOf(spec.sessionAffinity, ['ClientIP', 'None']);
  const timeout = spec.sessionAffinityConfig?.clientIP?.timeoutSeconds ?? 1;
  if (timeout <= 0 || timeout > 86400)
    path
      .child('sessionAffinityConfig.clientIP.timeoutSeconds')
      .invalid(timeout, 'must be greater than 0 and less than 86400');
  path.child('ipFamilies').each(ipFamilies, (family, at) => at.oneOf(family, ['IPv4', 'IPv6']));
  path.child('ipFamilyPolicy').oneOf(ipFamilyPolicy, ['PreferDualStack', 'RequireDualStack', 'SingleStack']);
  if (clusterIP !== 'None') address.follows(clusterIP, ipAddress);
  path.child('externalIPs').each(spec.externalIPs, (ip, at) => {
    at.follows(ip, ipAddress);
    if (ip === '0.0.0.0') at.invalid(ip, 'may not be unspecified (0.0.0.0)');
    if (ip.startsWith('127.')) at.invalid(ip, 'may not be in the loopback range (127.0.0.0/8, ::1/128)');
  });
  path.child('type').oneOf(type, ['ClusterIP', 'ExternalName', 'LoadBalancer', 'NodePort']);
  path.child('ports').each(ports, ({ port, protocol, nodePort }, at, i) => {
    if (type === 'ClusterIP' && nodePort) at.child('nodePort').forbidden("may not be used when `type` is 'ClusterIP'");
    if (nodePort && ports.findIndex((other) => other.nodePort === nodePort && other.protocol === protocol) < i)
      at.child('nodePort').duplicate(nodePort);
    if (ports.findIndex((other) => other.port === port && other.protocol === protocol) < i)
      at.duplicate(internalForm('ServicePort', { port, protocol }));
  });
  // The server spells the ranges' field with a capital.
  const { loadBalancerSourceRanges: LoadBalancerSourceRanges, allocateLoadBalancerNodePorts, loadBalancerClass } = spec;
  const forBalancers = { loadBalancerClass, LoadBalancerSourceRanges, allocateLoadBalancerNodePorts };
  for (const [field, value] of Object.entries(forBalancers))
    if (type !== 'LoadBalancer' && value !== undefined)
      path.child(field).forbidden("may only be used when `type` is 'LoadBalancer'");
  path.child('LoadBalancerSourceRanges').each(LoadBalancerSourceRanges, (range, at) => {
    const [, ip = ''] = /^(.*)\/\d{1,3}$/.exec(range.trim()) ?? [];
    if (ipAddress(ip).length > 0) at.invalid(range, 'must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)');
  });
  const policy = path.child('externalTrafficPolicy');
  if (isExternallyAccessible(spec)) policy.oneOf(spec.externalTrafficPolicy, TRAFFIC_POLICIES);
  else if (spec.externalTrafficPolicy)
    policy.invalid(spec.externalTrafficPolicy, 'may only be set for externally-accessible services');
  if (spec.healthCheckNodePort && !needsHealthCheck(spec))
    path
      .child('healthCheckNodePort')
      .invalid(
        spec.healthCheckNodePort,
        "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'",
      );
  path.child('internalTrafficPolicy').oneOf(spec.internalTrafficPolicy, TRAFFIC_POLICIES);
  path
    .child('trafficDistribution')
    .oneOf(spec.trafficDistribution, ['PreferClose', 'PreferSameZone', 'PreferSameNode']);
}

function warnOfIgnoredFields({ spec }: Kinds['Service']): string[] {
  const headless = spec.clusterIP === 'None';
  const named = spec.type === 'ExternalName';
  return [
    headless && spec.loadBalancerIP && 'spec.loadBalancerIP is ignored for headless services',
    headless && spec.externalIPs && 'spec.externalIPs is ignored for headless services',
    headless && spec.sessionAffinity === 'ClientIP' && 'spec.SessionAffinity is ignored for headless services',
    named && spec.externalIPs && 'spec.externalIPs is ignored when spec.type is "ExternalName"',
    !named && spec.externalName && 'spec.externalName is ignored when spec.type is not "ExternalName"',
  ].flatMap((warning) => warning || []);
}

function defaultServiceSpec(spec: core.ServiceSpec): void {
  spec.type ??= 'ClusterIP';
  spec.sessionAffinity ??= 'None';
  if (spec.sessionAffinity === 'None') delete spec.sessionAffinityConfig;
  if (spec.sessionAffinity === 'ClientIP')
    spec.sessionAffinityConfig = { clientIP: { timeoutSeconds: 10800, ...spec.sessionAffinityConfig?.clientIP } };
  for (const port of spec.ports ?? []) port.targetPort ||= port.port;
  if (isExternallyAccessible(spec)) spec.externalTrafficPolicy ??= 'Cluster';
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
  warnings: warnOfIgnoredFields,
  notes: ({ spec }) =>
    spec.type === 'LoadBalancer'
      ? ['As on kind, nothing provides load balancers, so the external IP stays pending.']
      : [],
  selectableFields: { 'spec.clusterIP': ({ spec }) => spec.clusterIP, 'spec.type': ({ spec }) => spec.type },
  exposable: true,
};
