// A drill's refusal offers Undo only where Undo would help.

import { memo } from '../base/memo';
import { Cluster } from '../cluster/cluster';
import { firstFailure } from '../lesson/checks';
import type { Scene } from '../lesson/scene';
import type { Task } from '../protocol/lesson';
import type { CheckResult } from '../protocol/progress';
import type { UndoStack } from './undo';

export class WayBack {
  private readonly reaches = memo<boolean>();

  constructor(private readonly undoStack: UndoStack) {}

  /** Ends the message with how to go back to before the harm, if it is that of one of the task's `undoable` checks. */
  addTo(result: CheckResult, { undoable }: Task, scene: Scene): CheckResult {
    const check = undoable?.find((each) => each.else === result.message);
    if (!check) return result;
    const { undoStack } = this;
    const reaches = this.reaches([check, undoStack.last], () =>
      undoStack
        .recent(Infinity)
        .past.toReversed()
        .some(({ moment }) => !firstFailure([check], { ...scene, cluster: Cluster.inspect(moment.world) })),
    );
    const way = reaches ? 'Undo that.' : 'Undo cannot go back that far, but Restart drill can.';
    return { status: 'wrong', message: `${result.message} ${way}` };
  }
}
