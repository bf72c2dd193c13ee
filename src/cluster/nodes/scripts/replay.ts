import type { ProcessHandle } from '../../../sh/types';
import type { Context } from '../../component';
import type { ScriptRecord } from './types';

/** Wake-ups replayed for all scripts together, and the least and most for one. */
const WAKES = { inAll: 6000, least: 16, most: 2000 };
/** Twelve wake-ups are whole turns of any loop that sleeps 1, 2, 3, 4 or 6 times a turn. */
const STRIDE = 12;

/**
 * Runs a script from its start up to the present, with the clock set back. A script that woke too often to replay is
 * assumed to be in a loop, and whole turns are skipped: it wakes at the right times, but a counter in it falls behind.
 */
export async function replay(
  { kernel, world }: Pick<Context, 'kernel' | 'world'>,
  { startedAt, terminatedAt }: ScriptRecord,
  scriptCount: number,
  spawn: () => ProcessHandle,
): Promise<void> {
  const present = world.now;
  const allowance = Math.min(WAKES.most, Math.max(WAKES.least, Math.floor(WAKES.inAll / scriptCount)));
  const runUntil = async (end: number): Promise<void> => {
    const wakes: number[] = [];
    for (let at = kernel.nextWake(); at <= end; at = kernel.nextWake()) {
      const past = wakes.length - allowance;
      const stride = past === 0 ? at - (wakes.at(-STRIDE) ?? at) : 0;
      if (stride > 0) at += Math.floor((end - at) / stride) * stride;
      else if (past > 2 * STRIDE) at = end;
      wakes.push((world.now = Math.max(world.now, at)));
      await kernel.run();
    }
    world.now = end;
  };

  world.now = startedAt;
  const handle = spawn();
  if (terminatedAt !== undefined) {
    await runUntil(terminatedAt);
    handle.signal('TERM');
  }
  await runUntil(present);
}
