import { apiVersionOf } from '../../cluster/api/resources';
import type { Command } from '../command';
import { KubectlError, NotSimulatedError, throwAll } from '../errors';
import { findTargets } from '../targets';
import { resourceOf } from '../writing/objects';

/** The lab has no autoscaler, but can say why a DaemonSet never has one. */
export const autoscale: Command = {
  path: 'autoscale',
  flags: ['cpu', 'cpu-percent', 'max', 'memory', 'min'],
  async run(call) {
    const { objects, errors } = await findTargets(call);
    throwAll(errors);
    if (objects[0]?.kind !== 'DaemonSet') throw new NotSimulatedError('"kubectl autoscale"');
    const resource = resourceOf(call, objects[0]);
    throw new KubectlError(
      `cannot autoscale a ${resource.kind}: could not find scale subresource for ${apiVersionOf(resource)}, Resource=${resource.plural} in discovery information`,
    );
  },
};
