// The Pod specs in a dump, each with what the dump shows of whether it can work.

import { keyOf, type core, type DaemonSet, type Deployment, type Pod, type ReplicaSet } from '../cluster/types';
import type { Dump } from './dump';
import { byOwner } from './owners';
import type { PodState } from './pod-states';

export interface SpecInUse {
  namespace: string;
  spec: core.PodSpec;
  state: PodState;
  /** Absent for a workload's template. */
  pod?: Pod;
}

/** A template counts as working only if there is no Pod to tell better, since a rollout may be stalled on it. */
function stateOfTemplate(ready: number | undefined, pods: PodState[]): PodState {
  if (pods.length === 0 && ready) return 'works';
  return pods.includes('stuck') ? 'stuck' : 'starting';
}

export function specsInUse(dump: Dump, states: ReadonlyMap<Pod, PodState>): SpecInUse[] {
  const pods = dump.list('Pod');
  const [ofDaemonSets, ofReplicaSets] = [byOwner(pods, 'DaemonSet'), byOwner(pods, 'ReplicaSet')];
  const setsOf = byOwner(dump.list('ReplicaSet'), 'Deployment');
  const podsOfSet = (set: ReplicaSet): Pod[] => ofReplicaSets.get(keyOf(set)) ?? [];
  const template = (
    workload: DaemonSet | Deployment | ReplicaSet,
    ready: number | undefined,
    own: Pod[] = [],
  ): SpecInUse => ({
    namespace: workload.metadata.namespace!,
    spec: workload.spec.template!.spec!,
    state: stateOfTemplate(
      ready,
      own.map((pod) => states.get(pod)!),
    ),
  });
  return [
    ...pods.map((pod) => ({ namespace: pod.metadata.namespace!, spec: pod.spec, state: states.get(pod)!, pod })),
    ...dump.list('DaemonSet').map((each) => template(each, each.status.numberReady, ofDaemonSets.get(keyOf(each)))),
    ...dump.list('ReplicaSet').map((each) => template(each, each.status.readyReplicas, podsOfSet(each))),
    ...dump
      .list('Deployment')
      .map((each) => template(each, each.status.readyReplicas, setsOf.get(keyOf(each))?.flatMap(podsOfSet))),
  ];
}
