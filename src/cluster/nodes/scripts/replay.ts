import type { Family } from '../../../sh/family';
import type { Context } from '../../component';
import type { Tape } from './tape';
import type { ScriptRecord, SentSignal } from './types';

interface Allowance {
  inAll: number;
  least: number;
  most: number;
}

/** Wake-ups that are replayed before any are skipped: for all scripts together, and the least and most for one. */
const WAKES: Allowance = { inAll: 6000, least: 1, most: 2000 };
/** Shell commands that are replayed before turns are skipped even in a loop that does not repeat itself. */
const WORK: Allowance = { inAll: 600_000, least: 200, most: 100_000 };
/** For a loop that does not repeat itself: twelve wake-ups are whole turns of any loop that sleeps 1, 2, 3, 4 or 6 times a turn. */
const STRIDE = 12;

/** How a script stood before one of its wake-ups. */
interface Mark {
  at: number;
  lastSerial: number;
}

/**
 * Runs a script from its start, with the clock set back. Once it has woken often, whole turns of its loop are skipped.
 * That loses nothing if the loop repeats itself. Otherwise it is put off as long as is affordable, since the script
 * then wakes at the right times but a counter in it falls behind.
 */
export class Replay {
  /** Whether it skipped turns that changed the script's variables. */
  fellBehind = false;
  private wakes = 0;

  constructor(
    private readonly context: Pick<Context, 'kernel' | 'world'>,
    private readonly script: { family: Family; tape: Tape },
    private readonly scriptCount: number,
  ) {}

  /** The script must have been spawned at its start time, with no other process waiting in the kernel. */
  async run({ signals = [], terminatedAt }: ScriptRecord, end: number): Promise<void> {
    const termination: SentSignal[] =
      terminatedAt === undefined ? [] : [{ at: terminatedAt, serial: 1, signal: 'TERM' }];
    for (const { at, serial, signal } of [...signals, ...termination].sort((a, b) => a.at - b.at)) {
      await this.runUntil(at);
      this.script.family.members.get(serial)?.signal(signal);
    }
    await this.runUntil(end);
  }

  private async runUntil(end: number): Promise<void> {
    const { kernel, world } = this.context;
    const { family, tape } = this.script;
    const marks = new Map<string, Mark>();
    let stride: Mark | undefined;
    for (let count = 0; kernel.nextWake() <= end; count++, this.wakes++) {
      const isSpent = family.work > this.shareOf(WORK);
      // The first wake-up is the start or a signal, which is no part of a loop.
      if (count > 0 && (isSpent || this.wakes >= this.shareOf(WAKES))) {
        const digest = family.digest();
        const same = marks.get(digest);
        // A loop stops repeating itself when something that it reads changes.
        if (same) this.skipTurns(same, Math.min(end, tape.nextChange(same.at) - 1));
        if (isSpent && count % STRIDE === 0) {
          if (stride && this.skipTurns(stride, end)) this.fellBehind = true;
          stride = this.mark();
        }
        marks.set(digest, this.mark());
      }
      world.now = Math.max(world.now, kernel.nextWake());
      await kernel.run();
    }
    world.now = end;
  }

  private mark(): Mark {
    return { at: this.context.kernel.nextWake(), lastSerial: this.script.family.lastSerial };
  }

  /** Assumes that what happened `since` then happens again and again up to `end`. Gives whether it fits even once. */
  private skipTurns(since: Mark, end: number): boolean {
    const { at, lastSerial } = this.mark();
    const period = at - since.at;
    const turns = period > 0 ? Math.floor((end - at) / period) : 0;
    if (turns <= 0) return false;
    this.context.kernel.postpone(at + period, turns * period);
    this.script.family.lastSerial += turns * (lastSerial - since.lastSerial);
    return true;
  }

  private shareOf({ inAll, least, most }: Allowance): number {
    return Math.min(most, Math.max(least, Math.floor(inAll / this.scriptCount)));
  }
}
