import type { Random } from '../base/random';
import type { CheckData, Task } from '../protocol/lesson';
import type { Setting } from './setting';

/** What a task's setup gives a worker, and the learner must leave as it is. */
export interface NodeMarks {
  node: string;
  /** As `key=value`. */
  label?: string;
  /** As `key=value:Effect`. */
  taint?: string;
}

/** One task for one seed. In its prose, `backticks` mark code. */
export interface Problem extends Pick<Task, 'also' | 'wrong'> {
  /** For a task that changes the setting that it was given. */
  setting?: Setting;
  context: string;
  requirements: string[];
  goal: string;
  /** The text of the agent's file. Without it, there is no file. */
  file?: string;
  marks?: NodeMarks[];
  /** Commands that run once the nodes have their marks. */
  setup: string[];
  /** A message says which requirement is not met, and never how to meet it. */
  checks: CheckData[];
  hints: string[];
  solution: string[];
  /** The debrief's account of the solution, and of where marks are lost. */
  explanation: string;
  pitfalls: string[];
  /** Commands with which to check the work, as one must in the exam. */
  proof: string[];
}

export type ProblemMaker = (setting: Setting, random: Random) => Problem;
