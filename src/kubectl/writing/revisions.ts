import { strategicMerge } from '../../cluster/api/patch/strategic';
import { StatusError, type Api } from '../../cluster/api/types';
import { REVISION } from '../../cluster/controllers/deployment/replica-sets';
import { isKind, type core, type DaemonSet, type Deployment, type KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError, NotSimulatedError } from '../errors';
import { findTargets, type Targets } from '../targets';
import { hasFiles } from './objects';
import { CHANGE_CAUSE } from './writer';

export interface Revision {
  number: number;
  /** The ControllerRevision or ReplicaSet that keeps it. */
  record: KubeObject;
  /** What `rollout history -o` prints. */
  object: KubeObject;
  template: core.PodTemplateSpec;
  cause: string | undefined;
}

/** The objects of a `rollout` command, for which a type without names means all objects of that type. */
export async function findWorkloads(call: Invocation): Promise<Targets> {
  if (call.args.length === 0 && !hasFiles(call)) throw new KubectlError('required resource not specified');
  if (call.flags.int('revision') < 0)
    throw new KubectlError(`revision must be a positive integer: ${call.flags.int('revision')}`);
  const targets = await findTargets(call, call.args, { typeMeansAll: true });
  // A StatefulSet has revisions and rolls out in a real cluster, so kubectl's own refusal would be untrue.
  if (/status|history|undo/.test(call.path) && targets.objects.some((object) => isKind(object, 'StatefulSet')))
    throw new NotSimulatedError('the rollout of a StatefulSet');
  return targets;
}

export function hasRevisions(object: KubeObject): object is DaemonSet | Deployment {
  return isKind(object, 'DaemonSet') || isKind(object, 'Deployment');
}

function recordsOf(api: Api, { kind, metadata: { name, uid } }: DaemonSet | Deployment): KubeObject[] {
  try {
    return api.ownedBy(uid);
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    const what =
      kind === 'DaemonSet'
        ? 'unable to find history controlled by DaemonSet'
        : 'failed to retrieve replica sets from deployment';
    throw new KubectlError(`${what} ${name}: ${error.message}`);
  }
}

/** Oldest first. */
export function revisionsOf(api: Api, workload: DaemonSet | Deployment): Revision[] {
  const revisions = recordsOf(api, workload).flatMap((record): Revision[] => {
    const cause = record.metadata.annotations?.[CHANGE_CAUSE];
    if (isKind(record, 'ControllerRevision')) {
      const object = strategicMerge(workload.kind, workload, record.data);
      return [{ number: record.revision, record, object, template: object.spec.template, cause }];
    }
    const template = isKind(record, 'ReplicaSet') ? record.spec.template : undefined;
    return template
      ? [{ number: Number(record.metadata.annotations?.[REVISION] ?? 0), record, object: record, template, cause }]
      : [];
  });
  return revisions.sort((a, b) => a.number - b.number);
}
