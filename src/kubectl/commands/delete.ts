import { apiVersionOf } from '../../cluster/api/resources';
import { plainKind, type KubeObject } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { isNotFound, KubectlError, throwAll } from '../errors';
import { blaming } from '../manifests/apply';
import type { ManifestObject } from '../manifests/parse';
import { qualifiedName } from '../resource-names';
import { runQuery, selectTargets, type Query } from '../targets';
import { deadlineAfter, waitUntilGone } from '../watch';
import { deleteObject, deleteOptionsOf, DELETION_FLAGS } from '../writing/deletion';
import { refuseAllWithSelector } from '../writing/objects';
import { FILE_FLAGS, Writer } from '../writing/writer';

interface Target {
  object: ManifestObject;
  source?: string;
}

export const deleteCommand: Command = {
  path: 'delete',
  flags: [
    ...FILE_FLAGS,
    ...DELETION_FLAGS,
    'all',
    'all-namespaces',
    'dry-run',
    'field-selector',
    'ignore-not-found',
    'interactive',
    'now',
    'output',
    'selector',
  ],
  async run(call) {
    const { flags, proc } = call;
    const output = flags.string('output');
    if (output && output !== 'name')
      throw new KubectlError(`unexpected -o output mode: ${output}. We only support '-o name'`);
    const options = deleteOptionsOf(call, gracePeriodOf(call));
    const writer = new Writer(call);
    refuseAllWithSelector(call);
    const { queries, errors } = await selectTargets(call);
    if (options.gracePeriodSeconds === 0)
      writer.warn(
        'Immediate deletion does not wait for confirmation that the running resource has been terminated. The resource may continue to run on the cluster indefinitely.',
      );
    else if (flags.bool('force'))
      throw new KubectlError('--force and --grace-period greater than 0 cannot be specified together');

    const targets = queries.flatMap((query) => targetsOf(call, query));
    if (targets.length + errors.length === 0) return proc.stdout.write('No resources found\n');
    if (flags.bool('interactive') && !(await confirm(call, targets)))
      return proc.stdout.write('deletion is cancelled\n');
    const deleted: KubeObject[] = [];
    const failures = await writer.each(targets, (target) => {
      if (!target.object.metadata.namespace && flags.has('namespace') && !flags.bool('all-namespaces'))
        writer.warn('deleting cluster-scoped resources, not scoped to the provided namespace');
      const last = blaming(target, ['deleting'], () => deleteObject(writer, target.object, options));
      if (last) deleted.push(last);
    });
    const mayBeMissing = flags.has('ignore-not-found')
      ? flags.bool('ignore-not-found')
      : queries.some((query) => query.name === undefined);
    throwAll([...errors, ...failures.filter((error) => !(mayBeMissing && isNotFound(error)))]);
    if (!flags.bool('wait') || writer.dryRun !== 'none') return;
    const deadline = deadlineAfter(call, flags.duration('timeout'));
    throwAll(await writer.each(deleted, (object) => waitUntilGone(call, object, deadline), 0));
  },
};

/** A grace period of zero needs `--force`. Without it, kubectl sends one second. */
function gracePeriodOf({ flags }: Invocation): number {
  const given = flags.int('grace-period');
  if (flags.bool('now') && given !== -1)
    throw new KubectlError('--now and --grace-period cannot be specified together');
  if (flags.bool('now')) return 1;
  return flags.bool('force') ? Math.max(given, 0) : given || 1;
}

/** A name is deleted without being read first. */
function targetsOf(call: Invocation, query: Query): Target[] {
  const { resource, namespace, name, source } = query;
  if (name === undefined) return runQuery(call, query).map((object) => ({ object }));
  const [apiVersion, kind] = [apiVersionOf(resource), plainKind(resource.kind)];
  return [{ source, object: { apiVersion, kind, metadata: { namespace, name } } }];
}

async function confirm({ proc }: Invocation, targets: Target[]): Promise<boolean> {
  const names = targets.map(({ object }) => `${qualifiedName(object)}\n`).join('');
  proc.stdout.write(
    `You are about to delete the following ${targets.length} resource(s):\n${names}Do you want to continue? (y/N): `,
  );
  return /^y[ \t]*(\n|$)/i.test((await proc.stdin.read()) ?? '');
}
