import type { Lesson } from '../protocol/lesson';

/** A lesson with only the steps `FIRST..LAST`. Either end may be left out, and one id alone is that step. */
export function narrowed(lesson: Lesson, range: string | undefined): Lesson {
  if (range === undefined) return lesson;
  const [first = '', last = first] = range.split('..');
  const indexOf = (id: string, otherwise: number): number => {
    const index = id === '' ? otherwise : lesson.steps.findIndex((step) => step.id === id);
    if (index < 0) throw new Error(`The address asks for the step “${id}”, which this lesson does not have.`);
    return index;
  };
  // The range counts as a single sitting, even if it overlaps several of the lesson's own.
  const steps = lesson.steps
    .slice(indexOf(first, 0), indexOf(last, lesson.steps.length - 1) + 1)
    .map((step) => ({ ...step, sitting: undefined }));
  if (steps.length === 0) throw new Error(`The address asks for the steps “${range}”, which end before they begin.`);
  return { ...lesson, steps, scored: lesson.scored.filter((id) => steps.some((step) => step.id === id)) };
}
