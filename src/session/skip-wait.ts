import { isUnderWay } from '../cluster/activity';
import { isBetweenBursts } from '../workstation/headless';
import type { Session } from './session';

/** A command such as `get -w` never ends, so it is followed for only this long after the last thing worth waiting for. */
const AFTER_SETTLING = 60_000;

/** Makes the test that tells when Skip wait has gone far enough. */
export function endOfWait(session: Session): () => boolean {
  let busyAt = session.cluster.world.now;
  let waitedOnTimer = false;
  return () => {
    const { cluster, terminal } = session;
    // The clock jumps to the end of a timer in one step, so the time since the last test was spent on it.
    if (waitedOnTimer) busyAt = cluster.world.now;
    waitedOnTimer = terminal.commandLine?.waitsOnTimer ?? false;
    if (!isBetweenBursts(cluster)) return false;
    if (isUnderWay(cluster)) {
      busyAt = cluster.world.now;
      return false;
    }
    return !session.blocked || (!waitedOnTimer && cluster.world.now - busyAt > AFTER_SETTLING);
  };
}
