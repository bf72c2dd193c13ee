// What has been typed in the terminal and has not yet become a command.

import { create } from 'zustand';
import { attempt } from '../notices';
import { lab, useLab, whenStarted } from '../store';

interface PromptState {
  line: string;
  /** The earlier lines of a command that is not yet complete, such as an open heredoc. */
  continued: string[];
  /** Entered, and waiting for the worker to say what they are. Null is Ctrl-D. */
  entered: (string | null)[];
}

export const usePrompt = create<PromptState>(() => ({ line: '', continued: [], entered: [] }));

export function setLine(line: string): void {
  usePrompt.setState({ line });
}

/** Puts text that was never run before whatever is at the prompt. */
export function handBack(text: string): void {
  const { line } = usePrompt.getState();
  if (text !== line) setLine([text, line].filter(Boolean).join('\n'));
}

function unsentText(): string {
  const { continued, entered, line } = usePrompt.getState();
  const sent = [...continued, ...entered.filter((text) => text !== null)];
  return (line === '' ? sent : [...sent, line]).join('\n');
}

/** The commands that wait their turn, and all that is at the prompt. A save holds neither. */
export function textNotRun(): string {
  const { continued, entered } = usePrompt.getState();
  const { queued } = useLab.getState().shell;
  // The worker lists a command as queued just before it answers that it has taken it.
  const isInBoth = entered.length > 0 && queued.at(-1) === [...continued, entered[0]].join('\n');
  return [...(isInBoth ? queued.slice(0, -1) : queued), unsentText()].filter(Boolean).join('\n');
}

/** Grows with each Ctrl-C, which tells a delivery in flight that its text was dropped. */
let generation = 0;

async function deliverEntered(): Promise<void> {
  const mine = generation;
  // Commands stay in the page until the cluster has started, so that Ctrl-C can still drop them.
  await whenStarted();
  while (mine === generation && usePrompt.getState().entered.length > 0) {
    const { continued, entered } = usePrompt.getState();
    const unfinished = await lab.enter(entered[0]!, continued);
    if (mine === generation)
      usePrompt.setState((state) => ({ entered: state.entered.slice(1), continued: unfinished }));
  }
}

function enqueue(text: string | null): void {
  const { entered } = usePrompt.getState();
  usePrompt.setState({ line: '', entered: [...entered, text] });
  if (entered.length > 0) return;
  attempt(
    deliverEntered().catch((error: unknown) => {
      usePrompt.setState({ line: unsentText(), continued: [], entered: [] });
      throw error;
    }),
  );
}

/** A paste usually ends in a newline, which this Enter stands for. */
export function enter(): void {
  enqueue(usePrompt.getState().line.replace(/\n$/, ''));
}

export function endInput(): void {
  if (usePrompt.getState().line) enter();
  enqueue(null);
}

/** Brings an unfinished command back for editing. */
export function reopenContinued(): void {
  usePrompt.setState(({ continued }) => ({ line: continued.join('\n'), continued: [] }));
}

export function interrupt(): void {
  generation++;
  usePrompt.setState({ continued: [], entered: [] });
  attempt(lab.interrupt());
}
