import { LAST_APPLIED } from '../../cluster/api/fields/apply';
import { StatusError, type WriteResult } from '../../cluster/api/types';
import { toJson } from '../../cluster/go-format';
import { kindOf, type KubeObject } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { KubectlError, throwAll, UsageError } from '../errors';
import { applyObject, lastApplied, liveObject, withLastApplied, withoutNulls } from '../manifests/apply';
import { offerPrerequisites } from '../manifests/offer';
import type { Manifest } from '../manifests/parse';
import { readManifests } from '../manifests/read';
import { applyServerSide } from '../manifests/server-side';
import { outputFormat } from '../printers/print';
import { toYaml } from '../printers/yaml';
import { findTargets } from '../targets';
import { deadlineAfter, waitUntilGone } from '../watch';
import { DELETION_FLAGS, deleteOptionsOf } from '../writing/deletion';
import { hasFiles, pluralName, refuseAllWithSelector } from '../writing/objects';
import { FILE_FLAGS, WRITE_FLAGS, Writer } from '../writing/writer';

export const apply: Command = {
  path: 'apply',
  flags: [
    ...FILE_FLAGS,
    ...WRITE_FLAGS,
    ...DELETION_FLAGS,
    'all',
    'force-conflicts',
    'openapi-patch',
    'record',
    'selector',
    'server-side',
    'validate',
  ],
  async run(call) {
    const writer = new Writer(call);
    checkApplyArguments(call);
    checkCombinations(writer);
    const { manifests, errors } = await readManifests(call, { validate: writer.options.fieldValidation !== 'Ignore' });
    if (manifests.length + errors.length === 0) throw new KubectlError('no objects passed to apply');
    const printsAtEnd = !['', 'name'].includes(outputFormat(call));
    const items: object[] = [];
    const failures = await writer.each(manifests, async (manifest) => {
      const [object, outcome] = await applyOne(writer, { ...manifest, object: writer.recorded(manifest.object) });
      if (printsAtEnd) items.push(object);
      else writer.print(object, outcome);
    });
    if (writer.dryRun === 'none') call.afterwards(() => offerPrerequisites(call, { manifests, errors }));
    throwAll([...errors, ...failures]);
    if (printsAtEnd)
      writer.print(items.length > 1 ? { apiVersion: 'v1', items, kind: 'List', metadata: {} } : items[0]!, '');
  },
};

/** The checks of arguments that `apply` and `diff` share. */
export function checkApplyArguments(call: Invocation): void {
  if (call.args.length > 0) throw new UsageError(call, `Unexpected args: [${call.args.join(' ')}]`);
  if (!hasFiles(call)) throw new KubectlError('must specify one of -f and -k');
  if (call.flags.bool('force-conflicts') && !call.flags.bool('server-side'))
    throw new KubectlError('--force-conflicts only works with --server-side');
}

export function serverSideOptions({ call: { flags }, options }: Writer): Writer['options'] {
  return {
    ...options,
    manager: flags.has('field-manager') ? options.manager : 'kubectl',
    force: flags.bool('force-conflicts'),
  };
}

function checkCombinations({ call, dryRun }: Writer): void {
  const serverSide = call.flags.bool('server-side');
  const force = call.flags.bool('force');
  if (serverSide && dryRun === 'client')
    throw new KubectlError("--dry-run=client doesn't work with --server-side (did you mean --dry-run=server instead?)");
  if (serverSide && force) throw new KubectlError('--force cannot be used with --server-side');
  if (force && dryRun === 'server') throw new KubectlError('--dry-run=server cannot be used with --force');
  refuseAllWithSelector(call);
}

async function applyOne(writer: Writer, manifest: Manifest): Promise<[object: object, outcome: string]> {
  const { call } = writer;
  const { api, flags, namespace, proc } = call;
  const live = liveObject(api, manifest);
  if (writer.offline) return live ? [live, 'configured'] : [withoutNulls(withLastApplied(manifest.object)), 'created'];
  const checked = ({ object }: WriteResult): KubeObject => {
    if (object.metadata.deletionTimestamp)
      writer.warn(`Detected changes to resource ${object.metadata.name} which is currently being deleted.`);
    return object;
  };
  if (flags.bool('server-side'))
    return [
      checked(writer.send(() => applyServerSide(api, manifest.object, serverSideOptions(writer)))),
      'serverside-applied',
    ];

  if (live && live.metadata.annotations?.[LAST_APPLIED] === undefined)
    proc.stderr.write(
      `Warning: resource ${pluralName(call, live)} is missing the ${LAST_APPLIED} annotation which is required by kubectl apply. kubectl apply should only be used on resources created declaratively by either kubectl create --save-config or kubectl apply. The missing annotation will be patched automatically.\n`,
    );
  try {
    const applied = writer.send(() => applyObject(api, manifest, { ...writer.options, namespace }));
    return [checked(applied), applied.outcome];
  } catch (error) {
    if (error instanceof Error && error.cause instanceof StatusError)
      for (const schema of ['openapi v3', 'openapi'])
        proc.stderr.write(`warning: error calculating patch from ${schema} spec: ${error.cause.message}\n`);
    const refused = error instanceof StatusError && ['Invalid', 'Conflict'].includes(error.reason);
    if (!live || !refused || !flags.bool('force')) throw error;
    return [await recreate(writer, manifest, live), 'configured'];
  }
}

/** `--force`: deletes what cannot be patched and creates it anew. If that fails too, the old object comes back. */
async function recreate(writer: Writer, manifest: Manifest, live: KubeObject): Promise<object> {
  const { call } = writer;
  call.api.delete(kindOf(live), live.metadata.namespace, live.metadata.name, deleteOptionsOf(call));
  await waitUntilGone(call, live, deadlineAfter(call, call.flags.duration('timeout')));
  try {
    return writer.create(withLastApplied(manifest.object));
  } catch (error) {
    if (error instanceof StatusError) writer.create(live);
    throw error;
  }
}

export const viewLastApplied: Command = {
  path: 'apply view-last-applied',
  flags: [...FILE_FLAGS, 'all', 'output', 'selector'],
  async run(call) {
    const { objects, errors } = await findTargets(call, call.args, { typeMeansAll: call.flags.has('namespace') });
    throwAll(errors);
    const neverApplied = objects.filter((object) => !object.metadata.annotations?.[LAST_APPLIED]);
    for (const object of neverApplied)
      call.proc.note(`${pluralName(call, object)} was never applied, so there is nothing to show.`);
    const format = call.flags.string('output');
    if (format !== 'yaml' && format !== 'json')
      throw new UsageError(call, `Unexpected -o output mode: ${format}, the flag 'output' must be one of yaml|json`);
    for (const record of objects.filter((object) => !neverApplied.includes(object)).map(lastApplied))
      call.proc.stdout.write(format === 'yaml' ? toYaml(record) : `${toJson(record, 2)}\n`);
  },
};
