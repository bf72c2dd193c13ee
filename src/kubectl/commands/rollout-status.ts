import { REVISION } from '../../cluster/controllers/deployment/replica-sets';
import { quote } from '../../cluster/go-format';
import { isKind, type DaemonSet, type Deployment, type KubeObject } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { KubectlError, throwAll } from '../errors';
import { deadlineAfter, TIMED_OUT, watchObject } from '../watch';
import { groupKind } from '../writing/objects';
import { findWorkloads, hasRevisions } from '../writing/revisions';
import { FILE_FLAGS, Writer } from '../writing/writer';

export const rolloutStatus: Command = {
  path: 'rollout status',
  flags: [...FILE_FLAGS, 'revision', 'selector', 'timeout', 'watch'],
  async run(call) {
    const { objects, errors } = await findWorkloads(call);
    const failures = await new Writer(call).each(objects, (object) => follow(call, object), 0);
    throwAll([...errors, ...failures]);
    if (objects.length === 0) call.proc.stderr.write(`No resources found in ${call.namespace} namespace.\n`);
  },
};

/** Prints a line for every change of the object, also when the line stays the same. */
async function follow(call: Invocation, workload: KubeObject): Promise<void> {
  const { flags, proc } = call;
  if (!hasRevisions(workload))
    throw new KubectlError(`no status viewer has been implemented for ${groupKind(workload)}`);
  const ended = await watchObject(
    call,
    workload,
    deadlineAfter(call, flags.duration('timeout')),
    ({ type, object }) => {
      if (type === 'DELETED') throw new KubectlError('object has been deleted');
      const { generation = 0, name } = object.metadata;
      const noun = isKind(object, 'DaemonSet') ? 'daemon set' : 'deployment';
      const observed = generation <= ((object as typeof workload).status.observedGeneration ?? 0);
      const awaited = isKind(object, 'DaemonSet')
        ? daemonSetProgress(object)
        : deploymentProgress(object as Deployment, flags.int('revision'), observed);
      if (!observed) proc.stdout.write(`Waiting for ${noun} spec update to be observed...\n`);
      else if (awaited) proc.stdout.write(`Waiting for ${noun} ${quote(name)} rollout to finish: ${awaited}...\n`);
      else proc.stdout.write(`${noun} ${quote(name)} successfully rolled out\n`);
      return (observed && !awaited) || !flags.bool('watch');
    },
  );
  if (!ended) throw new KubectlError(TIMED_OUT);
}

/** What the rollout still waits for. */
function daemonSetProgress({ spec, status }: DaemonSet): string | undefined {
  if (spec.updateStrategy?.type !== 'RollingUpdate')
    throw new KubectlError('rollout status is only available for RollingUpdate strategy type');
  const {
    desiredNumberScheduled: desired,
    updatedNumberScheduled: updated = 0,
    numberAvailable: available = 0,
  } = status;
  if (updated < desired) return `${updated} out of ${desired} new pods have been updated`;
  return available < desired ? `${available} of ${desired} updated pods are available` : undefined;
}

function deploymentProgress(
  { metadata, spec, status }: Deployment,
  revision: number,
  observed: boolean,
): string | undefined {
  const running = Number(metadata.annotations?.[REVISION] ?? 0);
  if (revision > 0 && revision !== running)
    throw new KubectlError(`desired revision (${revision}) is different from the running revision (${running})`);
  if (observed && status.conditions?.some(({ reason }) => reason === 'ProgressDeadlineExceeded'))
    throw new KubectlError(`deployment ${quote(metadata.name)} exceeded its progress deadline`);
  const { replicas = 0, updatedReplicas: updated = 0, availableReplicas: available = 0 } = status;
  if (updated < (spec.replicas ?? 0)) return `${updated} out of ${spec.replicas} new replicas have been updated`;
  if (replicas > updated) return `${replicas - updated} old replicas are pending termination`;
  return available < updated ? `${available} of ${updated} updated replicas are available` : undefined;
}
