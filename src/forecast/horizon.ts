// How long a copy is left to run.

import { isUnderWay } from '../cluster/activity';
import type { Headless } from '../workstation/headless';
import type { Observer } from './observer';

/** After the last step: long enough for a crash or a liveness probe to show, and longer for a Pod to come right. */
export const QUIET = { afterSuccess: 2 * 60_000, afterFailure: 5 * 60_000 };
const LONGEST = 6 * 60 * 60_000;
/** A limit in real time would make the forecast depend on the computer's speed. */
const MOST_STEPS = 40_000;

/** Runs until nothing is under way and nothing new has happened for `quiet()`. False if a limit came first. */
export async function runUntilQuiet(lab: Headless, observer: Observer, quiet: () => number): Promise<boolean> {
  const { world } = lab.cluster;
  const [start, end] = [world.now, world.now + LONGEST];
  let steps = 0;
  const isSpent = (): boolean => ++steps > MOST_STEPS || world.now >= end;
  const left = (): number => Math.min(Math.max(start, observer.progressAt) + quiet(), end) - world.now;
  while (!isSpent()) {
    if (left() > 0) await lab.advance(Math.min(left(), QUIET.afterSuccess), isSpent);
    else if (!isUnderWay(lab.cluster)) return true;
    else {
      await lab.settle(isSpent, end - world.now);
      if (left() <= 0 && !isSpent()) return true;
    }
  }
  return false;
}
