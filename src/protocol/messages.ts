import type { SnippetChange } from './file-analysis';
import type { Lesson } from './lesson';
import type { MonitoringMethods } from './monitoring';
import type { PresenterMethods } from './presenter';
import type { Progress } from './progress';
import type { SharingMethods } from './sharing';
import type { DrawerPane, Update } from './state';
import type { SnippetBlock } from './steps';
import type { TimeMethods } from './time';

export interface OpenOptions {
  lesson: Lesson;
  /** The step to show. Without saved work it is prepared; saved work is never changed for it. */
  step?: string;
  /** The text of a `save` message. One that is damaged, oversized or newer is refused with the reason. */
  saved?: string;
  /** A link's state, which takes the place of the saved cluster and files. The saved progress stays. */
  link?: string;
  /** Progress from elsewhere, for a start without saved work. */
  progress?: Progress;
  /** The lesson's text is not on show, so nothing is concealed for its sake. */
  unguided?: boolean;
}

/** A worker holds a lock named so, followed by its own name, for as long as it lives. */
export const LIFE_LOCK = 'daemonset-lab-worker:';

export interface CommandResult {
  stdout: string;
  stderr: string;
  exitCode: number;
}

/** What the page can ask of the worker. A refusal is an error whose message is meant for the learner. */
export interface LabMethods extends TimeMethods, MonitoringMethods, SharingMethods, PresenterMethods {
  open(options: OpenOptions): void;

  /** Runs in the terminal, after any command that is running, and answers when it ends. */
  run(command: string): CommandResult;
  /**
   * Enter, or Ctrl-D if `text` is null: input for a command that reads, and otherwise a command. Answers the lines to
   * continue from, if the command is not yet complete.
   */
  enter(text: string | null, continued: string[]): string[];
  /** Ctrl-C. It also drops queued commands. */
  interrupt(): void;
  complete(textBeforeCursor: string): { from: number; candidates: string[] };
  clearTranscript(): void;

  writeFile(name: string, text: string): void;
  finishEditing(): void;
  /** The file in the editor, which the analysis and the diagram's preview are about. */
  showFile(name: string | null): void;
  editorSchema(): object;
  /** What Insert would do to the snippet's file. It writes nothing. */
  changeBySnippet(snippet: SnippetBlock): SnippetChange;
  /** Shows this DaemonSet, as `namespace/name`, until the learner moves on to another step, file or DaemonSet. */
  follow(key: string): void;
  /** Shows this Deployment's Pods beside the DaemonSet's, or none for an empty key. */
  showBeside(key: string): void;
  /** The drawer's open pane. Only its part of the state is kept up to date. */
  showPane(pane: DrawerPane | null): void;

  goToStep(id: string): void;
  /** Replaces the cluster with the step's starting state. `undo` brings the learner's own back. */
  prepare(): void;
  /** Replaces the cluster with a fresh one of this many nodes. The files stay, and `undo` brings the old one back. */
  loadPreset(preset: string): void;
  answer(questionId: string, option: number): void;
  showHint(): void;
  showSolution(): void;
  /** Shows the reasons and advice that a step hides until it is passed. */
  showReasons(): void;
}

export type Method = keyof LabMethods;

/** The methods as they look across the worker's boundary. */
export type Lab = { [M in Method]: (...args: Parameters<LabMethods[M]>) => Promise<ReturnType<LabMethods[M]>> };

export interface Request {
  id: number;
  method: Method;
  args: unknown[];
}

/** The update that a request causes is sent before its result. */
export type WorkerMessage =
  | { type: 'result'; id: number; value: unknown }
  | { type: 'error'; id: number; message: string }
  | ({ type: 'update' } & Update)
  /** The worker holds its lock. */
  | { type: 'alive' }
  /** The whole session as text, sent shortly after each change, for the page to store. `edited` if the learner has done something since the last. */
  | { type: 'save'; saved: string; edited: boolean };
