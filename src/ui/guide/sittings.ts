import type { Lesson, Sitting, Step } from '../../protocol/lesson';

/** A sitting with its steps. Steps that come before any sitting, as in a lesson that has none, get one with no title. */
export interface SittingSteps extends Partial<Sitting> {
  steps: Step[];
}

export function sittingsOf({ steps }: Lesson): SittingSteps[] {
  const sittings: SittingSteps[] = [];
  for (const step of steps) {
    if (step.sitting || sittings.length === 0) sittings.push({ ...step.sitting, steps: [] });
    sittings.at(-1)!.steps.push(step);
  }
  return sittings;
}

export function sittingOf(lesson: Lesson, step: Step): SittingSteps {
  return sittingsOf(lesson).find(({ steps }) => steps.includes(step))!;
}

/** Such as `Basics: step 2 of 15`. */
export function positionOf(lesson: Lesson, step: Step): string {
  const { title, steps } = sittingOf(lesson, step);
  return `${title ? `${title}: step` : 'Step'} ${steps.indexOf(step) + 1} of ${steps.length}`;
}
