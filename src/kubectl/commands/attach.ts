import { formatValue } from '../../cluster/go-format';
import { isPodTerminal } from '../../cluster/pods';
import type { Command } from '../command';
import { attachTo } from '../containers/attach';
import { asPodReference, bestToEnter, defaultContainer, findContainer, podsFor } from '../containers/pods';
import { KubectlError, throwAll } from '../errors';
import { findTargets } from '../targets';

export const attach: Command = {
  path: 'attach',
  flags: ['container', 'pod-running-timeout', 'quiet', 'stdin', 'tty'],
  async run(call) {
    const { args, flags } = call;
    if (args.length === 0) throw new KubectlError('at least 1 argument is required for attach');
    if (args.length > 2)
      throw new KubectlError(
        `expected POD, TYPE/NAME, or TYPE NAME, (at most 2 arguments) saw ${args.length}: ${formatValue(args)}`,
      );
    const { objects, errors } = await findTargets(call, args.length === 1 ? args.map(asPodReference) : args);
    throwAll(errors);
    const pod = bestToEnter(await podsFor(call, objects[0]!, 'cannot attach to'));
    if (isPodTerminal(pod))
      throw new KubectlError(`cannot attach a container in a completed pod; current phase is ${pod.status.phase}`);
    const container = flags.string('container') || defaultContainer(call, pod, flags.bool('quiet'));
    if (!findContainer(pod, container))
      throw new KubectlError(
        `cannot attach to the container: container ${container} not found in pod ${pod.metadata.name}`,
      );
    await attachTo(call, pod, container);
  },
};
