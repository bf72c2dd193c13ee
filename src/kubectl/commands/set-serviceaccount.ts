import type { Command } from '../command';
import { KubectlError, throwAll } from '../errors';
import { findSubjects } from '../writing/objects';
import { podSpecOf, sendChange, SET_FLAGS } from '../writing/templates';
import { Writer } from '../writing/writer';

export const setServiceAccount: Command = {
  path: 'set serviceaccount',
  flags: SET_FLAGS,
  async run(call) {
    const writer = new Writer(call);
    const name = call.args.at(-1);
    if (name === undefined) throw new KubectlError('serviceaccount is required');
    const { objects, errors } = await findSubjects(call, call.args.slice(0, -1));
    throwAll(errors);
    const failures = await writer.each(objects, (object) =>
      sendChange(writer, object, {
        operation: 'serviceaccount updated',
        failure: 'failed to patch ServiceAccountName ',
        edit: (copy) => (podSpecOf(call, copy).serviceAccountName = name),
      }),
    );
    throwAll(failures);
  },
};
