import { create } from 'zustand';
import type { DiagramView } from '../protocol/diagram';
import type { Lesson } from '../protocol/lesson';
import type { LabState, TranscriptEntry, Update } from '../protocol/state';
import { mergeFiles, mergeTranscript } from '../protocol/updates';
import { createClient } from './client';
import { attempt } from './notices';

/** A place for the editor to scroll to. Each request is a new object, so that asking twice scrolls twice. */
export interface Reveal {
  file: string;
  line?: number;
  /** With `line`, the last of the lines that a button has just changed. */
  lastChanged?: number;
  /** The text that the button left. In any other, such as after Ctrl-Z, those lines are not the changed ones. */
  changedText?: string;
  /** Such as `spec.template.spec.tolerations`. */
  path?: string;
}

export interface PageState extends Omit<LabState, 'clock' | 'diagram'> {
  status: 'starting' | 'ready' | 'failed';
  /** Why the worker stopped. */
  failure?: string;
  /** Null until the worker has answered. */
  clock: LabState['clock'] | null;
  diagram: DiagramView | null;
  transcript: TranscriptEntry[];
  /** With only the steps that are embedded. */
  lesson: Lesson | null;
  wholeLesson: Lesson | null;
  /** The step on show. It changes at once when the learner moves, and `step` follows when the worker has answered. */
  stepId: string | null;
  reveal: Reveal | null;
}

export const useLab = create<PageState>(() => ({
  status: 'starting',
  clock: null,
  shell: { directory: '~', running: false, wantsInput: false, queued: [], history: [] },
  files: [],
  editing: null,
  inVim: false,
  analysis: null,
  imported: false,
  diagram: null,
  step: null,
  progress: {},
  history: { undo: null, redo: null },
  beat: null,
  transcript: [],
  lesson: null,
  wholeLesson: null,
  stepId: null,
  reveal: null,
}));

export const isPresenting = ({ beat }: PageState): boolean => beat !== null;

/** The state once the cluster is ready or has failed. */
export function whenStarted(): Promise<PageState> {
  return new Promise((resolve) => {
    function look(state: PageState): void {
      if (state.status === 'starting') return;
      stop();
      resolve(state);
    }
    const stop = useLab.subscribe(look);
    look(useLab.getState());
  });
}

export function applyUpdate({ state, files, transcript }: Update): void {
  useLab.setState((page) => ({
    ...state,
    files: mergeFiles(page.files, files),
    transcript: mergeTranscript(page.transcript, transcript),
  }));
}

export const client = createClient();

/** The worker's methods. Calls made before the lesson is open wait for it, in order. */
export const lab = client.lab;

/** Runs a command in the terminal, for all to see. */
export function runCommand(command: string): void {
  attempt(lab.run(command));
}

export function revealLine(file: string, line: number): void {
  useLab.setState({ reveal: { file, line } });
}
