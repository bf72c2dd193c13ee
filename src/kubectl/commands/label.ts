import { equal } from '../../base/json';
import { labelValue } from '../../cluster/api/validation/names';
import { quote } from '../../cluster/go-format';
import type { Command } from '../command';
import { ErrorList, KubectlError } from '../errors';
import { editMetadata, METADATA_FLAGS } from '../writing/metadata';
import { splitChanges, splitPair } from '../writing/pairs';

export const label: Command = {
  path: 'label',
  flags: METADATA_FLAGS,
  run(call) {
    const { resources, changes } = splitChanges(call.args, 'label');
    const set = Object.fromEntries(changes.filter((word) => word.includes('=')).map(parseLabel));
    const remove = changes.filter((word) => !word.includes('=')).map((word) => word.slice(0, -1));
    if (remove.some((key) => Object.hasOwn(set, key)))
      throw new KubectlError('can not both modify and remove a label in the same command');
    return editMetadata(call, {
      noun: 'label',
      resources,
      set,
      remove,
      refusal: (clashes) =>
        new ErrorList(clashes.map((clash) => new KubectlError(`${clash}, and --overwrite is false`))),
      operation(before, after) {
        if (equal(before, after)) return 'not labeled';
        const shrank = JSON.stringify(after).length < JSON.stringify(before).length;
        return shrank && !call.flags.bool('overwrite') ? 'unlabeled' : 'labeled';
      },
    });
  },
};

function parseLabel(word: string): [string, string] {
  const [key, value] = splitPair(word);
  if (value.includes('=')) throw new KubectlError(`invalid label spec: ${word}`);
  const problems = labelValue(value);
  if (problems.length > 0) throw new KubectlError(`invalid label value: ${quote(word)}: ${problems.join(';')}`);
  return [key, value];
}
