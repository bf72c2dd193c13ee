import { byAge } from '../../pods';
import type { Deployment, ReplicaSet } from '../../types';
import { availableOf, DESIRED_REPLICAS, isRolling, limitsOf, MAX_REPLICAS, replicasOf, total } from './replica-sets';

export interface Step {
  set: ReplicaSet;
  replicas: number;
  why: string;
}

const isActive = (set: ReplicaSet): boolean => replicasOf(set) > 0;
const wanted = (deployment: Deployment): string =>
  `${deployment.metadata.name} wants ${replicasOf(deployment)} replicas`;

/** How large the current ReplicaSet, now of `size`, may be beside the old ones. */
export function allowedSize(deployment: Deployment, size: number, old: ReplicaSet[]): number {
  const replicas = replicasOf(deployment);
  if (!isRolling(deployment) || size > replicas) return replicas;
  const room = replicas + limitsOf(deployment).maxSurge - total(old, replicasOf) - size;
  return Math.min(replicas, size + Math.max(0, room));
}

/** Grows the current ReplicaSet if there is room, and otherwise shrinks the old ones as far as availability allows. */
export function rollingSteps(deployment: Deployment, current: ReplicaSet, old: ReplicaSet[]): Step[] {
  const replicas = allowedSize(deployment, replicasOf(current), old);
  if (replicas !== replicasOf(current))
    return [
      {
        set: current,
        replicas,
        why: old.some(isActive) ? 'maxSurge leaves room for more new Pods' : wanted(deployment),
      },
    ];

  const needed = replicasOf(deployment) - limitsOf(deployment).maxUnavailable;
  let removable = total(old, replicasOf) + availableOf(current) - needed;
  if (removable <= 0) return [];
  let spare = Math.max(0, total([current, ...old], availableOf) - needed);
  return old.flatMap((set) => {
    // Unavailable old Pods cost nothing to remove, and would otherwise block the rollout.
    const unavailable = Math.min(removable, Math.max(0, replicasOf(set) - availableOf(set)));
    const available = Math.min(spare, replicasOf(set) - unavailable);
    removable -= unavailable;
    spare -= available;
    const why = `its template is old, and only ${needed} must stay available`;
    return unavailable + available > 0 ? [{ set, replicas: replicasOf(set) - unavailable - available, why }] : [];
  });
}

export function wasResized(deployment: Deployment, sets: ReplicaSet[]): boolean {
  const size = String(replicasOf(deployment));
  return sets.some((set) => isActive(set) && (set.metadata.annotations?.[DESIRED_REPLICAS] ?? size) !== size);
}

/** Follows a change of `replicas` without advancing a rollout: ReplicaSets grow or shrink in proportion. */
export function resizeSteps(deployment: Deployment, current: ReplicaSet | undefined, old: ReplicaSet[]): Step[] {
  const replicas = replicasOf(deployment);
  const why = wanted(deployment);
  const active = [...old, ...(current ? [current] : [])].filter(isActive);
  if (active.length <= 1) {
    const set = active[0] ?? current ?? old.at(-1);
    return set ? [{ set, replicas, why }] : [];
  }
  if (current && replicasOf(current) === replicas && availableOf(current) === replicas)
    return active.map((set) => ({ set, replicas: set === current ? replicas : 0, why }));
  if (!isRolling(deployment)) return [];

  const allowed = replicas > 0 ? replicas + limitsOf(deployment).maxSurge : 0;
  let left = allowed - total(active, replicasOf);
  const growing = left > 0;
  active.sort((a, b) => replicasOf(b) - replicasOf(a) || (growing ? byAge(b, a) : byAge(a, b)));
  const steps = active.map((set) => {
    const before = Number(set.metadata.annotations?.[MAX_REPLICAS]) || total(active, replicasOf);
    const share = Math.round((replicasOf(set) * allowed) / before) - replicasOf(set);
    const change = left === 0 ? 0 : growing ? Math.min(share, left) : Math.max(share, left);
    left -= change;
    return { set, replicas: replicasOf(set) + change, why };
  });
  return steps.map((step, index) => (index === 0 ? { ...step, replicas: Math.max(0, step.replicas + left) } : step));
}
