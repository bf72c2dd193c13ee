import type { core } from '../../types';
import type { World } from '../../world';
import { knownMachine } from '../machine/state';

/** Whether a mount on this node is made read-only all the way down. Only Linux can do that. */
export function isRecursivelyReadOnly(world: World, node: string, { recursiveReadOnly }: core.VolumeMount): boolean {
  const asked = recursiveReadOnly === 'Enabled' || recursiveReadOnly === 'IfPossible';
  return asked && knownMachine(world, node).os !== 'windows';
}
