import { z } from 'zod/mini';
import { StatusError } from '../api/types';
import type { Context, TimerHandler } from '../component';
import { defineTable } from '../table-definition';
import { TIMING } from '../timing';

/** How many syncs in a row have failed, by queue and key. */
export const SYNC_FAILURES = defineTable({ name: 'sync-failures', row: z.int() });

export interface QueueOptions {
  /** The wait after a failed sync starts at `base` and doubles up to `limit`. */
  retry?: { base: number; limit: number };
  /** Whether a sync that was refused would now succeed. Unless it would, its retry is not work under way. */
  wouldSucceed?: (key: string) => boolean;
}

/**
 * A controller's work queue, as two kinds of timer: `NAME` reacts to a change, and `NAME-retry` follows a sync that the
 * API server refused.
 */
export class WorkQueue {
  readonly handlers: Record<string, TimerHandler>;

  constructor(
    protected readonly context: Context,
    protected readonly name: string,
    private readonly sync: (key: string) => void,
    private readonly options: QueueOptions = {},
  ) {
    const run = (key: string): void => this.run(key);
    this.handlers = {
      [name]: { run, underWay: true },
      [`${name}-retry`]: { run, underWay: options.wouldSucceed ?? false },
    };
  }

  add(key: string): void {
    this.context.timers.enqueue(this.name, key, TIMING.controllerReaction);
  }

  protected run(key: string): void {
    const { timers, world } = this.context;
    const failures = world.table(SYNC_FAILURES);
    const id = `${this.name} ${key}`;
    try {
      this.sync(key);
      failures.delete(id);
      timers.cancel(`${this.name}-retry`, key);
    } catch (error) {
      if (!(error instanceof StatusError)) throw error;
      const count = failures.get(id) ?? 0;
      failures.set(id, count + 1);
      const { base, limit } = this.options.retry ?? { base: TIMING.retryBase, limit: TIMING.retryLimit };
      timers.enqueue(`${this.name}-retry`, key, Math.min(base * 2 ** count, limit));
    }
  }
}

/** A work queue with a third kind of timer: `NAME-later` waits for a moment that the controller chose. */
export class DelayingQueue extends WorkQueue {
  constructor(
    context: Context,
    name: string,
    sync: (key: string) => void,
    options: QueueOptions & { delayIsUnderWay: TimerHandler['underWay'] },
  ) {
    super(context, name, sync, options);
    this.handlers[`${name}-later`] = { run: (key) => this.run(key), underWay: options.delayIsUnderWay };
  }

  addAfter(key: string, delay: number): void {
    this.context.timers.enqueue(`${this.name}-later`, key, delay);
  }

  cancelLater(key: string): void {
    this.context.timers.cancel(`${this.name}-later`, key);
  }
}
