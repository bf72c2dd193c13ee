import { statusOfContainer } from '../containers/pods';
import { own } from '../../base/json';
import { parseQuantity } from '../../cluster/api/quantity';
import { formatValue, quote, sortedEntries } from '../../cluster/go-format';
import type { core, Pod } from '../../cluster/types';
import { orNone } from '../printers/tables/column';
import { longTime, sortedBy, type Description } from './description';

/** A template's containers have no Pod, and so no status. */
export function describeContainer(out: Description, container: core.Container, pod?: Pod): void {
  const status = pod && statusOfContainer(pod, container.name);
  if (status) out.fields({ 'Container ID': status.containerID });
  out.fields({ Image: container.image });
  if (status) out.fields({ 'Image ID': status.imageID });
  describePorts(out, container.ports ?? []);

  const seccomp = container.securityContext?.seccompProfile;
  out.optional({ SeccompProfile: seccomp?.type });
  out.indented().optional({ LocalhostProfile: seccomp?.localhostProfile });
  describeLines(out, 'Command', container.command?.join('\n').split('\n'));
  describeLines(out, 'Args', container.args?.join('\n').split('\n'));
  if (status) {
    describeState(out, 'State', status.state);
    if (status.lastState?.terminated) describeState(out, 'Last State', status.lastState);
    out.fields({ Ready: status.ready ? 'True' : 'False', 'Restart Count': status.restartCount });
  }
  describeResources(out, container.resources);
  out.optional({
    Liveness: probeText(container.livenessProbe),
    Readiness: probeText(container.readinessProbe),
    Startup: probeText(container.startupProbe),
  });
  describeLines(out, 'Environment Variables from', container.envFrom?.map(envSourceLine));
  describeLines(
    out,
    'Environment',
    container.env?.flatMap((entry) => envLines(entry, container, pod)),
    '<none>',
  );
  describeLines(out, 'Mounts', sortedBy(container.volumeMounts, (mount) => mount.mountPath).map(mountLine), '<none>');
  const devices = sortedBy(container.volumeDevices, (device) => device.devicePath);
  describeLines(
    out,
    'Devices',
    devices.map(({ devicePath, name }) => `${devicePath} from ${name}`),
  );
}

export function describeResources(out: Description, resources: core.ResourceRequirements = {}): void {
  const lines = (amounts: Record<string, string> | undefined): string[] =>
    sortedEntries(amounts).map(([name, amount]) => `${name}:\t${amount}`);
  describeLines(out, 'Limits', lines(resources.limits));
  describeLines(out, 'Requests', lines(resources.requests));
}

function describeLines(out: Description, title: string, lines: string[] = [], whenEmpty?: string): void {
  if (lines.length === 0) return out.optional({ [title]: whenEmpty });
  const body = out.section(title);
  for (const line of lines) body.line(line);
}

function describePorts(out: Description, ports: core.ContainerPort[]): void {
  const plural = ports.length > 1 ? 's' : '';
  const text = (side: 'containerPort' | 'hostPort'): string =>
    orNone(
      ports.map((port) => `${port[side] ?? 0}/${port.protocol ?? ''}${port.name ? ` (${port.name})` : ''}`).join(', '),
    );
  out.fields({ [`Port${plural}`]: text('containerPort'), [`Host Port${plural}`]: text('hostPort') });
}

function describeState(
  out: Description,
  label: string,
  { running, waiting, terminated }: core.ContainerState = {},
): void {
  out.fields({ [label]: running ? 'Running' : terminated ? 'Terminated' : 'Waiting' });
  const started = running ?? terminated;
  out.indented().optional({
    Reason: (waiting ?? terminated)?.reason,
    Message: terminated?.message,
    'Exit Code': terminated?.exitCode,
    Signal: terminated?.signal,
    Started: started && longTime(started.startedAt),
    Finished: terminated && longTime(terminated.finishedAt),
  });
}

function probeAction({ exec, httpGet, tcpSocket, grpc }: core.Probe): string {
  if (exec) return `exec ${formatValue(exec.command ?? [])}`;
  if (tcpSocket) return `tcp-socket ${tcpSocket.host ?? ''}:${tcpSocket.port}`;
  if (grpc) return `grpc <pod>:${grpc.port} ${grpc.service ?? ''}`;
  if (!httpGet) return 'unknown';
  const path = (httpGet.path ?? '').replace(/^(?=[^/])/, '/').replace(/[^\w$&+,/:;=@.~-]/gu, percentEncode);
  return `http-get ${httpGet.scheme?.toLowerCase()}://${httpGet.host ?? ''}:${httpGet.port}${path}`;
}

function percentEncode(character: string): string {
  return Array.from(
    new TextEncoder().encode(character),
    (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`,
  ).join('');
}

function probeText(probe: core.Probe | undefined): string | undefined {
  if (!probe) return undefined;
  const { initialDelaySeconds = 0, timeoutSeconds, periodSeconds, successThreshold, failureThreshold } = probe;
  const timing = `delay=${initialDelaySeconds}s timeout=${timeoutSeconds}s period=${periodSeconds}s`;
  return `${probeAction(probe)} ${timing} #success=${successThreshold} #failure=${failureThreshold}`;
}

function envSourceLine({ configMapRef, secretRef, prefix }: core.EnvFromSource): string {
  const { name = '', optional = false } = configMapRef ?? secretRef ?? {};
  return `${name}\t${configMapRef ? 'ConfigMap' : 'Secret'}${prefix ? ` with prefix '${prefix}'` : ''}\tOptional: ${optional}`;
}

function envLines({ name, value = '', valueFrom }: core.EnvVar, container: core.Container, pod?: Pod): string[] {
  if (!valueFrom) return value.split('\n').map((line, i) => `${i === 0 ? `${name}:` : ''}\t${line}`);
  const { fieldRef, resourceFieldRef, secretKeyRef, configMapKeyRef } = valueFrom;
  if (fieldRef) {
    // kubectl resolves only these two, although the container gets every field.
    const known = { 'metadata.name': pod?.metadata.name, 'metadata.namespace': pod?.metadata.namespace };
    return [`${name}:\t${own(known, fieldRef.fieldPath) ?? ''} (${fieldRef.apiVersion}:${fieldRef.fieldPath})`];
  }
  if (resourceFieldRef)
    return [`${name}:\t${resourceValue(resourceFieldRef, container)} (${resourceFieldRef.resource})`];
  const key = secretKeyRef ?? configMapKeyRef;
  if (!key) return [];
  const place = `${secretKeyRef ? 'in secret' : 'of config map'} '${key.name}'`;
  return [`${name}:\t<set to the key '${key.key}' ${place}>\tOptional: ${key.optional ?? false}`];
}

function resourceValue({ resource, divisor = '0' }: core.ResourceFieldSelector, { resources }: core.Container): string {
  const [side, name = ''] = resource.split('.');
  const amount = parseQuantity(own(side === 'limits' ? resources?.limits : resources?.requests, name) ?? 0);
  if (amount === 0 && (resource === 'limits.cpu' || resource === 'limits.memory')) return 'node allocatable';
  return `${Math.ceil(Math.round(amount * 1000) / Math.round((parseQuantity(divisor) || 1) * 1000))}`;
}

function mountLine({ mountPath, name, readOnly, subPath }: core.VolumeMount): string {
  return `${mountPath} from ${name} (${readOnly ? 'ro' : 'rw'}${subPath ? `,path=${quote(subPath)}` : ''})`;
}
