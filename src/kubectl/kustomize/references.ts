// After renaming, each field that names another object is made to name it as it is now called.

import { isObject, type Json } from '../../base/json';
import { BuildError } from './errors';
import { changeField, specs, type FieldSpec } from './fields';
import { formatId, mapOf, namespaceOf, textOf, type Id, type Resource } from './resource';

/** The same fields in the Pod spec of each kind that has one. `also` names those that differ from field to field. */
function inPods(also: 'ReplicaSet' | 'ReplicationController', ...paths: string[]): FieldSpec[] {
  return paths.flatMap((path) => [
    ...specs('Pod', `spec/${path}`),
    ...specs(`DaemonSet Deployment Job StatefulSet ${also}`, `spec/template/spec/${path}`),
    ...specs('CronJob', `spec/jobTemplate/spec/template/spec/${path}`),
    ...(also === 'ReplicaSet' ? specs('PodTemplate', `template/spec/${path}`) : []),
  ]);
}

const dataUses = (source: string): string[] => [
  `volumes/projected/sources/${source}/name`,
  ...['containers', 'initContainers'].flatMap((list) => [
    `${list}/env/valueFrom/${source}KeyRef/name`,
    `${list}/envFrom/${source}Ref/name`,
  ]),
];

const RULES = specs('Role ClusterRole', 'rules/resourceNames');
const SCALE_TARGET = specs('HorizontalPodAutoscaler', 'spec/scaleTargetRef/name');

/** By the kind that is named. */
const REFERENCES: Record<string, FieldSpec[]> = {
  ClusterRole: specs('RoleBinding ClusterRoleBinding', 'roleRef/name'),
  ConfigMap: [...inPods('ReplicaSet', 'volumes/configMap/name', ...dataUses('configMap')), ...RULES],
  Deployment: SCALE_TARGET,
  PersistentVolume: [
    ...specs('PersistentVolumeClaim', 'spec/volumeName'),
    ...specs('ClusterRole', 'rules/resourceNames'),
  ],
  PersistentVolumeClaim: inPods('ReplicationController', 'volumes/persistentVolumeClaim/claimName'),
  PriorityClass: inPods('ReplicationController', 'priorityClassName'),
  ReplicaSet: SCALE_TARGET,
  ReplicationController: SCALE_TARGET,
  Role: specs('RoleBinding', 'roleRef/name'),
  Secret: [
    ...inPods('ReplicaSet', 'volumes/secret/secretName', 'imagePullSecrets/name', ...dataUses('secret')),
    ...specs('Ingress', 'spec/tls/secretName'),
    ...specs('ServiceAccount', 'imagePullSecrets/name'),
    ...RULES,
  ],
  Service: [
    ...specs('StatefulSet', 'spec/serviceName'),
    ...specs('Ingress', 'spec/rules/http/paths/backend/service/name spec/defaultBackend/service/name'),
    ...specs('APIService', 'spec/service/name'),
    ...specs('ValidatingWebhookConfiguration MutatingWebhookConfiguration', 'webhooks/clientConfig/service'),
  ],
  ServiceAccount: [
    ...specs('RoleBinding ClusterRoleBinding', 'subjects'),
    ...inPods('ReplicationController', 'serviceAccountName'),
  ],
  StatefulSet: SCALE_TARGET,
  StorageClass: [
    ...specs('PersistentVolume PersistentVolumeClaim', 'spec/storageClassName'),
    ...specs('StatefulSet', 'spec/volumeClaimTemplates/spec/storageClassName'),
  ],
  ValidatingAdmissionPolicy: specs('ValidatingAdmissionPolicyBinding', 'spec/policyName'),
};

function canSee({ id: from, object }: Resource, to: Id): boolean {
  if (from.clusterScoped || to.clusterScoped || namespaceOf(from) === namespaceOf(to)) return true;
  if (from.kind !== 'RoleBinding' || to.kind !== 'ServiceAccount') return false;
  return [object.subjects].flat().some((subject) => mapOf(subject).namespace === to.namespace);
}

function endAlike(a: string[], b: string[], allowsEmpty: boolean): boolean {
  const shared = Math.min(a.length, b.length);
  return shared === 0 ? allowsEmpty || a.length === b.length : a.slice(-shared).join() === b.slice(-shared).join();
}

/** Of several objects that once had the name, the one that came through the same overlays as the referrer. */
function choose(referrer: Resource, candidates: Resource[]): Id | undefined {
  let left = candidates;
  for (const allowsEmpty of [true, false])
    if (left.length > 1)
      left = left.filter(
        ({ prefixes, suffixes }) =>
          endAlike(prefixes, referrer.prefixes, allowsEmpty) && endAlike(suffixes, referrer.suffixes, allowsEmpty),
      );
  const ids = left.map(({ id }) => id);
  if (ids.every(({ name }) => name === ids[0]!.name)) return ids[0];
  throw new BuildError(`found multiple possible referrals: ${ids.map(formatId).join(', ')}`);
}

function updated(value: Json, referrer: Resource, renamed: Resource[]): Json {
  if (Array.isArray(value)) return value.map((item) => updated(item, referrer, renamed));
  const name = textOf(isObject(value) ? value.name : value);
  const named = renamed.filter((each) => each.earlierIds.some((id) => id.name === name) && canSee(referrer, each.id));
  if (!isObject(value)) return choose(referrer, named)?.name ?? value;

  const { namespace } = value;
  const originally = named.filter(({ originalId }) => namespaceOf(originalId) === namespace);
  const now = named.filter(({ id }) => namespace === undefined || namespaceOf(id) === namespace);
  const id = choose(referrer, originally.length > 0 ? originally : now);
  return id ? { ...value, name: id.name, ...(id.namespace && { namespace: id.namespace }) } : value;
}

export function updateReferences(resources: Resource[]): void {
  for (const [kind, places] of Object.entries(REFERENCES)) {
    const renamed = resources.filter(({ earlierIds }) => earlierIds.some((id) => id.kind === kind));
    if (renamed.length === 0) continue;
    for (const referrer of resources)
      for (const place of places)
        if (place.path !== 'roleRef/name' || mapOf(referrer.object.roleRef).kind === kind)
          changeField(referrer, place, (value) => updated(value, referrer, renamed));
  }
}
