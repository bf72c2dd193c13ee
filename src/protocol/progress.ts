export interface StepProgress {
  /** The task is passed and each quiz question has been answered rightly. It stays so. */
  passed?: boolean;
  taskPassed?: boolean;
  /** The step's `startsWith` has held, so its task is being judged. */
  begun?: boolean;
  /** The task came already done with Prepare or a link. It cannot pass until its check has been seen to fail. */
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
