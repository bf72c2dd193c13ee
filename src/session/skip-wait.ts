import { isUnderWay } from '../cluster/activity';
import { isBetweenBursts } from '../workstation/headless';
import type { Session } from './session';

/** A command such as `get -w` never ends, so it is followed for only this long after the cluster has settled. */
const AFTER_SETTLING = 60_000;

/** Makes the test that tells when Skip wait has gone far enough. */
export function endOfWait(session: Session): () => boolean {
  let busyAt = session.cluster.world.now;
  return () => {
    const { cluster, terminal } = session;
    if (!isBetweenBursts(cluster)) return false;
    if (isUnderWay(cluster)) {
      busyAt = cluster.world.now;
      return false;
    }
    const timed = /\b(sleep|timeout)\b/.test(session.transcript.entries.at(-1)?.command ?? '') && terminal.commandLine;
    return !session.blocked || (!timed && cluster.world.now - busyAt > AFTER_SETTLING);
  };
}
