import type { Lesson } from './lesson';
import type { Progress } from './progress';
import type { SaveChange, Saved } from './save-parts';
import type { Pace, Update } from './state';

export interface OpenOptions {
  lesson: Lesson;
  /**
   * The step to show. Without saved work, the cluster gets the step's starting state. A saved cluster is left as it is.
   */
  step?: string;
  /** One that is damaged, oversized or newer is refused with the reason. */
  saved?: Saved;
  /** A link's state, which takes the place of the saved cluster and files. The saved progress stays. */
  link?: string;
  /** The link that an author embedded. Reset step goes back to its cluster. */
  authorsLink?: string;
  /** Progress from elsewhere, which is merged with that of the save or the link. */
  progress?: Progress;
  /** The learner's progress so far, which they keep if the save has no passes, as one from somebody else has not. */
  ownProgress?: Progress;
  /** Without it, time runs unless the save or the link was paused. */
  pace?: Pace;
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
  /** Long work is going on, so a request that waits for it is no sign of a hang. */
  | { type: 'busy' }
  | SaveMessage;

/** Sent shortly after each change, for the page to store. */
export interface SaveMessage {
  type: 'save';
  change: SaveChange;
  /** The learner has done something since the last. */
  edited: boolean;
  /** The id of the last request whose effect it holds. */
  upTo: number;
}
