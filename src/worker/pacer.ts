import type { ClockState, Pace } from '../protocol/state';
import type { Session } from '../session/session';

/** The speeds of the `auto` pace while a command blocks: slower while things happen, and faster in the gaps. */
const BUSY_SPEED = 3;
const WAITING_SPEED = 15;
/** How long the slower speed lasts after the last entry in the feed, in virtual milliseconds. */
const LINGER = 1200;
/** Wall time that one turn may take, so that messages such as Ctrl-C get through. */
const SLICE = 20;
const LONGEST_SKIP = 60 * 60_000;

/** Ties a session's virtual time to the wall clock. */
export class Pacer {
  pace: Pace = 'auto';
  away = false;
  /** Time is held while the learner looks at the past. */
  scrubbedTo: number | undefined;
  private speed = 0;
  private wall = performance.now();
  private happened = { count: 0, at: 0 };
  /** A jump through time that is still going on, in slices. */
  private jump: { until: number; done?: () => boolean; finish(arrived: boolean): void } | undefined;

  constructor(private readonly session: Session) {}

  get jumping(): boolean {
    return this.jump !== undefined;
  }

  /** Brings virtual time up to the wall clock. If that takes longer than a slice, the rest is never made up. */
  async catchUp(): Promise<void> {
    const now = performance.now();
    const elapsed = Math.floor((now - this.wall) * this.speed);
    this.wall = this.speed > 0 ? this.wall + elapsed / this.speed : now;
    const spent = (): boolean => performance.now() - now > SLICE;
    const { jump, session } = this;
    if (!jump) return session.advance(session.cluster.world.now + elapsed, spent);
    // A jump that waits for something leaves the clock alone when nothing is left to happen.
    const done = (): boolean => jump.done !== undefined && (jump.done() || session.cluster.nextAt() === Infinity);
    await session.advance(jump.until, () => spent() || done());
    if (done() || session.cluster.world.now >= jump.until) this.endJump(true);
  }

  /** What does not fit in a few slices goes on as a jump, since in a pause nothing else would finish it. */
  async finishQuickCommands(): Promise<void> {
    const start = performance.now();
    const isOver = this.session.endOfQuickCommands();
    await this.session.advance(Infinity, () => isOver() || performance.now() - start > SLICE * 5);
    if (!isOver() && !this.jump) void this.skip(isOver);
  }

  /** Runs as fast as it can for `ms` of virtual time, or until `done`. False if it was called off. */
  skip(done?: () => boolean, ms = LONGEST_SKIP): Promise<boolean> {
    this.endJump();
    return new Promise((finish) => (this.jump = { until: this.session.cluster.world.now + ms, done, finish }));
  }

  endJump(arrived = false): void {
    this.jump?.finish(arrived);
    this.jump = undefined;
  }

  /** Sets the speed for what comes next. */
  clock(): ClockState {
    const { world, journal } = this.session.cluster;
    if (journal.written !== this.happened.count) this.happened = { count: journal.written, at: world.now };
    const blockedSpeed = world.now - this.happened.at < LINGER ? BUSY_SPEED : WAITING_SPEED;
    if (this.away || this.pace === 'paused' || this.scrubbedTo !== undefined) this.speed = 0;
    else if (this.pace === 'auto') this.speed = this.session.blocked ? blockedSpeed : 1;
    else this.speed = this.pace;
    const { underWay, blocked } = this.session;
    return { now: world.now, pace: this.pace, speed: this.speed, underWay, blocked, scrubbedTo: this.scrubbedTo };
  }

  /** Wall milliseconds until there is something to do. */
  delay(): number {
    if (this.jump) return 0;
    if (this.speed === 0) return Infinity;
    const { cluster, prometheus } = this.session;
    const lingering = this.speed === BUSY_SPEED && this.pace === 'auto';
    return (
      (Math.min(cluster.nextAt(), prometheus.nextScrape(), lingering ? this.happened.at + LINGER : Infinity) -
        cluster.world.now) /
      this.speed
    );
  }
}
