import { equal } from '../../base/json';
import { isKind, timestamp, type core, type KubeObject, type Pod } from '../types';
import { decode } from './decode';
import { TEMPLATE_GENERATION } from './defaults';
import { qosClass } from './pod-resources';
import type { Request } from './request';
import { fieldOf } from './schema';
import { allocateAddresses } from './services';
import type { ServerMetadata } from './types';

type Parts = Omit<KubeObject, 'metadata'> & { metadata: ServerMetadata; spec?: unknown; status?: unknown };

/** Kinds whose `metadata.generation` counts changes to their spec. */
const GENERATIONAL =
  /^(DaemonSet|Deployment|EndpointSlice|Ingress|IngressClass|NetworkPolicy|Pod|PodDisruptionBudget|PodTemplate|PriorityClass|ReplicaSet)$/;

function initialPodStatus({ spec, metadata }: Pod): core.PodStatus {
  const status = { phase: 'Pending', qosClass: qosClass(spec) };
  if (!spec.schedulingGates) return status;
  const gated = {
    lastTransitionTime: metadata.creationTimestamp,
    message: 'Scheduling is blocked due to non-empty scheduling gates',
    reason: 'SchedulingGated',
    status: 'False',
    type: 'PodScheduled',
  };
  return decode<core.PodStatus>('PodStatus', { ...status, conditions: [gated] }).value;
}

/** What the server sets on a new object, whatever the request said. */
export function prepareForCreate(request: Request<Parts>): void {
  const { object } = request;
  const { metadata, kind } = object;
  metadata.creationTimestamp = timestamp(request.store.world.now);
  delete metadata.deletionTimestamp;
  delete metadata.deletionGracePeriodSeconds;
  if (GENERATIONAL.test(kind)) metadata.generation = 1;

  const status = fieldOf(kind, 'status');
  // A kubelet registers its Node with a status.
  if (status && kind !== 'Node')
    object.status = isKind(object, 'Pod') ? initialPodStatus(object) : decode(status.type, {}).value;
  if (isKind(object, 'Namespace')) {
    object.spec.finalizers = [...new Set([...(object.spec.finalizers ?? []), 'kubernetes'])];
    (metadata.labels ??= {})['kubernetes.io/metadata.name'] = metadata.name;
  }
  if (kind === 'DaemonSet' && metadata.annotations && !(Number(metadata.annotations[TEMPLATE_GENERATION]) >= 1))
    metadata.annotations[TEMPLATE_GENERATION] = '1';
  if (isKind(object, 'Service')) allocateAddresses(request.store, object, undefined);
}

/** What an update of the main resource cannot change, and the generations that it moves. */
export function prepareForUpdate({ object, store }: Request<Parts>, old: Parts): void {
  if (old.status) object.status = old.status;
  if (isKind(object, 'Namespace') && isKind(old, 'Namespace')) object.spec = old.spec;
  if (isKind(object, 'Service') && isKind(old, 'Service')) allocateAddresses(store, object, old);
  if (isKind(object, 'DaemonSet') && isKind(old, 'DaemonSet')) {
    const before = Number(old.metadata.annotations?.[TEMPLATE_GENERATION]);
    const after = equal(object.spec.template, old.spec.template) ? before : before + 1;
    object.metadata.annotations = { ...object.metadata.annotations, [TEMPLATE_GENERATION]: String(after) };
  }
  if (!GENERATIONAL.test(object.kind) || object.kind === 'PriorityClass') return;
  // A Deployment copies its annotations to its ReplicaSets, so they count as its spec.
  const intent = ({ metadata, ...rest }: Parts): unknown => [rest, rest.kind === 'Deployment' && metadata.annotations];
  if (!equal(intent(object), intent(old))) object.metadata.generation = (old.metadata.generation ?? 0) + 1;
}
