import type { Command } from '../command';
import { KubectlError, throwAll, UsageError } from '../errors';
import { blaming } from '../manifests/apply';
import { offerPrerequisites } from '../manifests/offer';
import { readManifests } from '../manifests/read';
import { hasFiles } from '../writing/objects';
import { FILE_FLAGS, WRITE_FLAGS, Writer } from '../writing/writer';
import { createRaw } from './create-raw';

export const create: Command = {
  path: 'create',
  flags: [...FILE_FLAGS, ...WRITE_FLAGS, 'raw', 'record', 'save-config', 'selector', 'validate'],
  async run(call) {
    if (/^(ds|daemonsets?)$/i.test(call.args[0] ?? ''))
      call.proc.note('kubectl has no generator for DaemonSets. Write a manifest and apply it.');
    if (call.args.length > 0) throw new UsageError(call, `Unexpected args: [${call.args.join(' ')}]`);
    if (call.flags.string('raw')) return createRaw(call);
    const writer = new Writer(call);
    if (!hasFiles(call)) throw new KubectlError('must specify one of -f and -k');
    const { manifests, errors } = await readManifests(call, { validate: writer.options.fieldValidation !== 'Ignore' });
    if (manifests.length + errors.length === 0) throw new KubectlError('no objects passed to create');
    const failures = await writer.each(manifests, (manifest) => {
      writer.print(
        blaming(manifest, ['creating'], () => writer.create(manifest.object)),
        'created',
      );
    });
    if (writer.dryRun === 'none') call.afterwards(() => offerPrerequisites(call, { manifests, errors }));
    throwAll([...errors, ...failures]);
  },
};
