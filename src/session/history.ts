import { LIMITS } from '../base/limits';
import type { WorldSnapshot } from '../cluster/world';
import type { Moment } from './moment';

/** How many rows a snapshot holds that it does not share with the one before. */
function weightOf(world: WorldSnapshot, before: WorldSnapshot | undefined): number {
  let rows = 0;
  for (const [name, table] of world.tables) if (before?.tables.get(name) !== table) rows += table.size;
  return rows;
}

/** The moments that the timeline can go back to, oldest first. Past its bounds, it drops the briefest. */
export class History {
  private moments: Moment[] = [];
  private weight = 0;
  /** The moments that led up to each bookmarked one, for as long as anything can go back to it. */
  private readonly bookmarks = new WeakMap<Moment, readonly Moment[]>();

  get start(): number | undefined {
    return this.moments[0]?.world.now;
  }

  /** Adds a moment. Moments with a later time are dropped, since the session has gone back from them. */
  record(moment: Moment): void {
    this.forgetFrom(moment.world.now);
    this.weight += weightOf(moment.world, this.moments.at(-1)?.world);
    this.moments.push(moment);
    if (this.moments.length > LIMITS.historyMoments || this.weight > LIMITS.historyRows) this.thin();
  }

  /** The last moment at or before `time`. */
  at(time: number): Moment | undefined {
    return this.moments.findLast(({ world }) => world.now <= time) ?? this.moments[0];
  }

  clear(): void {
    this.replace([]);
  }

  /** Keeps the history as it is now for `returnTo`, however it is cut or replaced in the meantime. */
  bookmark(present: Moment): Moment {
    this.bookmarks.set(present, [...this.moments]);
    return present;
  }

  /**
   * Becomes the history that led up to `moment`. Without a bookmark, that is its own start if the moment `isEarlier`
   * in this same run. Otherwise it is unknown, as after a reload.
   */
  returnTo(moment: Moment, isEarlier: boolean): void {
    const known = this.bookmarks.get(moment);
    if (known || !isEarlier) this.replace([...(known ?? [])]);
    this.record(moment);
  }

  private replace(moments: Moment[]): void {
    this.moments = moments;
    this.weight = moments.reduce((sum, { world }, i) => sum + weightOf(world, moments[i - 1]?.world), 0);
  }

  private forgetFrom(time: number): void {
    while ((this.moments.at(-1)?.world.now ?? -Infinity) >= time) {
      const { world } = this.moments.pop() as Moment;
      this.weight -= weightOf(world, this.moments.at(-1)?.world);
    }
  }

  /**
   * Pairs up the moments, takes the briefer of each pair as a candidate, and drops the briefer half of the candidates.
   */
  private thin(): void {
    const { moments } = this;
    const lasted = (index: number): number => moments[index + 1]!.world.now - moments[index]!.world.now;
    const spare: number[] = [];
    for (let index = 1; index + 2 < moments.length; index += 2)
      spare.push(lasted(index) <= lasted(index + 1) ? index : index + 1);
    const dropped = new Set(spare.sort((a, b) => lasted(a) - lasted(b)).slice(0, Math.ceil(spare.length / 2)));
    this.replace(moments.filter((_, index) => !dropped.has(index)));
  }
}
