import type { Lesson, Step } from '../protocol/lesson';
import { showPane } from './drawer/state';
import { attempt, notify } from './notices';
import { PANE_SET } from './panes';
import { setPageTitle } from './site';
import { lab, type PageState, useLab } from './store';
import { IS_FRAMED, linkTo, OPTIONS, readOptions } from './url';

let unansweredMoves = 0;

function findStep(lesson: Lesson | null, id: string | null | undefined): Step | undefined {
  return lesson?.steps.find((step) => step.id === id);
}

/** The step on show, or the one `offset` places from it. */
export function stepAt({ lesson, stepId }: PageState, offset = 0): Step | undefined {
  return lesson?.steps[lesson.steps.findIndex(({ id }) => id === stepId) + offset];
}

/** Where a lesson opens. Without its text on screen, an unscored opening would make no sense, and is passed over. */
export function firstStepOf({ steps }: Lesson): Step | undefined {
  return steps.find(({ scored }) => PANE_SET === 'all' || scored !== false) ?? steps[0];
}

/**
 * An embedded lab keeps its address, since its storage key depends on it, and adds nothing to the browser's history.
 */
function setAddress(lesson: Lesson, step: Step | undefined, record: 'pushState' | 'replaceState'): void {
  if (!IS_FRAMED) history[record](null, '', linkTo({ lesson: lesson.id, step: step?.id }));
}

function show(step: Step, record: 'pushState' | 'replaceState'): void {
  const lesson = useLab.getState().lesson!;
  useLab.setState({ stepId: step.id, reveal: step.focus ? { ...step.focus } : null });
  setPageTitle(step.title, lesson.title);
  if (step.drawer) showPane(step.drawer);
  setAddress(lesson, step, record);
}

function move(step: Step | undefined, record: 'pushState' | 'replaceState'): void {
  if (!step || step.id === useLab.getState().stepId) return;
  unansweredMoves++;
  show(step, record);
  attempt(lab.goToStep(step.id).finally(() => unansweredMoves--));
}

export function goToStep(step: Step | undefined): void {
  move(step, 'pushState');
}

/** Shows the step in the address, or else the one last visited, and keeps address, page and worker in step. */
export function startNavigation(lesson: Lesson, lastVisited: string | undefined): void {
  setPageTitle(lesson.title);
  const asked = OPTIONS.step;
  // An embed's address is the same on every visit, so there it names only where to begin.
  const [preferred, otherwise] = IS_FRAMED ? [lastVisited, asked] : [asked, lastVisited];
  const first = findStep(lesson, preferred) ?? findStep(lesson, otherwise) ?? firstStepOf(lesson);
  if (!first) return setAddress(lesson, undefined, 'replaceState');
  if (asked !== undefined && !findStep(lesson, asked)) {
    notify({ message: `This lesson has no step called “${asked}”, so it has opened at “${first.title}”.` });
  }
  show(first, 'replaceState');

  addEventListener('popstate', () => move(findStep(lesson, readOptions().step), 'replaceState'));
  // The worker changes step by itself when it goes back to an earlier moment.
  useLab.subscribe(({ step, stepId }, before) => {
    if (step === before.step || step?.id === stepId || unansweredMoves > 0) return;
    const moved = findStep(lesson, step?.id);
    if (moved) show(moved, 'replaceState');
  });
}
