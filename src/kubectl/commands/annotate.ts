import type { Command } from '../command';
import { KubectlError } from '../errors';
import { editMetadata, METADATA_FLAGS } from '../writing/metadata';
import { splitChanges, splitPair } from '../writing/pairs';

export const annotate: Command = {
  path: 'annotate',
  flags: METADATA_FLAGS,
  run(call) {
    const { resources, changes } = splitChanges(call.args, 'annotation');
    const set = Object.fromEntries(changes.filter((word) => word.includes('=')).map(splitPair));
    const remove = changes.filter((word) => !word.includes('=')).map((word) => word.slice(0, -1));
    const both = remove.filter((key) => Object.hasOwn(set, key));
    if (both.length > 0)
      throw new KubectlError(
        `can not both modify and remove the following annotation(s) in the same command: ${both.join(', ')}`,
      );
    return editMetadata(call, {
      noun: 'annotation',
      resources,
      set,
      remove,
      refusal: (clashes) =>
        new KubectlError(`--overwrite is false but found the following declared annotation(s): ${clashes.join('; ')}`),
      operation: () => 'annotated',
    });
  },
};
