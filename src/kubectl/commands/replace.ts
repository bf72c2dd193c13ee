import { kindOf } from '../../cluster/types';
import type { Command } from '../command';
import { KubectlError, throwAll, unlessForbidden } from '../errors';
import { blaming, withLastApplied } from '../manifests/apply';
import type { Manifest, ManifestObject } from '../manifests/parse';
import { readManifests } from '../manifests/read';
import { deadlineAfter, waitUntilGone } from '../watch';
import { deleteObject, deleteOptionsOf, DELETION_FLAGS } from '../writing/deletion';
import { hasFiles } from '../writing/objects';
import { FILE_FLAGS, WRITE_FLAGS, Writer } from '../writing/writer';
import { subresourceOf } from './patch';

const DELETION_TIMEOUT = 5 * 60_000;

export const replace: Command = {
  path: 'replace',
  flags: [...FILE_FLAGS, ...WRITE_FLAGS, ...DELETION_FLAGS, 'save-config', 'subresource', 'validate'],
  async run(call) {
    const { flags } = call;
    const writer = new Writer(call);
    const force = flags.bool('force');
    if (!hasFiles(call)) throw new KubectlError('must specify one of -f and -k');
    if (!force && flags.int('grace-period') >= 0) throw new KubectlError('--grace-period must have --force specified');
    if (!force && flags.duration('timeout')) throw new KubectlError('--timeout must have --force specified');
    if (force && writer.dryRun !== 'none') throw new KubectlError('--dry-run can not be used when --force is set');
    const { manifests, errors } = await readManifests(call, { validate: writer.options.fieldValidation !== 'Ignore' });
    if (force) {
      await deleteAll(writer, manifests);
      throwAll(errors);
      if (manifests.length === 0) throw new KubectlError('no objects passed to replace');
    }
    const failures = await writer.each(manifests, (manifest) => {
      const object = force
        ? writer.create(manifest.object)
        : blaming(manifest, ['replacing'], () => update(writer, manifest.object));
      writer.print(object, 'replaced');
    });
    throwAll([...errors, ...failures]);
  },
};

function update(writer: Writer, given: ManifestObject): ManifestObject {
  const { api, flags } = writer.call;
  const object = flags.bool('save-config') ? withLastApplied(given) : given;
  if (writer.offline) return object;
  const { namespace, name, resourceVersion } = object.metadata;
  if (!name) throw new KubectlError('resource name may not be empty');
  const metadata = {
    ...object.metadata,
    resourceVersion:
      resourceVersion || unlessForbidden(() => api.get(kindOf(object), namespace, name))?.metadata.resourceVersion,
  };
  return writer.send(() =>
    api.update({ ...object, metadata }, { ...writer.options, subresource: subresourceOf(writer.call) }),
  ).object;
}

async function deleteAll(writer: Writer, manifests: Manifest[]): Promise<void> {
  const { call } = writer;
  const options = deleteOptionsOf(call, call.flags.int('grace-period') || 1);
  const present = manifests.flatMap(
    ({ object }) => call.api.get(kindOf(object), object.metadata.namespace, object.metadata.name ?? '') ?? [],
  );
  throwAll(await writer.each(present, (object) => void deleteObject(writer, object, options)));
  const deadline = deadlineAfter(call, call.flags.duration('timeout') || DELETION_TIMEOUT);
  for (const object of present) await waitUntilGone(call, object, deadline);
}
