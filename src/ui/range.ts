import type { Lesson, Step } from '../protocol/lesson';
import { sittingsOf } from './guide/sittings';

/** Only a lesson and its sittings have topics, so a range has those of the ones that it holds whole. */
function topicsOf(lesson: Lesson, steps: Step[]): string[] {
  if (steps.length === lesson.steps.length) return lesson.teaches;
  return sittingsOf(lesson).flatMap(({ teaches = [], steps: own }) =>
    own.every((step) => steps.includes(step)) ? teaches : [],
  );
}

/** A lesson with only the steps `FIRST..LAST`. Either end may be left out, and one id alone is that step. */
export function narrowed(lesson: Lesson, range: string | undefined): Lesson {
  if (range === undefined) return lesson;
  const [first = '', last = first] = range.split('..');
  const indexOf = (id: string, otherwise: number): number => {
    const index = id === '' ? otherwise : lesson.steps.findIndex((step) => step.id === id);
    if (index < 0) throw new Error(`The address asks for the step “${id}”, which this lesson does not have.`);
    return index;
  };
  const steps = lesson.steps.slice(indexOf(first, 0), indexOf(last, lesson.steps.length - 1) + 1);
  if (steps.length === 0) throw new Error(`The address asks for the steps “${range}”, which end before they begin.`);
  return {
    ...lesson,
    // The range counts as a single sitting, even if it overlaps several of the lesson's own.
    steps: steps.map((step) => ({ ...step, sitting: undefined })),
    scored: lesson.scored.filter((id) => steps.some((step) => step.id === id)),
    teaches: topicsOf(lesson, steps),
  };
}
