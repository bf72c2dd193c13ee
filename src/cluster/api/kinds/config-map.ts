import { own } from '../../../base/json';
import type { Kinds } from '../../types';
import { decodedSize, MAX_BYTES, validateFrozen, validateKeys } from '../validation/config';
import type { Path } from '../validation/errors';
import { byteLength } from '../validation/names';
import type { Kind } from './kind';

function validateConfigMap(map: Kinds['ConfigMap'], old: Kinds['ConfigMap'] | undefined, root: Path): void {
  validateFrozen(map, old, root);
  const size =
    validateKeys(map.data, byteLength, root.child('data')) +
    validateKeys(map.binaryData, decodedSize, root.child('binaryData'));
  for (const key of Object.keys(map.data ?? {}))
    if (own(map.binaryData, key) !== undefined)
      root.child('data').at(key).invalid(key, 'duplicate of key present in binaryData');
  if (size > MAX_BYTES) root.at('').tooLong(MAX_BYTES);
}

export const configMap: Kind<Kinds['ConfigMap']> = {
  group: '',
  validate: validateConfigMap,
};
