import { z } from 'zod/mini';
import { anyNumberSchema } from '../base/schemas';
import type { Table } from '../base/table';
import { defineTable } from './table-definition';
import type { World } from './world';

const timerSchema = z.object({
  at: anyNumberSchema,
  /** Breaks ties: first set, first run. */
  order: z.number(),
  kind: z.string(),
  key: z.string(),
});
export type Timer = z.infer<typeof timerSchema>;

const TIMERS = defineTable({ name: 'timers', row: timerSchema, keyOf: ({ kind, key }) => idOf(kind, key) });

const idOf = (kind: string, key: string): string => `${kind} ${key}`;
const later = (a: Timer, b: Timer): number => b.at - a.at || b.order - a.order;

/** Timers are data, at most one for each kind and key, which also makes them de-duplicated work queues. */
export class Timers {
  private readonly table: Table<Timer>;
  /** Latest first. Entries that the table no longer holds are skipped when they come up. */
  private readonly queue: Timer[];

  constructor(private readonly world: World) {
    this.table = world.table(TIMERS);
    this.queue = this.table.values().sort(later);
  }

  /** Runs the handler of `kind` for `key` within `delay`: a timer that is due sooner stands. */
  enqueue(kind: string, key: string, delay: number): void {
    const pending = this.get(kind, key);
    if (!pending || pending.at > this.world.now + delay) this.set(kind, key, delay);
  }

  /** Replaces whatever timer `key` has. */
  set(kind: string, key: string, delay: number): void {
    const timer = { at: this.world.now + Math.max(0, Math.round(delay)), order: this.world.count('timer'), kind, key };
    this.table.set(idOf(kind, key), timer);
    let [low, high] = [0, this.queue.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (later(this.queue[middle] as Timer, timer) < 0) low = middle + 1;
      else high = middle;
    }
    this.queue.splice(low, 0, timer);
  }

  get(kind: string, key: string): Timer | undefined {
    return this.table.get(idOf(kind, key));
  }

  cancel(kind: string, key: string): void {
    this.table.delete(idOf(kind, key));
  }

  peek(): Timer | undefined {
    for (let next = this.queue.at(-1); next; next = this.queue.at(-1)) {
      if (this.get(next.kind, next.key) === next) return next;
      this.queue.pop();
    }
    return undefined;
  }

  pending(): Timer[] {
    return this.table.values();
  }
}
