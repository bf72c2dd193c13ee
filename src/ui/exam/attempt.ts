import { isObject } from '../../base/json';
import type { Step } from '../../protocol/lesson';
import type { StepProgress } from '../../protocol/progress';
import { isGivenUp } from '../../protocol/steps';

/** One try at an exam task, and the time that it has taken. */
export interface Attempt {
  restarts: number;
  ms: number;
  over: boolean;
}

export const NEW_ATTEMPT: Attempt = { restarts: 0, ms: 0, over: false };

export function attemptFrom(stored: unknown): Attempt {
  if (!isObject(stored) || typeof stored.restarts !== 'number' || typeof stored.ms !== 'number') return NEW_ATTEMPT;
  return { restarts: stored.restarts, ms: stored.ms, over: stored.over === true };
}

/** Adds time while the task is open. A task that has been opened again, by any means, begins at zero. */
export function afterSpending(attempt: Attempt, ms: number, step: Step, progress: StepProgress): Attempt {
  const { restarts = 0, taskPassed = false } = progress;
  const over = taskPassed || isGivenUp(step, progress);
  const goesOn = restarts === attempt.restarts && (over || !attempt.over);
  return { restarts, over, ms: goesOn ? attempt.ms + (over ? 0 : ms) : 0 };
}
