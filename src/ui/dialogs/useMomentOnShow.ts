import { timeOfDay } from '../drawer/virtual-time';
import { useLab } from '../store';

/** Says which moment is shared, to follow words such as "the cluster and the files". */
export function useMomentOnShow(): string {
  return useLab(({ clock }) => {
    if (clock?.scrubbedTo !== undefined) return `as they were at ${timeOfDay(clock.scrubbedTo)}, with time paused`;
    return clock?.pace === 'paused' ? 'as they are now, with time paused' : 'as they are now';
  });
}
