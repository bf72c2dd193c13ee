import { byText } from '../../base/json';
import { formatKind, type Id, type Resource } from './resource';

/** What others depend on comes first. Kinds that are not named go where the star is. */
const ORDER = `Namespace ResourceQuota StorageClass CustomResourceDefinition ServiceAccount PodSecurityPolicy Role
  ClusterRole RoleBinding ClusterRoleBinding ConfigMap Secret Endpoints Service LimitRange PriorityClass
  PersistentVolume PersistentVolumeClaim Deployment StatefulSet CronJob PodDisruptionBudget *
  MutatingWebhookConfiguration ValidatingWebhookConfiguration`.split(/\s+/);

const rankOf = ({ kind }: Id): number => ORDER.indexOf(ORDER.includes(kind) ? kind : '*');
const typeKey = ({ group, version, kind }: Id): string => `${group || '~G'}_${version || '~V'}_${kind}`;
const nameKey = (id: Id): string => `${formatKind(id)}|${id.namespace || '~X'}|${id.name}`;

export function inOutputOrder(resources: Resource[]): Resource[] {
  return resources.toSorted(
    ({ id: a }, { id: b }) => rankOf(a) - rankOf(b) || byText(typeKey(a), typeKey(b)) || byText(nameKey(a), nameKey(b)),
  );
}
