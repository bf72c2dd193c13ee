import type { LabResult } from '../../protocol/embed';
import type { Lesson } from '../../protocol/lesson';
import type { Progress } from '../../protocol/progress';
import { progressOf } from '../../protocol/steps';

export function resultOf({ id, scored }: Lesson, progress: Progress): LabResult {
  const passed = scored.filter((step) => progressOf(progress, step).passed);
  return {
    lesson: id,
    passed,
    total: scored.length,
    solutionsShown: scored.filter((step) => progressOf(progress, step).solutionShown),
    score: scored.length === 0 ? 100 : Math.floor((100 * passed.length) / scored.length),
    complete: passed.length === scored.length,
  };
}
