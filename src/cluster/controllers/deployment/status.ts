import { timestamp, type apps, type Deployment, type ReplicaSet } from '../../types';
import { omitEmpty, omitZero } from '../writes';
import { availableOf, limitsOf, replicasOf, total } from './replica-sets';

type Status = Deployment['status'];
type Condition = Pick<apps.DeploymentCondition, 'type' | 'status' | 'reason' | 'message'>;

const NO_DEADLINE = 2 ** 31 - 1;
const DONE = 'NewReplicaSetAvailable';
const TIMED_OUT = 'ProgressDeadlineExceeded';
const PAUSED = 'DeploymentPaused';

export function progressOf(status: Status): apps.DeploymentCondition | undefined {
  return status.conditions?.find(({ type }) => type === 'Progressing');
}

/**
 * A condition that changes moves to the end of the list. One with the same status and reason is kept, unless `renew`.
 */
export function withCondition(status: Status, condition: Condition, now: number, renew = false): Status {
  const old = status.conditions?.find(({ type }) => type === condition.type);
  const sameStatus = old?.status === condition.status;
  if (sameStatus && old.reason === condition.reason && !renew) return status;
  const times = {
    lastTransitionTime: sameStatus ? old.lastTransitionTime : timestamp(now),
    lastUpdateTime: timestamp(now),
  };
  return {
    ...status,
    conditions: [...(status.conditions ?? []).filter((each) => each !== old), { ...times, ...condition }],
  };
}

export function withProgress(
  deployment: Deployment,
  progress: Omit<Condition, 'type'>,
  now: number,
  renew = false,
): Deployment {
  if (deployment.spec.progressDeadlineSeconds === NO_DEADLINE) return deployment;
  return { ...deployment, status: withCondition(deployment.status, { ...progress, type: 'Progressing' }, now, renew) };
}

export function notePause(deployment: Deployment, now: number): Deployment {
  const reason = progressOf(deployment.status)?.reason;
  if (reason === TIMED_OUT || !!deployment.spec.paused === (reason === PAUSED)) return deployment;
  const progress = deployment.spec.paused
    ? { reason: PAUSED, message: 'Deployment is paused' }
    : { reason: 'DeploymentResumed', message: 'Deployment is resumed' };
  return withProgress(deployment, { ...progress, status: 'Unknown' }, now);
}

/** The counts and the Available condition. */
export function countedStatus(
  deployment: Deployment,
  current: ReplicaSet | undefined,
  sets: ReplicaSet[],
  now: number,
): Status {
  const available = total(sets, availableOf);
  const status = {
    ...deployment.status,
    availableReplicas: omitZero(available),
    observedGeneration: deployment.metadata.generation,
    readyReplicas: omitZero(total(sets, (set) => set.status.readyReplicas)),
    replicas: omitZero(total(sets, (set) => set.status.replicas)),
    unavailableReplicas: omitZero(Math.max(0, total(sets, replicasOf) - available)),
    updatedReplicas: omitZero(current?.status.replicas ?? 0),
  };
  const condition =
    available >= replicasOf(deployment) - limitsOf(deployment).maxUnavailable
      ? { status: 'True', reason: 'MinimumReplicasAvailable', message: 'Deployment has minimum availability.' }
      : {
          status: 'False',
          reason: 'MinimumReplicasUnavailable',
          message: 'Deployment does not have minimum availability.',
        };
  return withCondition(status, { ...condition, type: 'Available' }, now);
}

export function isComplete(deployment: Deployment, status: Status): boolean {
  return [status.replicas, status.updatedReplicas, status.availableReplicas].every(
    (count = 0) => count === replicasOf(deployment),
  );
}

/** When the rollout counts as stuck if nothing more happens, or Infinity if that cannot come about. */
export function deadlineOf(deployment: Deployment, status: Status): number {
  const progress = progressOf(status);
  if (!progress?.lastUpdateTime || [DONE, TIMED_OUT, PAUSED].includes(progress.reason ?? '')) return Infinity;
  return Date.parse(progress.lastUpdateTime) + (deployment.spec.progressDeadlineSeconds ?? Infinity) * 1000;
}

function hasAdvanced(before: Status, after: Status): boolean {
  const gain = (field: 'replicas' | 'updatedReplicas' | 'readyReplicas' | 'availableReplicas'): number =>
    (after[field] ?? 0) - (before[field] ?? 0);
  return (
    gain('updatedReplicas') > Math.min(0, gain('replicas')) ||
    gain('readyReplicas') > 0 ||
    gain('availableReplicas') > 0
  );
}

/** The counted status, with the Progressing and ReplicaFailure conditions. */
export function rolloutStatus(
  deployment: Deployment,
  current: ReplicaSet | undefined,
  sets: ReplicaSet[],
  now: number,
): Status {
  let status = countedStatus(deployment, current, sets, now);
  const subject = current ? `ReplicaSet "${current.metadata.name}"` : `Deployment "${deployment.metadata.name}"`;
  const report = (truth: string, reason: string, words: string, renew = false): Status =>
    withProgress({ ...deployment, status }, { status: truth, reason, message: `${subject} ${words}.` }, now, renew)
      .status;

  // Scaling a finished Deployment is not a new rollout.
  if (status.replicas !== status.updatedReplicas || progressOf(status)?.reason !== DONE) {
    if (isComplete(deployment, status)) status = report('True', DONE, 'has successfully progressed');
    else if (hasAdvanced(deployment.status, status))
      status = report('True', 'ReplicaSetUpdated', 'is progressing', true);
    else if (deadlineOf(deployment, status) < now) status = report('False', TIMED_OUT, 'has timed out progressing');
  }
  const [failure] = [current, ...sets].flatMap((set) => set?.status.conditions ?? []);
  if (failure) return withCondition(status, failure, now);
  return {
    ...status,
    conditions: omitEmpty((status.conditions ?? []).filter(({ type }) => type !== 'ReplicaFailure')),
  };
}
