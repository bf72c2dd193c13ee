// The messages between a lab and the page that embeds it. Within a version, they only ever gain fields and kinds.

export const PROTOCOL = 'daemonset-lab';
export const PROTOCOL_VERSION = 1;

/** How far the learner is in the embedded steps. */
export interface LabResult {
  lesson: string;
  /** The ids of the steps with a task or a quiz that are passed, out of `total`. */
  passed: string[];
  total: number;
  /** The ids of the steps whose solution was opened before they were passed. */
  solutionsShown: string[];
  /** The share of steps passed, from 0 to 100. */
  score: number;
  complete: boolean;
}

export interface LabEvents {
  ready: LabResult & { step: string | null };
  'step-changed': { lesson: string; step: string };
  'step-completed': LabResult & { step: string; solutionShown: boolean };
  'lesson-completed': LabResult;
  /** The height, in CSS pixels, that suits the lab at its present width. */
  resize: { height: number };
  /** The lab could not start. */
  failed: { message: string };
}

export interface LabCalls {
  /** Runs a command in the terminal, and answers when it ends. */
  run(command: string): { stdout: string; stderr: string; exitCode: number };
  goToStep(step: string): void;
  /** Drops the learner's cluster, files and progress. */
  reset(): void;
  getResult(): LabResult;
  /** The cluster, files and progress, as text that `setState` takes back in any later release. */
  getState(): string;
  setState(state: string): void;
  /** Takes the place of the options `theme` and `accent`. An empty string stands for no option. */
  setStyle(theme: string, accent: string): void;
}

interface Envelope {
  protocol: typeof PROTOCOL;
  version: number;
}

export interface HostMessage extends Envelope {
  id: number | string;
  method: keyof LabCalls;
  args?: string[];
}

export type LabReport =
  | { [E in keyof LabEvents]: { event: E; detail: LabEvents[E] } }[keyof LabEvents]
  | { id: HostMessage['id']; result?: unknown; error?: string };

export type LabMessage = Envelope & LabReport;
