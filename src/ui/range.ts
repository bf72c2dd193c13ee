import type { Lesson, Step } from '../protocol/lesson';
import { stepsInRange } from '../protocol/steps';
import { sittingsOf } from './guide/sittings';

/** Only a lesson and its sittings have topics, so a range has those of the ones that it holds whole. */
function topicsOf(lesson: Lesson, steps: Step[]): string[] {
  if (steps.length === lesson.steps.length) return lesson.teaches;
  return sittingsOf(lesson).flatMap(({ teaches = [], steps: own }) =>
    own.every((step) => steps.includes(step)) ? teaches : [],
  );
}

/** A lesson with only the steps of a range. */
export function narrowed(lesson: Lesson, range: string | undefined): Lesson {
  if (range === undefined) return lesson;
  const steps = stepsInRange(lesson, range);
  return {
    ...lesson,
    // The range counts as a single sitting, even if it overlaps several of the lesson's own.
    steps: steps.map((step) => ({ ...step, sitting: undefined })),
    scored: lesson.scored.filter((id) => steps.some((step) => step.id === id)),
    teaches: topicsOf(lesson, steps),
  };
}
