import { z } from 'zod/mini';
import { StatusError } from '../api/types';
import type { Component, Context } from '../component';
import { defineTable } from '../table-definition';
import { TIMING } from '../timing';

/** How many syncs in a row have failed, by queue and key. */
export const SYNC_FAILURES = defineTable({ name: 'sync-failures', row: z.int() });

/** The wait after a failed sync starts at `base` and doubles up to `limit`. */
interface Retry {
  base: number;
  limit: number;
}

/**
 * A controller's work queue, as three kinds of timer: `NAME` reacts to a change, `NAME-later` waits for a moment
 * that the controller chose, and `NAME-retry` follows a sync that the API server refused.
 */
export class WorkQueue {
  readonly handlers: Component['handlers'];

  constructor(
    private readonly context: Context,
    private readonly name: string,
    private readonly sync: (key: string) => void,
    private readonly retry: Retry = { base: TIMING.retryBase, limit: TIMING.retryLimit },
  ) {
    const run = (key: string): void => this.run(key);
    this.handlers = { [name]: run, [`${name}-later`]: run, [`${name}-retry`]: run };
  }

  add(key: string): void {
    this.context.timers.enqueue(this.name, key, TIMING.controllerReaction);
  }

  addAfter(key: string, delay: number): void {
    this.context.timers.enqueue(`${this.name}-later`, key, delay);
  }

  cancelLater(key: string): void {
    this.context.timers.cancel(`${this.name}-later`, key);
  }

  private run(key: string): void {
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
      timers.enqueue(`${this.name}-retry`, key, Math.min(this.retry.base * 2 ** count, this.retry.limit));
    }
  }
}
