import { equal } from '../../../base/json';
import type { Context } from '../../component';
import type { Deployment, ReplicaSet } from '../../types';
import { sourceOf } from '../pod-control';
import { resolveCount, withLabels } from '../templates';
import { MANAGER } from '../writes';

export const HASH_LABEL = 'pod-template-hash';
export const REVISION = 'deployment.kubernetes.io/revision';
export const DESIRED_REPLICAS = 'deployment.kubernetes.io/desired-replicas';
export const MAX_REPLICAS = 'deployment.kubernetes.io/max-replicas';
const REVISION_HISTORY = 'deployment.kubernetes.io/revision-history';
const NOT_INHERITED = [
  REVISION,
  REVISION_HISTORY,
  DESIRED_REPLICAS,
  MAX_REPLICAS,
  'kubectl.kubernetes.io/last-applied-configuration',
];

export const replicasOf = ({ spec }: Deployment | ReplicaSet): number => spec.replicas ?? 1;
export const availableOf = ({ status }: ReplicaSet): number => status.availableReplicas ?? 0;
export const revisionOf = ({ metadata }: ReplicaSet): number => Number(metadata.annotations?.[REVISION] ?? 0);

export function total(sets: ReplicaSet[], count: (set: ReplicaSet) => number | undefined): number {
  return sets.reduce((sum, set) => sum + (count(set) ?? 0), 0);
}

export function hasTemplateOf(deployment: Deployment, { spec: { template } }: ReplicaSet): boolean {
  const hash = template?.metadata?.labels?.[HASH_LABEL];
  return equal(
    template,
    hash === undefined ? deployment.spec.template : withLabels(deployment.spec.template, { [HASH_LABEL]: hash }),
  );
}

export const isRolling = ({ spec }: Deployment): boolean => spec.strategy?.type !== 'Recreate';

/** maxSurge rounds up and maxUnavailable rounds down. If both come to zero, one Pod may be unavailable. */
export function limitsOf(deployment: Deployment): { maxSurge: number; maxUnavailable: number } {
  if (!isRolling(deployment)) return { maxSurge: 0, maxUnavailable: 0 };
  const replicas = replicasOf(deployment);
  const settings = deployment.spec.strategy?.rollingUpdate;
  const maxSurge = resolveCount(settings?.maxSurge, replicas, Math.ceil);
  const maxUnavailable = resolveCount(settings?.maxUnavailable, replicas, Math.floor);
  return { maxSurge, maxUnavailable: Math.min(replicas, maxSurge + maxUnavailable === 0 ? 1 : maxUnavailable) };
}

/**
 * Records the Deployment's size when the ReplicaSet was last scaled. A different size later means that it was scaled.
 */
export function sizeAnnotations(deployment: Deployment): Record<string, string> {
  const replicas = replicasOf(deployment);
  return { [DESIRED_REPLICAS]: String(replicas), [MAX_REPLICAS]: String(replicas + limitsOf(deployment).maxSurge) };
}

/** The current ReplicaSet takes the Deployment's annotations and the next revision, and remembers those it had. */
export function currentAnnotations(deployment: Deployment, revision: number, set?: ReplicaSet): Record<string, string> {
  const inherited = Object.entries(deployment.metadata.annotations ?? {}).filter(
    ([key]) => !NOT_INHERITED.includes(key),
  );
  const annotations = { ...set?.metadata.annotations, ...Object.fromEntries(inherited) };
  if (set && revisionOf(set) >= revision) return annotations;
  const history = [annotations[REVISION_HISTORY], annotations[REVISION]].filter(Boolean).join(',');
  return { ...annotations, [REVISION]: String(revision), ...(history && { [REVISION_HISTORY]: history }) };
}

export function scale(
  context: Context,
  deployment: Deployment,
  set: ReplicaSet,
  replicas: number,
  why: string,
): ReplicaSet {
  const annotations = { ...set.metadata.annotations, ...sizeAnnotations(deployment) };
  const next = { ...set, metadata: { ...set.metadata, annotations }, spec: { ...set.spec, replicas } };
  if (equal(next, set)) return set;
  const { object } = context.api.update<ReplicaSet>(next, MANAGER);
  reportScaling(context, deployment, object, replicasOf(set), why);
  return object;
}

export function reportScaling(
  { events, journal }: Context,
  deployment: Deployment,
  set: ReplicaSet,
  from: number,
  why: string,
): void {
  const to = replicasOf(set);
  if (from === to) return;
  const change = `${set.metadata.name} from ${from} to ${to}`;
  events.record(
    deployment,
    'Normal',
    'ScalingReplicaSet',
    `Scaled ${to > from ? 'up' : 'down'} replica set ${change}`,
    sourceOf(deployment),
  );
  journal.write({
    actor: 'Deployment controller',
    text: `scaled ${change}: ${why}`,
    namespace: deployment.metadata.namespace,
  });
}
