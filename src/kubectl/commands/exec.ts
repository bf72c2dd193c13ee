import type { Command } from '../command';
import { execIn, refuseCompleted } from '../containers/exec';
import { KubectlError, throwAll, UsageError } from '../errors';
import { findTargets } from '../targets';
import { hasFiles } from '../writing/objects';
import { allocateTerminal, asPodReference, bestToEnter, defaultContainer, podsFor } from '../containers/pods';

export const exec: Command = {
  path: 'exec',
  flags: ['container', 'filename', 'pod-running-timeout', 'quiet', 'stdin', 'tty'],
  async run(call) {
    const { args, argsBeforeDash, flags } = call;
    if (argsBeforeDash < 0 && args.length > (hasFiles(call) ? 0 : 1))
      throw new UsageError(call, 'exec [POD] [COMMAND] is not supported anymore. Use exec [POD] -- [COMMAND] instead');
    const names = argsBeforeDash === 0 ? [] : args.slice(0, 1);
    const argv = argsBeforeDash < 0 ? [] : args.slice(argsBeforeDash);
    if (names.length === 0 && !hasFiles(call)) throw new KubectlError('pod, type/name or --filename must be specified');
    if (argv.length === 0) throw new KubectlError('you must specify at least one command for the container');

    const { objects, errors } = await findTargets(call, names.map(asPodReference));
    throwAll(errors);
    if (objects.length !== 1) throw new KubectlError('cannot exec into multiple objects at a time');
    const pod = bestToEnter(await podsFor(call, objects[0]!, 'cannot attach to'));
    refuseCompleted(pod);
    const container = flags.string('container') || defaultContainer(call, pod, flags.bool('quiet'));
    await execIn(call, pod, container, argv, { stdin: flags.bool('stdin'), tty: allocateTerminal(call) });
  },
};
