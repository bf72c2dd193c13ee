import { equal } from '../../../base/json';
import type { core } from '../../types';
import { allContainers } from '../pod-resources';
import { describeChange } from './changes';
import { validateEnv } from './env';
import type { Path } from './errors';
import { dnsLabel, headerName, portName } from './names';
import { validateResources } from './resources';
import { validateContainerSecurity } from './security';
import { validateMounts } from './volumes';

export const PROTOCOLS = ['SCTP', 'TCP', 'UDP'];
const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe'] as const;
const PROBE_NUMBERS = [
  'initialDelaySeconds',
  'timeoutSeconds',
  'periodSeconds',
  'successThreshold',
  'failureThreshold',
] as const;

export function validatePort(port: number | string | undefined, path: Path): void {
  if (typeof port === 'string') path.follows(port, portName);
  else path.between(port, 1, 65535);
}

function validatePorts(ports: core.ContainerPort[] | undefined, path: Path): void {
  const names = new Set<string>();
  path.each(ports, (port, at) => {
    at.child('name').follows(port.name, portName);
    if (port.name && portName(port.name).length === 0) at.child('name').unique(port.name, names);
    if (port.containerPort) validatePort(port.containerPort, at.child('containerPort'));
    else at.child('containerPort').required();
    validatePort(port.hostPort, at.child('hostPort'));
    at.child('protocol').oneOf(port.protocol, PROTOCOLS);
  });
}

function validateHandler(handler: core.Probe & core.LifecycleHandler, spec: core.PodSpec, path: Path): void {
  const [type, ...others] = (['exec', 'httpGet', 'tcpSocket', 'grpc', 'sleep'] as const).filter((key) => handler[key]);
  if (!type) return path.required('must specify a handler type');
  const at = path.child(type);
  if (type === 'exec') {
    if (!handler.exec?.command) at.child('command').required();
  } else if (type === 'sleep') {
    const [seconds, grace] = [handler.sleep?.seconds ?? 0, spec.terminationGracePeriodSeconds ?? 0];
    if (seconds < 0 || seconds > grace)
      at.invalid(seconds, `must be non-negative and less than terminationGracePeriodSeconds (${grace})`);
  } else validatePort(handler[type]?.port, at.child('port'));
  if (type === 'httpGet') {
    at.child('scheme').oneOf(handler.httpGet?.scheme, ['HTTP', 'HTTPS']);
    for (const { name } of handler.httpGet?.httpHeaders ?? []) at.child('httpHeaders').follows(name, headerName);
  }
  for (const other of others) path.child(other).forbidden('may not specify more than 1 handler type');
}

function validateProbesAndHooks(container: core.Container, spec: core.PodSpec, path: Path): void {
  for (const hook of ['postStart', 'preStop'] as const) {
    const handler = container.lifecycle?.[hook];
    if (handler) validateHandler(handler, spec, path.child(`lifecycle.${hook}`));
  }
  for (const name of PROBES) {
    const probe = container[name];
    if (!probe) continue;
    const at = path.child(name);
    validateHandler(probe, spec, at);
    for (const field of PROBE_NUMBERS) at.child(field).nonNegative(probe[field]);
    const grace = probe.terminationGracePeriodSeconds;
    if (grace !== undefined && grace <= 0)
      at.child('terminationGracePeriodSeconds').invalid(grace, 'must be greater than 0');
    if (name !== 'readinessProbe') {
      if (probe.successThreshold !== 1) at.child('successThreshold').invalid(probe.successThreshold, 'must be 1');
    } else if (grace !== undefined)
      at.child('terminationGracePeriodSeconds').invalid(grace, 'must not be set for readinessProbes');
  }
}

function validateCommon(container: core.Container, spec: core.PodSpec, volumes: Set<string>, path: Path): void {
  path.child('name').named(container.name, dnsLabel);
  if (!container.image) path.child('image').required();
  path.child('terminationMessagePolicy').oneOf(container.terminationMessagePolicy, ['File', 'FallbackToLogsOnError']);
  validatePorts(container.ports, path.child('ports'));
  validateEnv(container, path);
  validateMounts(container, volumes, path.child('volumeMounts'));
  path.child('imagePullPolicy').oneOf(container.imagePullPolicy, ['Always', 'IfNotPresent', 'Never']);
  validateResources(container.resources ?? {}, path.child('resources'));
  if (container.securityContext)
    validateContainerSecurity(container.securityContext, spec, path.child('securityContext'));
}

function validateHostPorts(container: core.Container, taken: Set<string>, path: Path): void {
  path.child('ports').each(container.ports, ({ protocol, hostIP = '', hostPort }, at) => {
    if (hostPort) at.child('hostPort').unique(`${protocol}/${hostIP}/${hostPort}`, taken);
  });
}

export function validateEphemeralContainers(spec: core.PodSpec, old: core.PodSpec, path: Path): void {
  const others = allContainers(spec).map(({ name }) => name);
  const names = new Set(others);
  const volumes = new Set(spec.volumes?.map(({ name }) => name));
  path.each(spec.ephemeralContainers, (container, at) => {
    const { name, targetContainerName: target, volumeMounts } = container;
    validateCommon(container, spec, volumes, at);
    at.child('name').unique(name, names);
    if (target && !others.includes(target)) at.child('targetContainerName').notFound(target);
    for (const field of ['ports', 'resources', 'resizePolicy', ...PROBES, 'lifecycle'] as const)
      if (Object.keys(container[field] ?? {}).length > 0)
        at.child(field).forbidden('cannot be set for an Ephemeral Container');
    at.child('volumeMounts').each(volumeMounts, ({ subPath }, mount) => {
      if (subPath) mount.child('subPath').forbidden('cannot be set for an Ephemeral Container');
    });
  });
  for (const before of old.ephemeralContainers ?? []) {
    const now = spec.ephemeralContainers?.find(({ name }) => name === before.name);
    if (equal(now, before)) continue;
    const change = now ? `changed\n${describeChange('EphemeralContainer', before, now)}` : 'removed\n';
    path.forbidden(`existing ephemeral containers "${before.name}" may not be ${change}`);
  }
}

export function validateContainers(spec: core.PodSpec, volumes: Set<string>, path: Path): void {
  const names = new Set<string>();
  const hostPorts = new Set<string>();
  const list = path.child('containers');
  if (!spec.containers?.length) list.required();
  list.each(spec.containers, (container, at) => {
    validateCommon(container, spec, volumes, at);
    at.child('name').unique(container.name, names);
    validateProbesAndHooks(container, spec, at);
  });
  list.each(spec.containers, (container, at) => validateHostPorts(container, hostPorts, at));

  path.child('initContainers').each(spec.initContainers, (container, at) => {
    validateCommon(container, spec, volumes, at);
    at.child('name').unique(container.name, names);
    // Init containers run one at a time, so they may share host ports.
    validateHostPorts(container, new Set(), at);
    if (container.restartPolicy === 'Always') return validateProbesAndHooks(container, spec, at);
    for (const field of ['lifecycle', ...PROBES] as const)
      if (container[field])
        at.child(field).forbidden('may not be set for init containers without restartPolicy=Always');
  });
}
