// What the lab does for the page that embeds it, and what it tells that page.

import type { LabResult } from '../../protocol/embed';
import { goToStep } from '../navigation';
import { reopen, startOver } from '../open';
import { PANE_SET, PANE_SETS, WIDE } from '../panes';
import { lab, type PageState, useLab, whenStarted } from '../store';
import { type Handlers, listenToHost, postToHost, report } from './host-window';
import { resultOf } from './result';

const currentResult = ({ lesson, progress }: PageState): LabResult => resultOf(lesson!, progress);

async function whenReady(): Promise<PageState> {
  const state = await whenStarted();
  if (state.status === 'failed') throw new Error(state.failure);
  return state;
}

const HANDLERS: Handlers = {
  run: (command) => whenReady().then(() => lab.run(command)),
  async goToStep(id) {
    const step = (await whenReady()).lesson!.steps.find((each) => each.id === id);
    if (!step) throw new Error(`There is no step "${id}" here.`);
    goToStep(step);
  },
  reset: () => whenReady().then(startOver),
  getResult: () => whenReady().then(currentResult),
  getState: () => whenReady().then(() => lab.save()),
  setState: (saved) => whenReady().then(() => reopen({ saved })),
};

function reportProgress(state: PageState, before: PageState): void {
  const { status, failure, stepId, lesson } = state;
  if (status === 'failed' && before.status !== 'failed')
    report({ event: 'failed', detail: { message: failure ?? '' } });
  // Opening a save or a link changes the step and progress, which must not be reported as the learner's doing.
  if (status !== 'ready' || before.status !== 'ready') return;
  if (stepId !== null && stepId !== before.stepId)
    report({ event: 'step-changed', detail: { lesson: lesson!.id, step: stepId } });
  if (state.progress === before.progress) return;
  const [result, earlier] = [currentResult(state), currentResult(before)];
  for (const step of result.passed.filter((id) => !earlier.passed.includes(id)))
    report({
      event: 'step-completed',
      detail: { ...result, step, solutionShown: result.solutionsShown.includes(step) },
    });
  if (result.complete && !earlier.complete) report({ event: 'lesson-completed', detail: result });
}

function reportHeight(): void {
  const height = PANE_SETS[PANE_SET].heights[matchMedia(WIDE).matches ? 'wide' : 'narrow'];
  report({ event: 'resize', detail: { height } });
  postToHost({ subject: 'lti.frameResize', height });
}

export function startBridge(): void {
  listenToHost(HANDLERS);
  useLab.subscribe(reportProgress);
  whenReady().then(
    (state) => report({ event: 'ready', detail: { ...currentResult(state), step: state.stepId } }),
    () => {},
  );
  reportHeight();
  matchMedia(WIDE).addEventListener('change', reportHeight);
}
