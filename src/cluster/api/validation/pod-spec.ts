import type { core } from '../../types';
import { validateContainers } from './containers';
import type { Path } from './errors';
import { validateAnnotations, validateLabels } from './metadata';
import { dnsLabel, dnsSubdomain, ipAddress, qualifiedName } from './names';
import { validateAffinity, validateSpread, validateTolerations } from './scheduling';
import { validatePodSecurityContext } from './security';
import { validateVolumes } from './volumes';

export const PREEMPTION_POLICIES = ['PreemptLowerPriority', 'Never'];

function validateHostNetworkPorts({ containers }: core.PodSpec, path: Path): void {
  path.child('containers').each(containers, ({ ports }, container) =>
    container.child('ports').each(ports, ({ hostPort, containerPort }, at) => {
      if (hostPort && hostPort !== containerPort)
        at.child('hostPort').invalid(hostPort, 'must match `containerPort` when `hostNetwork` is true');
    }),
  );
}

function validateDnsConfig({ dnsPolicy, dnsConfig }: core.PodSpec, path: Path): void {
  const { nameservers = [], options } = dnsConfig ?? {};
  const servers = path.child('nameservers');
  if (dnsPolicy === 'None' && !dnsConfig) return path.required('must provide `dnsConfig` when `dnsPolicy` is None');
  if (dnsPolicy === 'None' && nameservers.length === 0)
    return servers.required('must provide at least one DNS nameserver when `dnsPolicy` is None');
  if (nameservers.length > 3) servers.invalid(nameservers, 'must not have more than 3 nameservers');
  servers.each(nameservers, (address, at) => at.follows(address, ipAddress));
  path.child('options').each(options, ({ name }, at) => {
    if (!name) at.required('must not be empty');
  });
}

export function validatePodSpec(spec: core.PodSpec, path: Path): void {
  validateContainers(spec, validateVolumes(spec.volumes, path.child('volumes')), path);
  if (spec.hostNetwork) validateHostNetworkPorts(spec, path);
  path.child('restartPolicy').oneOf(spec.restartPolicy, ['Always', 'OnFailure', 'Never']);
  path.child('dnsPolicy').oneOf(spec.dnsPolicy, ['ClusterFirstWithHostNet', 'ClusterFirst', 'Default', 'None']);
  validateLabels(spec.nodeSelector, path.child('nodeSelector'));
  validatePodSecurityContext(spec, path.child('securityContext'));
  if (spec.affinity) validateAffinity(spec.affinity, path.child('affinity'));
  validateDnsConfig(spec, path.child('dnsConfig'));
  path
    .child('readinessGates')
    .each(spec.readinessGates, (gate, at) => at.child('conditionType').follows(gate.conditionType, qualifiedName));
  const gates = new Set<string>();
  path.child('schedulingGates').each(spec.schedulingGates, ({ name }, at) => {
    at.follows(name, qualifiedName);
    at.unique(name, gates);
  });
  path.child('topologySpreadConstraints').each(spec.topologySpreadConstraints, validateSpread);
  for (const field of ['hostNetwork', 'hostPID', 'hostIPC'] as const)
    if (spec.hostUsers === false && spec[field]) path.child(field).forbidden('when `hostUsers` is false');
  path.child('serviceAccountName').follows(spec.serviceAccountName, dnsSubdomain);
  path.child('nodeName').follows(spec.nodeName, dnsSubdomain);
  path.child('activeDeadlineSeconds').between(spec.activeDeadlineSeconds, 1, 2 ** 31 - 1);
  path.child('hostname').follows(spec.hostname, dnsLabel);
  path.child('subdomain').follows(spec.subdomain, dnsLabel);
  validateTolerations(spec.tolerations, path.child('tolerations'));
  path.child('hostAliases').each(spec.hostAliases, ({ ip, hostnames }, at) => {
    at.child('ip').follows(ip, ipAddress);
    at.child('hostnames').each(hostnames, (name, place) => place.follows(name, dnsSubdomain));
  });
  path.child('priorityClassName').follows(spec.priorityClassName, dnsSubdomain);
  path.child('runtimeClassName').follows(spec.runtimeClassName, dnsSubdomain);
  path.child('preemptionPolicy').oneOf(spec.preemptionPolicy, PREEMPTION_POLICIES);
  path.child('os').oneOf(spec.os?.name, ['linux', 'windows']);
}

export function validateTemplate({ metadata, spec }: core.PodTemplateSpec, path: Path): void {
  validateLabels(metadata?.labels, path.child('labels'));
  validateAnnotations(metadata?.annotations, path.child('annotations'));
  if (spec) validatePodSpec(spec, path.child('spec'));
  if (spec?.ephemeralContainers)
    path.child('spec.ephemeralContainers').forbidden('ephemeral containers not allowed in pod template');
}
