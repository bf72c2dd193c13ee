import type { LabResult } from '../../protocol/embed';
import type { Lesson } from '../../protocol/lesson';
import type { Progress } from '../../protocol/progress';
import { resultOfSteps } from '../../protocol/result';
import { progressOf } from '../../protocol/steps';

export function resultOf({ id: lesson, scored }: Lesson, progress: Progress): LabResult {
  return resultOfSteps(
    lesson,
    scored.map((id) => ({ ...progressOf(progress, id), id })),
  );
}
