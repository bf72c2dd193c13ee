import { aggregate, quote } from '../../cluster/go-format';
import type { Deployment, KubeObject } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { KubectlError, throwAll } from '../errors';
import { PRINT_FLAGS } from '../printers/print';
import { findTargets } from '../targets';
import { deadlineAfter, watchObject } from '../watch';
import { FILE_FLAGS, Writer } from '../writing/writer';

/** Every kind with a scale subresource has these fields of a Deployment. */
type Scalable = KubeObject & Partial<Pick<Deployment, 'spec' | 'status'>>;

export const scale: Command = {
  path: 'scale',
  flags: [
    ...FILE_FLAGS,
    ...PRINT_FLAGS,
    'all',
    'current-replicas',
    'dry-run',
    'record',
    'replicas',
    'resource-version',
    'selector',
    'timeout',
  ],
  async run(call) {
    const { flags } = call;
    const writer = new Writer(call);
    const replicas = flags.int('replicas');
    if (replicas < 0)
      throw new KubectlError('The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0');
    if (flags.int('current-replicas') < -1)
      throw new KubectlError('The --current-replicas must specify an integer of -1 or greater');
    const { objects, errors } = await findTargets(call);
    if (flags.string('resource-version') && objects.length > 1)
      throw new KubectlError('cannot use --resource-version with multiple resources');
    if (objects.length === 0)
      throw new KubectlError(
        `no objects passed to scale${errors.length > 0 ? ` ${aggregate(errors.map(({ message }) => message))}` : ''}`,
      );
    for (const object of objects) {
      if (object.kind === 'DaemonSet')
        call.proc.note(
          'A DaemonSet has no replicas: it runs one Pod on each eligible node. Change which nodes are eligible instead.',
        );
      if (!writer.offline) await resize(writer, object, replicas);
      writer.print(object, 'scaled');
    }
    throwAll(errors);
  },
};

async function resize(writer: Writer, object: Scalable, replicas: number): Promise<void> {
  const { call } = writer;
  checkPreconditions(call, object);
  writer.patch(object, 'merge', { spec: { replicas } }, { subresource: 'scale' });
  writer.recordAfterwards(object);
  const timeout = call.flags.duration('timeout');
  if (!timeout || writer.dryRun !== 'none') return;
  const reached = await watchObject(
    call,
    object,
    deadlineAfter(call, timeout),
    (event) => ((event.object as Scalable).status?.replicas ?? 0) === replicas,
  );
  if (!reached) throw new KubectlError(`timed out waiting for ${quote(object.metadata.name)} to be synced`);
}

function checkPreconditions({ flags }: Invocation, { metadata, spec }: Scalable): void {
  const [replicas, version] = [flags.int('current-replicas'), flags.string('resource-version')];
  if (replicas >= 0 && spec?.replicas !== undefined && replicas !== spec.replicas)
    throw new KubectlError(`Expected replicas to be ${replicas}, was ${spec.replicas}`);
  if (version && version !== metadata.resourceVersion)
    throw new KubectlError(`Expected resource version to be ${version}, was ${metadata.resourceVersion}`);
}
