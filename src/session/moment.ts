import type { WorldSnapshot } from '../cluster/world';
import type { RanCommand } from '../lesson/scene';
import type { Progress } from '../protocol/progress';
import type { TranscriptEntry } from '../protocol/state';

/** A session as it stood. It shares all that has not changed since, so it is cheap to keep. */
export interface Moment {
  world: WorldSnapshot;
  step?: string;
  progress: Progress;
  transcript: readonly TranscriptEntry[];
  /** The latest commands and their output, for checks. Clearing the screen does not forget them. */
  commands: readonly RanCommand[];
  /** The DaemonSet in the diagram. */
  followed?: string;
  picked?: Picked;
}

/** What the learner chose for the diagram, as `namespace/name`. An empty `deployment` stands for none. */
export interface Picked {
  daemonSet?: string;
  deployment?: string;
}
