// Which panes are on screen: those that the step asks for, and those that the learner has called up since.

import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { STEP_PANES, type StepPane } from '../../protocol/lesson';
import { readText, writeText } from '../saving/storage';
import { isPresenting, type PageState, useLab } from '../store';
import { OPTIONS } from '../url';

const EVERYTHING = 'show-everything';
/** How long the cluster must stay busy, in wall time, before the clock is shown. */
const LONG_WAIT_MS = 6000;

interface PaneChoices {
  everything: boolean;
  /** Called up in this step, although it did not ask for them. */
  called: readonly StepPane[];
}

export const usePaneChoices = create<PaneChoices>(() => ({ everything: false, called: [] }));

/** Undefined where everything is shown, whatever the learner has chosen. */
export function panesAskedFor(state: PageState): readonly StepPane[] | undefined {
  if (OPTIONS.panes !== undefined || isPresenting(state)) return undefined;
  return state.lesson?.steps.find(({ id }) => id === state.stepId)?.panes;
}

function shownPanes(state: PageState, { everything, called }: PaneChoices): StepPane[] {
  const asked = (!everything && panesAskedFor(state)) || STEP_PANES;
  const inUse: Partial<Record<StepPane, boolean>> = {
    editor: state.editing !== null,
    terminal: state.shell.running,
    clock: state.clock !== null && (state.clock.pace !== 'auto' || state.clock.scrubbedTo !== undefined),
  };
  return STEP_PANES.filter((pane) => asked.includes(pane) || called.includes(pane) || inUse[pane]);
}

export function isShown(pane: StepPane): boolean {
  return shownPanes(useLab.getState(), usePaneChoices.getState()).includes(pane);
}

export function useShownPanes(): StepPane[] {
  const choices = usePaneChoices();
  return useLab(useShallow((state) => shownPanes(state, choices)));
}

/** Shows a pane until the learner moves to another step. */
export function callUp(pane: StepPane): void {
  const { called } = usePaneChoices.getState();
  if (!called.includes(pane)) usePaneChoices.setState({ called: [...called, pane] });
}

export function toggleEverything(): void {
  const everything = !usePaneChoices.getState().everything;
  writeText(EVERYTHING, everything ? 'yes' : undefined);
  usePaneChoices.setState({ everything, called: [] });
}

function lastCommandId({ transcript }: PageState): number | undefined {
  return transcript.findLast(({ command }) => command !== undefined)?.id;
}

/** Calls up the pane in which the learner's last action shows. */
export function watchPanes(): void {
  let longWait: ReturnType<typeof setTimeout> | undefined;
  usePaneChoices.setState({ everything: readText(EVERYTHING) !== undefined });
  useLab.subscribe((state, before) => {
    if (state.stepId !== before.stepId) usePaneChoices.setState({ called: [] });
    else if (state.reveal && state.reveal !== before.reveal) callUp('editor');
    if (before.status !== 'ready') return;
    if ((lastCommandId(state) ?? -1) > (lastCommandId(before) ?? -1)) callUp('terminal');
    if (state.clock?.underWay === before.clock?.underWay) return;
    clearTimeout(longWait);
    if (state.clock?.underWay) longWait = setTimeout(() => callUp('clock'), LONG_WAIT_MS);
  });
}
