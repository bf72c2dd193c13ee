import { allContainers } from '../../cluster/api/pod-resources';
import type { Command } from '../command';
import { KubectlError, throwAll } from '../errors';
import { matchesWildcards } from '../manifests/files';
import { findSubjects, refuseAllWithSelector } from '../writing/objects';
import { parseResourceList } from '../writing/pairs';
import { noteUnchanged, podSpecOf, sendChange, SET_FLAGS } from '../writing/templates';
import { Writer } from '../writing/writer';

export const setResources: Command = {
  path: 'set resources',
  flags: [...SET_FLAGS, 'containers', 'limits', 'requests'],
  async run(call) {
    const { flags } = call;
    const writer = new Writer(call);
    const { objects, errors } = await findSubjects(call, call.args);
    throwAll(errors);
    refuseAllWithSelector(call);
    const sides = (['limits', 'requests'] as const).filter((side) => flags.string(side));
    if (sides.length === 0)
      throw new KubectlError('you must specify an update to requests or limits (in the form of --requests/--limits)');
    const amounts = sides.map((side) => [side, parseResourceList(flags.string(side))] as const);
    const pattern = flags.string('containers');

    const failures = await writer.each(objects, (object) =>
      sendChange(writer, object, {
        operation: 'resource requirements updated',
        failure: 'failed to patch resources update to pod template ',
        unchanged: () => noteUnchanged(writer, object),
        edit(copy) {
          const containers = allContainers(podSpecOf(call, copy)).filter(({ name }) => matchesWildcards(pattern, name));
          if (containers.length === 0) throw new KubectlError(`error: unable to find container named ${pattern}`);
          for (const container of containers)
            for (const [side, list] of amounts)
              container.resources = { ...container.resources, [side]: { ...container.resources?.[side], ...list } };
        },
      }),
    );
    throwAll(failures);
  },
};
