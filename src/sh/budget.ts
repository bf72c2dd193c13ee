/** Commands that run between two forced pauses. */
const SLICE = 500;
/** Commands that a process earns back for each millisecond that it waits of its own accord. */
const REFUND_PER_MS = 0.1;
const LONGEST_PAUSE_MS = 600_000;

/**
 * Commands take no virtual time, so a busy loop would stop the clock. A budget makes it pause, and the
 * pauses double for as long as it stays busy, which makes any stretch of virtual time cheap to skip.
 */
export class Budget {
  private work = 0;
  private slices = 0;
  /** Time up to here was spent in a forced pause or has been refunded. */
  private settledAt = -Infinity;

  /** The first `fullSpeedSlices` slices pause for only a millisecond, so that a script that does end is quick. */
  constructor(private readonly fullSpeedSlices: number) {}

  /** For a background job, which must not slow its parent down, nor escape by forking. */
  copy(): Budget {
    return Object.assign(new Budget(this.fullSpeedSlices), this);
  }

  /** Gives the milliseconds to pause for, mostly 0. */
  spend(work: number, now: number): number {
    if (now > this.settledAt) {
      this.work -= (now - this.settledAt) * REFUND_PER_MS;
      this.settledAt = now;
      if (this.work < 0) this.work = this.slices = 0;
    }
    this.work += work;
    if (this.work < SLICE) return 0;
    this.slices += Math.floor(this.work / SLICE);
    this.work = 0;
    const pause = Math.min(LONGEST_PAUSE_MS, 2 ** Math.max(0, this.slices - this.fullSpeedSlices));
    this.settledAt = Math.max(this.settledAt, now + pause);
    return pause;
  }
}
