import { quote } from '../go-format';
import { timestamp, type core, type Kinds, type Pod } from '../types';
import { decode } from './decode';
import { conflict, serverError } from './errors';
import { resourceOfKind } from './resources';
import { matchesSelector } from './selectors';
import type { Store } from './store';
import { StatusError, type Resource } from './types';

type Budget = Kinds['PodDisruptionBudget'];

function withCondition(pod: Pod, condition: core.PodCondition, now: number): Pod {
  const entry = decode<core.PodCondition>('PodCondition', { ...condition, lastTransitionTime: timestamp(now) }).value;
  const conditions = pod.status.conditions ?? [];
  const at = conditions.findIndex(({ type }) => type === condition.type);
  return {
    ...pod,
    status: { ...pod.status, conditions: at < 0 ? [...conditions, entry] : conditions.with(at, entry) },
  };
}

export function bindPod(store: Store, pod: Pod, nodeName: string): void {
  const { name, deletionTimestamp } = pod.metadata;
  const refusal =
    (deletionTimestamp && 'is being deleted, cannot be assigned to a host') ??
    (pod.spec.nodeName && `is already assigned to node ${quote(pod.spec.nodeName)}`) ??
    (pod.spec.schedulingGates && 'has non-empty .spec.schedulingGates');
  if (refusal)
    throw conflict({ ...(resourceOfKind('Pod') as Resource), plural: 'pods/binding' }, name, `pod ${name} ${refusal}`);
  const bound = { ...pod, spec: { ...pod.spec, nodeName } };
  store.put(withCondition(bound, { type: 'PodScheduled', status: 'True' }, store.world.now));
}

/** The PodDisruptionBudget that an eviction counts against, if any. Throws if it allows no more disruptions. */
function budgetToCharge(store: Store, { metadata, status }: Pod): Budget | undefined {
  if (metadata.deletionTimestamp || ['Pending', 'Succeeded', 'Failed'].includes(status.phase ?? '')) return undefined;
  const [budget, another] = store
    .list('PodDisruptionBudget', { namespace: metadata.namespace })
    .filter(({ spec }) => matchesSelector(spec.selector, metadata.labels));
  if (another)
    throw serverError(
      'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.',
    );
  if (!budget) return undefined;

  const { currentHealthy, desiredHealthy, disruptionsAllowed, observedGeneration = 0 } = budget.status;
  const ready = status.conditions?.some((condition) => condition.type === 'Ready' && condition.status === 'True');
  const healthy = currentHealthy >= desiredHealthy && desiredHealthy > 0;
  if (!ready && (healthy || budget.spec.unhealthyPodEvictionPolicy === 'AlwaysAllow')) return undefined;
  if (disruptionsAllowed > 0 && observedGeneration >= (budget.metadata.generation ?? 0)) return budget;
  throw new StatusError(429, 'TooManyRequests', "Cannot evict pod as it would violate the pod's disruption budget.");
}

/** Checks an eviction against the Pod's disruption budget and charges it. The caller deletes the Pod. */
export function admitEviction(store: Store, pod: Pod, dryRun: boolean): void {
  const budget = budgetToCharge(store, pod);
  if (dryRun) return;
  if (budget)
    store.put({ ...budget, status: { ...budget.status, disruptionsAllowed: budget.status.disruptionsAllowed - 1 } });
  if (pod.metadata.deletionTimestamp) return;
  const evicted = {
    type: 'DisruptionTarget',
    status: 'True',
    reason: 'EvictionByEvictionAPI',
    message: 'Eviction API: evicting',
  };
  store.put(withCondition(pod, evicted, store.world.now));
}
