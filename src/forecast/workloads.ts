// What Apply does to the workloads that are not the file's DaemonSets.

import type { ApiReader } from '../cluster/api/types';
import { isDeleting, isPodActive, isPodReady } from '../cluster/pods';
import { controllerOf, type Pod } from '../cluster/types';
import type { Observer } from './observer';
import type { WorkloadEffect } from './types';

type Tally = Omit<WorkloadEffect, 'readyIfLeftAlone'> & { before: { pods: number; ready: number } };

export const workloadKey = ({ kind, namespace, name }: { kind: string; namespace?: string; name: string }): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

function workloadOf(api: ApiReader, pod: Pod): Pick<WorkloadEffect, 'kind' | 'namespace' | 'name'> {
  const owner = controllerOf(pod);
  const parent = owner && api.byUid(owner.uid);
  const top = (parent && controllerOf(parent)) ?? owner;
  const { kind, name } = top && top.kind !== 'Node' ? top : { kind: 'Pod', name: pod.metadata.name };
  return { kind, namespace: pod.metadata.namespace ?? '', name };
}

function tallies(observer: Observer): Map<string, Tally> {
  const { api } = observer.cluster;
  const all = new Map<string, Tally>();
  const tallyOf = (pod: Pod): Tally => {
    const workload = workloadOf(api, pod);
    const key = workloadKey(workload);
    const tally = all.get(key) ?? { ...workload, podsDeleted: 0, pods: 0, ready: 0, before: { pods: 0, ready: 0 } };
    all.set(key, tally);
    return tally;
  };
  for (const pod of [...observer.original.values()].filter(isPodActive)) {
    const now = api.byUid(pod.metadata.uid) as Pod | undefined;
    const tally = tallyOf(now ?? observer.lastSeen(pod));
    tally.before.pods++;
    tally.before.ready += Number(isPodReady(pod));
    tally.podsDeleted += Number(!now || isDeleting(now));
  }
  for (const pod of api.list('Pod').filter(isPodActive)) {
    const tally = tallyOf(pod);
    tally.pods++;
    tally.ready += Number(observer.isHealthy(pod));
  }
  return all;
}

/** `skipped` are the keys of the file's DaemonSets. The second copy is run only if some other workload has changed. */
export async function workloadEffects(
  observer: Observer,
  skipped: string[],
  leftAlone: () => Promise<Observer>,
): Promise<WorkloadEffect[]> {
  const changed = [...tallies(observer)].filter(
    ([key, { podsDeleted, pods, ready, before }]) =>
      !skipped.includes(key) && (podsDeleted > 0 || pods !== before.pods || ready !== before.ready || ready < pods),
  );
  if (changed.length === 0) return [];
  const anyway = tallies(await leftAlone());
  return changed.flatMap(([key, { before: _before, ...tally }]) => {
    const { podsDeleted = 0, pods = 0, ready = 0 } = anyway.get(key) ?? {};
    const isSame = podsDeleted === tally.podsDeleted && pods === tally.pods && ready === tally.ready;
    return isSame ? [] : { ...tally, readyIfLeftAlone: ready };
  });
}
