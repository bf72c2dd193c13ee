// What the pages of the learner and of the instructor both say of an assignment.

import { plural } from '../../base/plural';
import type { Assignment } from '../../classwork/assignment';
import type { LoadedPart } from '../../classwork/parts';
import type { StepRecord } from '../../classwork/record';
import type { Step } from '../../protocol/lesson';

export const titleOf = ({ title }: Assignment): string => title || 'Assignment';

export function lengthOf(parts: LoadedPart[]): string {
  const minutes = parts.reduce((sum, part) => sum + part.minutes, 0);
  return `${plural(parts.length, 'part')}, about ${plural(minutes, 'minute')}`;
}

export function helpOf({ hints, solutions }: Assignment): string {
  if (hints === solutions) return `Hints and solutions are ${hints ? 'on' : 'off'}.`;
  return hints ? 'Hints are on, and solutions are off.' : 'Hints are off, and solutions are on.';
}

/** Such as `2 hints, solution`. Empty if none was used. */
export function helpUsed({ exam }: Step, { hints, reasons, solution }: StepRecord): string {
  return [hints > 0 && plural(hints, 'hint'), reasons && (exam ? 'gave up' : 'reasons'), solution && 'solution']
    .filter(Boolean)
    .join(', ');
}
