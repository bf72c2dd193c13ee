// Which events a change in the page's state gives to the page that embeds it.

import type { LabReport, LabResult } from '../../protocol/embed';
import type { PageState } from '../store';
import { resultOf } from './result';

export const currentResult = ({ lesson, progress }: PageState): LabResult => resultOf(lesson!, progress);

/** Steps with no task or quiz are completed by reaching the last of them. */
function isAtUnscoredEnd({ lesson, stepId }: PageState): boolean {
  return lesson!.scored.length === 0 && stepId === lesson!.steps.at(-1)?.id;
}

function* movesAndPasses(state: PageState, before: PageState): Generator<LabReport> {
  const { stepId, lesson } = state;
  if (stepId !== null && stepId !== before.stepId)
    yield { event: 'step-changed', detail: { lesson: lesson!.id, step: stepId } };
  if (state.progress !== before.progress) yield* passesSince(currentResult(before), currentResult(state));
}

export function* passesSince(earlier: LabResult, result: LabResult): Generator<LabReport> {
  for (const step of result.passed.filter((id) => !earlier.passed.includes(id)))
    yield { event: 'step-completed', detail: { ...result, step, solutionShown: result.solutionsShown.includes(step) } };
  if (result.complete && !earlier.complete) yield { event: 'lesson-completed', detail: result };
}

/** Gives a listener for the page's store. Without `ofLesson`, it tells only of a failure. */
export function createReporter(
  report: (event: LabReport) => void,
  ofLesson = true,
): (state: PageState, before: PageState) => void {
  let hasStarted = false;
  let hasReachedEnd = false;
  return (state, before) => {
    const { status, failure = '', stepId } = state;
    if (status === 'failed' && before.status !== 'failed') report({ event: 'failed', detail: { message: failure } });
    if (status !== 'ready' || !ofLesson) return;
    if (!hasStarted) report({ event: 'ready', detail: { ...currentResult(state), step: stepId } });
    hasStarted = true;
    // Opening a save or a link changes the step and progress, which must not be reported as the learner's doing.
    if (before.status === 'ready') for (const event of movesAndPasses(state, before)) report(event);
    else hasReachedEnd &&= isAtUnscoredEnd(state);
    if (hasReachedEnd || !isAtUnscoredEnd(state)) return;
    hasReachedEnd = true;
    report({ event: 'lesson-completed', detail: currentResult(state) });
  };
}
