import { equal } from '../../base/json';
import type { Api } from '../api/types';
import type { Context } from '../component';
import { withPodCondition } from '../pods';
import { kindOf, type KubeObject, type Pod } from '../types';

export const MANAGER = { manager: 'kube-controller-manager' } as const;

export function updateMetadata<T extends KubeObject>(api: Api, object: T, changes: Partial<T['metadata']>): T {
  return api.update<T>({ ...object, metadata: { ...object.metadata, ...changes } }, MANAGER).object;
}

export function updateStatus<T extends KubeObject & { status: object }>(
  api: Api,
  object: T,
  status: T['status'],
  manager: string = MANAGER.manager,
): T {
  if (equal(object.status, status)) return object;
  return api.update<T>({ ...object, status }, { manager, subresource: 'status' }).object;
}

export function remove(api: Api, object: KubeObject): void {
  api.delete(kindOf(object), object.metadata.namespace, object.metadata.name);
}

/** Records on a Pod why the control plane is about to delete it. */
export function markDisrupted(
  { api, world }: Context,
  pod: Pod,
  reason: string,
  message: string,
  manager?: string,
): Pod {
  const condition = {
    type: 'DisruptionTarget',
    status: 'True',
    reason,
    message,
    observedGeneration: pod.metadata.generation,
  };
  return updateStatus(api, pod, { ...pod.status, conditions: withPodCondition(pod, condition, world.now) }, manager);
}

/** The API leaves out a count of zero or an empty list. */
export const omitZero = (count: number): number | undefined => count || undefined;
export const omitEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
