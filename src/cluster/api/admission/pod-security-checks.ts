import { byText } from '../../../base/json';
import { quote } from '../../go-format';
import type { core, meta } from '../../types';
import { withEphemeralContainers } from '../pod-resources';

export interface Violation {
  /** `hostPath volumes` */
  reason: string;
  /** `volume "host-proc"` */
  detail: string;
}

type Context = core.SecurityContext & core.PodSecurityContext;

export interface Check {
  /** The level that it belongs to. */
  level: 'baseline' | 'restricted';
  /** The minor version of the standard that brought it. */
  since?: number;
  /** The minor version from which a restricted check covers this baseline check. */
  coveredSince?: number;
  linuxOnly?: true;
  find(spec: core.PodSpec, metadata: meta.ObjectMeta): Violation | undefined;
}

const DEFAULT_CAPABILITIES =
  /^(AUDIT_WRITE|CHOWN|DAC_OVERRIDE|FOWNER|FSETID|KILL|MKNOD|NET_BIND_SERVICE|SETFCAP|SETGID|SETPCAP|SETUID|SYS_CHROOT)$/;
const SAFE_SYSCTLS =
  /^(kernel\.shm_rmid_forced|net\.ipv4\.(ip_local_(port_range|reserved_ports)|ip_unprivileged_port_start|ping_group_range|tcp_(syncookies|fin_timeout|keepalive_(time|intvl|probes)|[rw]mem)))$/;
const SAFE_SELINUX_TYPES = /^container_(init_|kvm_|engine_)?t$/;
const SAFE_VOLUMES =
  /^(name|configMap|csi|downwardAPI|emptyDir|ephemeral|image|persistentVolumeClaim|projected|secret)$/;
const CONFINED = /^(RuntimeDefault|Localhost)$/;

const distinct = (values: string[]): string[] => [...new Set(values)].sort(byText);
const quoted = (values: string[]): string => values.map(quote).join(', ');
const noun = (word: string, items: unknown[]): string => (items.length === 1 ? word : `${word}s`);
const uses = (items: unknown[]): string => (items.length === 1 ? 'uses' : 'use');
const named = (word: string, items: { name: string }[]): string =>
  `${noun(word, items)} ${quoted(items.map(({ name }) => name))}`;

function violation(when: unknown[], reason: string, detail: string): Violation | undefined {
  return when.length > 0 ? { reason, detail } : undefined;
}

/** The containers in which `bad` finds a forbidden value, and all of those values. */
function offenders(
  spec: core.PodSpec,
  bad: (container: core.Container) => (string | false | undefined)[],
): [core.Container[], string[]] {
  const valuesOf = (container: core.Container): string[] => bad(container).filter((value) => typeof value === 'string');
  const containers = withEphemeralContainers(spec).filter((container) => valuesOf(container).length > 0);
  return [containers, distinct(containers.flatMap(valuesOf))];
}

function containersWhere(spec: core.PodSpec, bad: (context: Context) => unknown): core.Container[] {
  return withEphemeralContainers(spec).filter((container) => bad(container.securityContext ?? {}));
}

/** The security contexts that `bad` picks, and their owners as a message names them: `pod`, `containers "a", "b"`. */
function setters(spec: core.PodSpec, bad: (context: Context) => unknown): [string[], Context[]] {
  const pod = spec.securityContext && bad(spec.securityContext) ? [spec.securityContext] : [];
  const containers = containersWhere(spec, bad);
  return [
    [...pod.map(() => 'pod'), ...(containers.length > 0 ? [named('container', containers)] : [])],
    [...pod, ...containers.map((container) => container.securityContext ?? {})],
  ];
}

function appArmor(spec: core.PodSpec, { annotations = {} }: meta.ObjectMeta): Violation | undefined {
  const [who, contexts] = setters(
    spec,
    ({ appArmorProfile }) => appArmorProfile && !CONFINED.test(appArmorProfile.type),
  );
  const annotated = Object.entries(annotations)
    .filter(([key]) => key.startsWith('container.apparmor.security.beta.kubernetes.io/'))
    .filter(([, value]) => !/^($|runtime\/default$|localhost\/)/.test(value))
    .map(([key, value]) => `${key}=${quote(value)}`);
  if (annotated.length > 0) who.push(noun('annotation', annotated));
  const values = [...distinct(contexts.map((context) => context.appArmorProfile?.type ?? '')), ...distinct(annotated)];
  const shown = values.map((value) => `"${value}"`).join(', ');
  return violation(
    who,
    noun('forbidden AppArmor profile', values),
    `${who.join(' and ')} must not set AppArmor profile type to ${shown}`,
  );
}

function addedCapabilities(spec: core.PodSpec, allowed: RegExp): string[] {
  const [containers, added] = offenders(spec, ({ securityContext }) =>
    (securityContext?.capabilities?.add ?? []).filter((name) => !allowed.test(name)),
  );
  const detail = `${named('container', containers)} must not include ${quoted(added)} in securityContext.capabilities.add`;
  return containers.length > 0 ? [detail] : [];
}

function defaultCapabilities(spec: core.PodSpec): Violation | undefined {
  const details = addedCapabilities(spec, DEFAULT_CAPABILITIES);
  return violation(details, 'non-default capabilities', details.join(''));
}

function hostNamespaces(spec: core.PodSpec): Violation | undefined {
  const shared = (['hostNetwork', 'hostPID', 'hostIPC'] as const).filter((field) => spec[field]);
  return violation(shared, 'host namespaces', shared.map((field) => `${field}=true`).join(', '));
}

function hostPaths(spec: core.PodSpec): Violation | undefined {
  const volumes = spec.volumes?.filter((volume) => volume.hostPath) ?? [];
  return violation(volumes, 'hostPath volumes', named('volume', volumes));
}

function hostPorts(spec: core.PodSpec): Violation | undefined {
  const [containers, ports] = offenders(spec, (each) => (each.ports ?? []).map(({ hostPort }) => hostPort?.toString()));
  const detail = `${named('container', containers)} ${uses(containers)} ${noun('hostPort', ports)} ${ports.join(', ')}`;
  return violation(containers, 'hostPort', detail);
}

function probeHosts(spec: core.PodSpec): Violation | undefined {
  const [containers, hosts] = offenders(spec, ({ livenessProbe, readinessProbe, startupProbe, lifecycle }) =>
    [livenessProbe, readinessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop].flatMap((handler) => [
      handler?.httpGet?.host,
      handler?.tcpSocket?.host,
    ]),
  );
  const reason = 'probe or lifecycle host';
  return violation(
    containers,
    reason,
    `${named('container', containers)} ${uses(containers)} ${noun(reason, hosts)} ${quoted(hosts)}`,
  );
}

function privileged(spec: core.PodSpec): Violation | undefined {
  const containers = containersWhere(spec, (context) => context.privileged);
  return violation(
    containers,
    'privileged',
    `${named('container', containers)} must not set securityContext.privileged=true`,
  );
}

function procMount(spec: core.PodSpec): Violation | undefined {
  const [containers, types] = offenders(spec, ({ securityContext: context }) => [
    context?.procMount !== 'Default' && context?.procMount,
  ]);
  return violation(
    containers,
    'procMount',
    `${named('container', containers)} must not set securityContext.procMount to ${quoted(types)}`,
  );
}

function seLinux(spec: core.PodSpec): Violation | undefined {
  const badType = ({ seLinuxOptions: options }: Context): string[] =>
    options?.type && !SAFE_SELINUX_TYPES.test(options.type) ? [options.type] : [];
  const [who, contexts] = setters(
    spec,
    (each) => badType(each)[0] ?? each.seLinuxOptions?.user ?? each.seLinuxOptions?.role,
  );
  const types = distinct(contexts.flatMap(badType));
  const problems = [
    ...(types.length > 0 ? [`${noun('type', types)} ${quoted(types)}`] : []),
    ...(['user', 'role'] as const)
      .filter((field) => contexts.some((context) => context.seLinuxOptions?.[field]))
      .map((field) => `${field} may not be set`),
  ];
  return violation(
    who,
    'seLinuxOptions',
    `${who.join(' and ')} set forbidden securityContext.seLinuxOptions: ${problems.join('; ')}`,
  );
}

function unconfinedSeccomp(spec: core.PodSpec): Violation | undefined {
  const [who, contexts] = setters(spec, ({ seccompProfile }) => seccompProfile && !CONFINED.test(seccompProfile.type));
  const types = quoted(distinct(contexts.map((context) => context.seccompProfile?.type ?? '')));
  return violation(
    who,
    'seccompProfile',
    `${who.join(' and ')} must not set securityContext.seccompProfile.type to ${types}`,
  );
}

function sysctls(spec: core.PodSpec): Violation | undefined {
  const names = (spec.securityContext?.sysctls ?? [])
    .map(({ name }) => name)
    .filter((name) => !SAFE_SYSCTLS.test(name));
  return violation(names, 'forbidden sysctls', names.join(', '));
}

function hostProcess(spec: core.PodSpec): Violation | undefined {
  const [who] = setters(spec, (context) => context.windowsOptions?.hostProcess);
  return violation(
    who,
    'hostProcess',
    `${who.join(' and ')} must not set securityContext.windowsOptions.hostProcess=true`,
  );
}

function privilegeEscalation(spec: core.PodSpec): Violation | undefined {
  const containers = containersWhere(spec, (context) => context.allowPrivilegeEscalation !== false);
  const detail = `${named('container', containers)} must set securityContext.allowPrivilegeEscalation=false`;
  return violation(containers, 'allowPrivilegeEscalation != false', detail);
}

function droppedCapabilities(spec: core.PodSpec): Violation | undefined {
  const keeping = containersWhere(spec, (context) => !context.capabilities?.drop?.includes('ALL'));
  const details = addedCapabilities(spec, /^NET_BIND_SERVICE$/);
  if (keeping.length > 0)
    details.unshift(`${named('container', keeping)} must set securityContext.capabilities.drop=["ALL"]`);
  return violation(details, 'unrestricted capabilities', details.join('; '));
}

function volumeTypes(spec: core.PodSpec): Violation | undefined {
  const badTypes = (volume: core.Volume): string[] => Object.keys(volume).filter((key) => !SAFE_VOLUMES.test(key));
  const volumes = spec.volumes?.filter((volume) => badTypes(volume).length > 0) ?? [];
  const types = distinct(volumes.flatMap(badTypes));
  const detail = `${named('volume', volumes)} ${uses(volumes)} ${noun('restricted volume type', types)} ${quoted(types)}`;
  return violation(volumes, 'restricted volume types', detail);
}

function nonRoot(spec: core.PodSpec): Violation | undefined {
  const reason = 'runAsNonRoot != true';
  const [who] = setters(spec, (context) => context.runAsNonRoot === false);
  const silent = containersWhere(spec, (context) => !context.runAsNonRoot && !spec.securityContext?.runAsNonRoot);
  return (
    violation(who, reason, `${who.join(' and ')} must not set securityContext.runAsNonRoot=false`) ??
    violation(silent, reason, `pod or ${named('container', silent)} must set securityContext.runAsNonRoot=true`)
  );
}

function rootUser(spec: core.PodSpec): Violation | undefined {
  const [who] = setters(spec, (context) => context.runAsUser === 0);
  return violation(who, 'runAsUser=0', `${who.join(' and ')} must not set runAsUser=0`);
}

function requiredSeccomp(spec: core.PodSpec): Violation | undefined {
  const silent = containersWhere(spec, (context) => !context.seccompProfile && !spec.securityContext?.seccompProfile);
  const detail = `pod or ${named('container', silent)} must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost"`;
  return unconfinedSeccomp(spec) ?? violation(silent, 'seccompProfile', detail);
}

/** The Pod Security Standards, in the order that violations are reported. */
export const CHECKS: readonly Check[] = [
  { level: 'baseline', find: appArmor },
  { level: 'baseline', find: defaultCapabilities, coveredSince: 22 },
  { level: 'baseline', find: hostNamespaces },
  { level: 'baseline', find: hostPaths, coveredSince: 0 },
  { level: 'baseline', find: hostPorts },
  { level: 'baseline', find: probeHosts, since: 34 },
  { level: 'baseline', find: privileged },
  { level: 'baseline', find: procMount },
  { level: 'baseline', find: seLinux },
  { level: 'baseline', find: unconfinedSeccomp, coveredSince: 19 },
  { level: 'baseline', find: sysctls },
  { level: 'baseline', find: hostProcess },
  { level: 'restricted', find: privilegeEscalation, since: 8, linuxOnly: true },
  { level: 'restricted', find: droppedCapabilities, since: 22, linuxOnly: true },
  { level: 'restricted', find: volumeTypes },
  { level: 'restricted', find: nonRoot },
  { level: 'restricted', find: rootUser, since: 23 },
  { level: 'restricted', find: requiredSeccomp, since: 19, linuxOnly: true },
];
