import { equal } from '../../../base/json';
import type { core } from '../../types';
import type { Path } from './errors';
import { configKey } from './names';

export const MAX_BYTES = 1024 * 1024;

type Freezable = Pick<core.ConfigMap, 'immutable' | 'data' | 'binaryData'>;

export function validateFrozen(object: Freezable, old: Freezable | undefined, root: Path): void {
  for (const field of ['immutable', 'data', 'binaryData'] as const)
    if (old?.immutable && !equal(object[field], old[field]))
      root.child(field).forbidden('field is immutable when `immutable` is set');
}

/** Checks the keys of a ConfigMap or Secret, and gives the total size of its values. */
export function validateKeys(
  data: Record<string, string> | undefined,
  size: (value: string) => number,
  path: Path,
): number {
  for (const key of Object.keys(data ?? {})) path.at(key).follows(key, configKey);
  return Object.values(data ?? {}).reduce((sum, value) => sum + size(value), 0);
}

export const decodedSize = (base64: string): number => atob(base64).length;
