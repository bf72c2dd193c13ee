import { isKind, timestamp } from '../../cluster/types';
import type { Command } from '../command';
import { KubectlError, throwAll } from '../errors';
import { quotedName } from '../writing/objects';
import { findWorkloads, hasRevisions } from '../writing/revisions';
import { sendChange } from '../writing/templates';
import { FILE_FLAGS, WRITE_FLAGS, Writer } from '../writing/writer';

export const rolloutRestart: Command = {
  path: 'rollout restart',
  flags: [...FILE_FLAGS, ...WRITE_FLAGS, 'selector'],
  async run(call) {
    const writer = new Writer(call);
    const { objects, errors } = await findWorkloads(call);
    if (objects.length + errors.length === 0)
      call.proc.stderr.write(`No resources found in ${call.namespace} namespace.\n`);
    const failures = await writer.each(objects, (workload) => {
      if (!hasRevisions(workload) && !isKind(workload, 'StatefulSet'))
        throw new KubectlError(`error: ${quotedName(call, workload)} restarting is not supported`);
      if ('paused' in workload.spec && workload.spec.paused)
        throw new KubectlError(
          `error: ${quotedName(call, workload)} can't restart paused deployment (run rollout resume first)`,
        );
      sendChange(writer, workload, {
        operation: 'restarted',
        failure: 'failed to patch: ',
        edit(copy) {
          const metadata = ((copy as typeof workload).spec.template.metadata ??= {});
          metadata.annotations = {
            ...metadata.annotations,
            'kubectl.kubernetes.io/restartedAt': timestamp(call.proc.now()),
          };
        },
        unchanged() {
          throw new KubectlError(
            `failed to create patch for ${workload.metadata.name}: if restart has already been triggered within the past second, please wait before attempting to trigger another`,
          );
        },
      });
    });
    throwAll([...errors, ...failures]);
  },
};
