import { isKind } from '../../cluster/types';
import type { Command } from '../command';
import { KubectlError, throwAll } from '../errors';
import { quotedName } from '../writing/objects';
import { findWorkloads } from '../writing/revisions';
import { FILE_FLAGS, WRITE_FLAGS, Writer } from '../writing/writer';

function command(verb: 'pause' | 'resume', words: { unsupported: string; pointless: string }): Command {
  const paused = verb === 'pause';
  return {
    path: `rollout ${verb}`,
    flags: [...FILE_FLAGS, ...WRITE_FLAGS, 'selector'],
    async run(call) {
      const writer = new Writer(call);
      const { objects, errors } = await findWorkloads(call);
      if (objects.length + errors.length === 0)
        call.proc.stderr.write(`No resources found in ${call.namespace} namespace.\n`);
      const failures = await writer.each(objects, (object) => {
        if (!isKind(object, 'Deployment'))
          throw new KubectlError(`error: ${quotedName(call, object)} ${words.unsupported}`);
        if (Boolean(object.spec.paused) === paused)
          throw new KubectlError(`error: ${quotedName(call, object)} ${words.pointless}`);
        writer.print(writer.patch(object, 'strategic', { spec: { paused: paused || null } }), `${verb}d`);
      });
      throwAll([...errors, ...failures]);
    },
  };
}

export const rolloutPause = command('pause', {
  unsupported: 'pausing is not supported',
  pointless: 'is already paused',
});
export const rolloutResume = command('resume', {
  unsupported: 'resuming is not supported',
  pointless: 'is not paused',
});
