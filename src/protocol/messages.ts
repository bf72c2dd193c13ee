import type { Lesson } from './lesson';
import type { Progress } from './progress';
import type { Update } from './state';

export interface OpenOptions {
  lesson: Lesson;
  /**
   * The step to show. Without saved work, the cluster gets the step's starting state. A saved cluster is left as it is.
   */
  step?: string;
  /** The text of a `save` message. One that is damaged, oversized or newer is refused with the reason. */
  saved?: string;
  /** A link's state, which takes the place of the saved cluster and files. The saved progress stays. */
  link?: string;
  /** Progress from elsewhere, for a start without saved work. */
  progress?: Progress;
  /** The lesson's text is not on screen, so there are no questions whose answers would need hiding. */
  unguided?: boolean;
}

/** For as long as it lives, a worker holds a Web Lock whose name is this prefix and the worker's own name. */
export const LIFE_LOCK = 'daemonset-lab-worker:';

export interface CommandResult {
  stdout: string;
  stderr: string;
  exitCode: number;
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
