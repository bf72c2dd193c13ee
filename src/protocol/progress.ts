export interface StepProgress {
  /** The task is passed and each quiz question has been answered rightly. It stays so. */
  passed?: boolean;
  taskPassed?: boolean;
  /** The step's `startsWith` has held, so its task is being judged. */
  begun?: boolean;
  /** The cluster came from Prepare or a link, and the task has not been seen undone since. Until then it cannot pass. */
  given?: boolean;
  hintsShown?: number;
  solutionShown?: boolean;
  reasonsShown?: boolean;
  /** The options chosen for each question, in order. */
  answers?: Record<string, number[]>;
}

/** By step id. */
export type Progress = Record<string, StepProgress>;

export interface CheckResult {
  /** `open`: nothing has been done about it yet. `waiting`: right so far, and still under way. */
  status: 'open' | 'waiting' | 'wrong' | 'passed';
  /** Plain text, with `backticks` round code. */
  message: string;
}

export interface StepState {
  id: string;
  /** Why the cluster is not ready for this step, if it is not. */
  notReady?: string;
  /** Absent where there is no task, or the cluster is not ready for it. */
  check?: CheckResult;
}
