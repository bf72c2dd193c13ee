import { own, put } from '../../base/json';
import type { apps, core, Kinds } from '../types';
import { allContainers } from './pod-resources';
import { formatQuantity, parseQuantity } from './quantity';

export const TEMPLATE_GENERATION = 'deprecated.daemonset.template.generation';
const RBAC_GROUP = 'rbac.authorization.k8s.io';

function fill<T extends object>(defaults: Partial<T>): (value: T) => void {
  const entries = Object.entries(defaults);
  return (value) => {
    for (const [key, fallback] of entries) (value as Record<string, unknown>)[key] ??= fallback;
  };
}

function defaultContainer(container: core.Container): void {
  const [name = '', digest] = (container.image ?? '').split('@');
  const tag = /:([^:/]+)$/.exec(name)?.[1] ?? (digest ? '' : 'latest');
  // An image that does not parse has no tag, not even an implied one.
  const parses = /^([\w.:-]+\/)?[a-z0-9][a-z0-9._/-]*(:\w[\w.-]*)?$/.test(name);
  container.imagePullPolicy ??= parses && tag === 'latest' ? 'Always' : 'IfNotPresent';
  container.terminationMessagePath ??= '/dev/termination-log';
  container.terminationMessagePolicy ??= 'File';
}

function defaultResources(resources: core.ResourceRequirements): void {
  for (const list of [resources.limits ?? {}, resources.requests ?? {}])
    for (const [name, amount] of Object.entries(list))
      if (/[nu]$/.test(amount))
        put(list, name, formatQuantity(Math.ceil(parseQuantity(amount) * 1000) / 1000, 'DecimalSI'));
}

function defaultPodSpec(spec: core.PodSpec): void {
  spec.dnsPolicy ??= 'ClusterFirst';
  spec.restartPolicy ??= 'Always';
  spec.schedulerName ??= 'default-scheduler';
  spec.securityContext ??= {};
  spec.terminationGracePeriodSeconds ??= 30;
  const account = spec.serviceAccountName ?? spec.serviceAccount;
  if (account) spec.serviceAccountName = spec.serviceAccount = account;
}

/** What a Pod gets and a template does not. */
function defaultPod({ spec }: Kinds['Pod']): void {
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
  for (const { resources, ports } of allContainers(spec)) {
    if (resources?.limits) resources.requests = { ...resources.limits, ...resources.requests };
    if (spec.hostNetwork) for (const port of ports ?? []) port.hostPort ??= port.containerPort;
  }
}

function rollingByDefault(maxUnavailable: number | string, maxSurge: number | string) {
  return (strategy: apps.DeploymentStrategy): void => {
    strategy.type ??= 'RollingUpdate';
    if (strategy.type !== 'RollingUpdate') return;
    strategy.rollingUpdate = { maxSurge, maxUnavailable, ...strategy.rollingUpdate };
  };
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

function defaultSecret(secret: core.Secret): void {
  secret.type ??= 'Opaque';
  for (const [key, text] of Object.entries(secret.stringData ?? {})) {
    const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
    put((secret.data ??= {}), key, btoa(bytes.join('')));
  }
  delete secret.stringData;
}

function defaultLimit(limit: core.LimitRangeItem): void {
  if (limit.type !== 'Container') return;
  if (limit.max) limit.default = { ...limit.max, ...limit.default };
  if (limit.min ?? limit.default) limit.defaultRequest = { ...limit.min, ...limit.default, ...limit.defaultRequest };
}

const fileMode = fill({ defaultMode: 0o644 });

/** By struct name. Each runs after those of the structs inside it. */
const DEFAULTS: Record<string, (value: never) => void> = {
  Container: defaultContainer,
  ResourceRequirements: defaultResources,
  PodSpec: defaultPodSpec,
  Pod: defaultPod,
  Probe: fill<core.Probe>({ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 }),
  HTTPGetAction: fill<core.HTTPGetAction>({ path: '/', scheme: 'HTTP' }),
  GRPCAction: fill<core.GRPCAction>({ service: '' }),
  ObjectFieldSelector: fill<core.ObjectFieldSelector>({ apiVersion: 'v1' }),
  Volume: (volume: core.Volume) => {
    if (Object.keys(volume).length === 1) volume.emptyDir = {};
  },
  HostPathVolumeSource: fill<core.HostPathVolumeSource>({ type: '' }),
  ConfigMapVolumeSource: fileMode,
  SecretVolumeSource: fileMode,
  DownwardAPIVolumeSource: fileMode,
  ProjectedVolumeSource: fileMode,
  ServiceAccountTokenProjection: fill<core.ServiceAccountTokenProjection>({ expirationSeconds: 3600 }),
  DaemonSet: ({ metadata }: Kinds['DaemonSet']) => {
    (metadata.annotations ??= {})[TEMPLATE_GENERATION] ??= '0';
  },
  DaemonSetSpec: fill<apps.DaemonSetSpec>({ revisionHistoryLimit: 10 }),
  DaemonSetUpdateStrategy: rollingByDefault(1, 0),
  DeploymentSpec: fill<apps.DeploymentSpec>({ replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600 }),
  DeploymentStrategy: rollingByDefault('25%', '25%'),
  ReplicaSetSpec: fill<apps.ReplicaSetSpec>({ replicas: 1 }),
  Namespace: ({ metadata }: Kinds['Namespace']) => {
    if (metadata.name) (metadata.labels ??= {})['kubernetes.io/metadata.name'] = metadata.name;
  },
  NamespaceStatus: fill<core.NamespaceStatus>({ phase: 'Active' }),
  NodeStatus: (status: core.NodeStatus) => {
    if (status.capacity) status.allocatable ??= status.capacity;
  },
  ServiceSpec: defaultServiceSpec,
  EndpointPort: fill<core.EndpointPort>({ protocol: 'TCP' }),
  'discovery.EndpointPort': fill({ name: '', protocol: 'TCP' }),
  Secret: defaultSecret,
  LimitRangeItem: defaultLimit,
  PriorityClass: fill<Kinds['PriorityClass']>({ preemptionPolicy: 'PreemptLowerPriority' }),
  RoleRef: (role: { apiGroup: string }) => {
    role.apiGroup ||= RBAC_GROUP;
  },
  Subject: (subject: { kind: string; apiGroup?: string }) => {
    if (subject.kind === 'User' || subject.kind === 'Group') subject.apiGroup ??= RBAC_GROUP;
  },
  NetworkPolicySpec: (spec: { policyTypes?: string[]; egress?: unknown[] }) => {
    spec.policyTypes ??= spec.egress ? ['Ingress', 'Egress'] : ['Ingress'];
  },
  NetworkPolicyPort: fill({ protocol: 'TCP' }),
  PersistentVolumeClaimSpec: fill({ volumeMode: 'Filesystem' }),
  PersistentVolumeClaimStatus: fill({ phase: 'Pending' }),
  PersistentVolumeSpec: fill({ persistentVolumeReclaimPolicy: 'Retain', volumeMode: 'Filesystem' }),
  PersistentVolumeStatus: fill({ phase: 'Pending' }),
  StorageClass: fill({ reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' }),
  CSIDriverSpec: fill({
    attachRequired: true,
    fsGroupPolicy: 'ReadWriteOnceWithFSType',
    podInfoOnMount: false,
    requiresRepublish: false,
    seLinuxMount: false,
    storageCapacity: false,
    volumeLifecycleModes: ['Persistent'],
  }),
};

/** Changes a freshly decoded struct in place. */
export function applyDefaults(type: string, value: object): void {
  own(DEFAULTS, type)?.(value as never);
}
