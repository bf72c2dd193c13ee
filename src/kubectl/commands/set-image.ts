import { allContainers } from '../../cluster/api/pod-resources';
import { quote } from '../../cluster/go-format';
import type { Command } from '../command';
import { KubectlError, throwAll } from '../errors';
import { findSubjects, hasFiles, refuseAllWithSelector } from '../writing/objects';
import { NO_RESOURCES, splitChanges, splitPair } from '../writing/pairs';
import { noteUnchanged, podSpecOf, sendChange, SET_FLAGS } from '../writing/templates';
import { Writer } from '../writing/writer';

export const setImage: Command = {
  path: 'set image',
  flags: SET_FLAGS,
  async run(call) {
    const writer = new Writer(call);
    const { resources, changes } = splitChanges(call.args, 'image');
    const malformed = changes.filter((word) => !word.includes('='));
    if (malformed.length > 0) throw new KubectlError(`invalid image format: ${malformed.join(', ')}`);
    const images = new Map(changes.map(splitPair));
    const { objects, errors } = await findSubjects(call, resources);
    throwAll(errors);
    refuseAllWithSelector(call);
    if (resources.length === 0 && !hasFiles(call)) throw new KubectlError(NO_RESOURCES);
    if (images.size === 0) throw new KubectlError('at least one image update is required');
    if (images.size > 1 && images.has('*'))
      throw new KubectlError(
        'all containers are already specified by *, but saw more than one container_name=container_image pairs',
      );

    const failures = await writer.each(objects, (object) =>
      sendChange(writer, object, {
        operation: 'image updated',
        failure: 'failed to patch image update to pod template: ',
        unchanged() {
          if (errors.length === 0) noteUnchanged(writer, object);
        },
        edit(copy) {
          for (const [name, image] of images) {
            const containers = allContainers(podSpecOf(call, copy)).filter(
              (container) => name === '*' || container.name === name,
            );
            if (containers.length === 0)
              errors.push(new KubectlError(`error: unable to find container named ${quote(name)}`));
            for (const container of containers) container.image = image;
          }
        },
      }),
    );
    throwAll([...errors, ...failures]);
  },
};
