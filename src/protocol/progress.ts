import type { Block } from './lesson';

export interface StepProgress {
  /** The task is passed and each quiz question has been answered rightly. It stays so. */
  passed?: boolean;
  taskPassed?: boolean;
  /** The step's `startsWith` has held, so its task is being judged. */
  begun?: boolean;
  /** The task came already done with Prepare or a link. It cannot pass until its check has been seen to fail. */
  given?: boolean;
  hintsShown?: number;
  /** Which of the task's leads the hints were asked about. */
  lead?: number;
  /** How often a drill has been begun again after a pass, or an exam task at any time. */
  restarts?: number;
  solutionShown?: boolean;
  /** In an exam task, this is how giving up is recorded. */
  reasonsShown?: boolean;
  /** The options chosen for each question, in order. */
  answers?: Record<string, number[]>;
}

/** By step id. */
export type Progress = Record<string, StepProgress>;

function mergeStep(mine: StepProgress, other: StepProgress): StepProgress {
  // A pass from before a restart does not close the task again.
  const ahead = (mine.restarts ?? 0) - (other.restarts ?? 0);
  if (ahead !== 0) {
    const [later, earlier] = ahead > 0 ? [mine, other] : [other, mine];
    // An exam task can be begun again before a pass, which another tab may have had.
    const pass = earlier.passed && !later.passed && { passed: true, solutionShown: earlier.solutionShown };
    return { ...later, ...pass, begun: mine.begun, given: mine.given };
  }
  // Having opened the solution counts only where the task was passed with it.
  const [first, second] = other.taskPassed && !mine.taskPassed ? [other, mine] : [mine, other];
  const merged = {
    passed: mine.passed || other.passed,
    taskPassed: first.taskPassed,
    solutionShown: first.solutionShown || (!first.taskPassed && second.solutionShown),
    reasonsShown: mine.reasonsShown || other.reasonsShown,
    hintsShown: Math.max(mine.hintsShown ?? 0, other.hintsShown ?? 0),
    answers: mergeAnswers(mine.answers, other.answers),
  };
  return { ...mine, ...Object.fromEntries(Object.entries(merged).filter(([, value]) => value)) };
}

function mergeAnswers(mine: StepProgress['answers'], other: StepProgress['answers']): StepProgress['answers'] {
  if (!mine || !other) return mine ?? other;
  const [ours, theirs] = [new Map(Object.entries(mine)), new Map(Object.entries(other))];
  const chosen = (id: string): number[] => [...new Set([...(ours.get(id) ?? []), ...(theirs.get(id) ?? [])])];
  return Object.fromEntries([...ours.keys(), ...theirs.keys()].map((id) => [id, chosen(id)]));
}

/** Every pass, hint and answer in any of them. What depends on a cluster, `begun` and `given`, comes from the first. */
export function mergeProgress(mine: Progress, ...others: Progress[]): Progress {
  const merged = new Map(Object.entries(mine));
  for (const [id, step] of others.flatMap((other) => Object.entries(other)))
    merged.set(id, mergeStep(merged.get(id) ?? {}, step));
  return Object.fromEntries(merged);
}

export interface CheckResult {
  /** `open`: nothing has been done about it yet. `waiting`: right so far, and still under way. */
  status: 'open' | 'waiting' | 'wrong' | 'passed';
  /** Plain text, with `backticks` round code. */
  message: string;
  /** It waits only for a trial on a copy of the cluster, which takes a moment and no virtual time. */
  trying?: boolean;
}

export interface StepState {
  id: string;
  /** Why the cluster is not ready for this step, if it is not. */
  notReady?: string;
  /** Absent where there is no task, or the cluster is not ready for it. */
  check?: CheckResult;
  /** The hints on show, where they depend on the cluster. */
  hints?: Block[][];
}
