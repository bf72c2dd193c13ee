import { equal, own } from '../../../base/json';
import { quote } from '../../go-format';
import type { core, KubeObject, Pod } from '../../types';
import { randomSuffix } from '../identity';
import { allContainers, type ResourceList } from '../pod-resources';
import { refuse, type Request } from '../request';

const TOKEN_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';
const TOKEN_VOLUME_PREFIX = 'kube-api-access-';
const TOKEN_SOURCE: core.ProjectedVolumeSource = {
  defaultMode: 0o644,
  sources: [
    { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
    { configMap: { items: [{ key: 'ca.crt', path: 'ca.crt' }], name: 'kube-root-ca.crt' } },
    {
      downwardAPI: { items: [{ fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' }, path: 'namespace' }] },
    },
  ],
};

export function mountServiceAccount(request: Request<Pod>): void {
  const { metadata, spec } = request.object;
  if (metadata.annotations?.['kubernetes.io/config.mirror'] !== undefined) return;
  const name = (spec.serviceAccount = spec.serviceAccountName ??= 'default');
  const account = request.store.get('ServiceAccount', metadata.namespace, name);
  if (!account)
    throw refuse(
      request,
      `error looking up service account ${metadata.namespace}/${name}: serviceaccount ${quote(name)} not found`,
    );
  if (account.imagePullSecrets) spec.imagePullSecrets ??= account.imagePullSecrets;
  if (!(spec.automountServiceAccountToken ?? account.automountServiceAccountToken ?? true)) return;

  const existing = spec.volumes?.find((volume) => volume.name.startsWith(TOKEN_VOLUME_PREFIX));
  const volume = existing?.name ?? TOKEN_VOLUME_PREFIX + randomSuffix(request.store.world.random);
  const lacking = allContainers(spec).filter(
    (each) => !each.volumeMounts?.some((mount) => mount.mountPath === TOKEN_PATH),
  );
  for (const container of lacking)
    (container.volumeMounts ??= []).push({ mountPath: TOKEN_PATH, name: volume, readOnly: true });
  if (!existing && lacking.length > 0) (spec.volumes ??= []).push({ name: volume, projected: TOKEN_SOURCE });
}

export function resolvePriority(request: Request<Pod>): void {
  const { object, old, store } = request;
  const { spec } = object;
  if (old) {
    spec.priority ??= old.spec.priority;
    spec.preemptionPolicy ??= old.spec.preemptionPolicy;
    return;
  }
  const chosen = spec.priorityClassName
    ? store.get('PriorityClass', undefined, spec.priorityClassName)
    : store.list('PriorityClass').find((each) => each.globalDefault);
  if (chosen) spec.priorityClassName = chosen.metadata.name;
  else if (spec.priorityClassName)
    throw refuse(request, `no PriorityClass with name ${spec.priorityClassName} was found`);

  const { value = 0, preemptionPolicy = 'PreemptLowerPriority' } = chosen ?? {};
  const computed = (what: string, result: string | number): Error =>
    refuse(
      request,
      `the ${what} must not be provided in pod spec; priority admission controller computed ${result} from the given PriorityClass name`,
    );
  if ((spec.priority ??= value) !== value) throw computed(`integer value of priority (${spec.priority})`, value);
  if ((spec.preemptionPolicy ??= preemptionPolicy) !== preemptionPolicy)
    throw computed(`string value of PreemptionPolicy (${spec.preemptionPolicy})`, preemptionPolicy);
}

/** Unless it has tolerations of its own for them, a Pod tolerates a not-ready or unreachable node for five minutes. */
export function addDefaultTolerations({ spec }: Pod): void {
  for (const key of ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable']) {
    const covered = spec.tolerations?.some(
      (each) => (each.key ?? key) === key && (each.effect ?? 'NoExecute') === 'NoExecute',
    );
    if (!covered)
      (spec.tolerations ??= []).push({ effect: 'NoExecute', key, operator: 'Exists', tolerationSeconds: 300 });
  }
}

interface RuntimeClass extends KubeObject {
  overhead?: { podFixed?: ResourceList };
  scheduling?: Pick<core.PodSpec, 'nodeSelector' | 'tolerations'>;
}

export function applyRuntimeClass(request: Request<Pod>): void {
  const { spec } = request.object;
  const name = spec.runtimeClassName;
  const runtime: RuntimeClass | undefined = name ? request.store.get('RuntimeClass', undefined, name) : undefined;
  if (name && !runtime) throw refuse(request, `pod rejected: RuntimeClass ${quote(name)} not found`);

  const overhead = runtime?.overhead?.podFixed;
  if (spec.overhead && !overhead)
    throw refuse(request, 'pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead');
  if (overhead && !equal((spec.overhead ??= overhead), overhead))
    throw refuse(request, "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead");

  const { nodeSelector, tolerations = [] } = runtime?.scheduling ?? {};
  for (const [key, value] of Object.entries(nodeSelector ?? {})) {
    const stated = own(spec.nodeSelector, key) ?? value;
    if (stated !== value)
      throw refuse(
        request,
        `conflict: runtimeClass.scheduling.nodeSelector[${key}] = ${value}; pod.spec.nodeSelector[${key}] = ${stated}`,
      );
  }
  if (nodeSelector) spec.nodeSelector = { ...spec.nodeSelector, ...nodeSelector };
  for (const toleration of tolerations)
    if (!spec.tolerations?.some((each) => equal(each, toleration))) (spec.tolerations ??= []).push(toleration);
}
