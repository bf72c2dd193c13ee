import discovery from './generated/resources.json';
import type { Resource } from './types';

/** Kinds that the lab acts on, or that need nothing to act on them. */
const ACTIVE_KINDS = new Set([
  'ConfigMap',
  'ControllerRevision',
  'DaemonSet',
  'Deployment',
  'Endpoints',
  'EndpointSlice',
  'Event',
  'Lease',
  'LimitRange',
  'Namespace',
  'Node',
  'Pod',
  'PodDisruptionBudget',
  'PodTemplate',
  'PriorityClass',
  'ReplicaSet',
  'ResourceQuota',
  'RuntimeClass',
  'Secret',
  'Service',
  'ServiceAccount',
]);

const NO_AUTHORIZATION = 'the lab enforces no permissions, though kubectl auth can-i --as reads it';
const NO_STORAGE = 'the lab provisions and attaches no storage';
const NO_INGRESS = 'the lab runs no ingress controller';

/** Kinds that are only stored, and why they have no effect. */
export const INERT_KINDS: ReadonlyMap<string, string> = new Map([
  ['ClusterRole', NO_AUTHORIZATION],
  ['ClusterRoleBinding', NO_AUTHORIZATION],
  ['Role', NO_AUTHORIZATION],
  ['RoleBinding', NO_AUTHORIZATION],
  ['CSIDriver', NO_STORAGE],
  ['CSINode', NO_STORAGE],
  ['PersistentVolume', NO_STORAGE],
  ['PersistentVolumeClaim', NO_STORAGE],
  ['StorageClass', NO_STORAGE],
  ['Ingress', NO_INGRESS],
  ['IngressClass', NO_INGRESS],
  ['NetworkPolicy', 'the lab filters no traffic'],
]);

/** Kinds that cannot be created here, and of which a new cluster has none. Reading them truly finds nothing. */
export const ABSENT_KINDS: ReadonlySet<string> = new Set([
  'CronJob',
  'CustomResourceDefinition',
  'HorizontalPodAutoscaler',
  'Job',
  'MutatingWebhookConfiguration',
  'ReplicationController',
  'StatefulSet',
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionPolicyBinding',
  'ValidatingWebhookConfiguration',
  'VolumeAttachment',
]);

/** All of discovery, the core group first. */
export const RESOURCES: Resource[] = discovery.map((row) => ({
  ...row,
  simulated: row.group !== 'events.k8s.io' && (ACTIVE_KINDS.has(row.kind) || INERT_KINDS.has(row.kind)),
}));

const BY_KIND = new Map(RESOURCES.toReversed().map((resource) => [resource.kind, resource]));

/** Kinds are case-sensitive. `Event` is the core group's. */
export function resourceOfKind(kind: string): Resource | undefined {
  return BY_KIND.get(kind);
}

/** Resolves what a user types: `ds`, `DaemonSet`, `daemonsets.apps`, `daemonsets.v1.apps`. */
export function findResource(name: string): Resource | undefined {
  const [word = '', ...rest] = name.toLowerCase().split('.');
  const qualifier = rest.join('.');
  return RESOURCES.find(
    ({ plural, singular, kind, shortNames, group, version }) =>
      [plural, singular, kind.toLowerCase(), ...shortNames].includes(word) &&
      (group.startsWith(qualifier) || qualifier === `${version}.${group}`),
  );
}

export function apiVersionOf({ group, version }: Resource): string {
  return group ? `${group}/${version}` : version;
}

/** `daemonsets.apps`, as the server's messages name a resource. */
export function qualifiedPlural({ plural, group }: Resource): string {
  return group ? `${plural}.${group}` : plural;
}
