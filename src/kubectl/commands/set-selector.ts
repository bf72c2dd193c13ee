import type { core } from '../../cluster/types';
import type { Command } from '../command';
import { KubectlError, throwAll } from '../errors';
import { findSubjects } from '../writing/objects';
import { parseSelectorFlag } from '../writing/pairs';
import { sendChange, SET_FLAGS } from '../writing/templates';
import { Writer } from '../writing/writer';

export const setSelector: Command = {
  path: 'set selector',
  flags: SET_FLAGS,
  async run(call) {
    const writer = new Writer(call);
    const expression = call.args.at(-1);
    if (expression === undefined) throw new KubectlError('one selector is required');
    const { matchLabels, matchExpressions = [] } = parseSelectorFlag(expression);
    const { objects, errors } = await findSubjects(call, call.args.slice(0, -1));
    const failures = await writer.each(objects, (object) =>
      sendChange(writer, object, {
        operation: 'selector updated',
        failure: '',
        edit(copy) {
          if (copy.kind !== 'Service') throw new KubectlError('setting a selector is only supported for Services');
          const shown = matchExpressions.map(
            ({ key, operator, values = [] }) => `{${key} ${operator} [${values.join(' ')}]}`,
          );
          if (shown.length > 0)
            throw new KubectlError(`match expression [${shown.join(' ')}] not supported on this object`);
          const service = copy as core.Service;
          service.spec = { ...service.spec, selector: matchLabels };
        },
      }),
    );
    throwAll([...errors, ...failures]);
  },
};
