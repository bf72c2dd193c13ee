import { z } from 'zod/mini';
import { equal } from '../../../base/json';
import { timeSchema } from '../../../base/schemas';
import type { Table } from '../../../base/table';
import { FILE_ERROR_CODES } from '../../../sh/errors';
import { FileError } from '../../../sh/files';
import { defineTable } from '../../table-definition';
import type { World } from '../../world';

const outcomeSchema = z.object({ value: z.optional(z.unknown()), error: z.optional(z.enum(FILE_ERROR_CODES)) });
type Outcome = z.infer<typeof outcomeSchema>;

/** The `nth` time in the instant `at` that a script asked `question`, the answer became this. */
const changeSchema = z.extend(outcomeSchema, {
  question: z.string(),
  at: timeSchema,
  nth: z.int(),
});
type Change = z.infer<typeof changeSchema>;

const recordingSchema = z.object({
  changes: z.array(changeSchema),
  characters: z.int(),
  /** When it ran out of room. */
  fullAt: z.optional(timeSchema),
});
export type Recording = z.infer<typeof recordingSchema>;

export const TAPES = defineTable({ name: 'script-tapes', row: recordingSchema });

const MOST_CHANGES = 200;
const MOST_CHARACTERS = 32_768;

/**
 * Records what a script reads from files and the network. A replay gets the recorded answers in place of today's, so
 * it takes the same path and changes nothing. An answer is kept only if it differs from the last one to that
 * question, so a loop that always reads the same thing takes no room.
 */
export class Tape {
  private readonly table: Table<Recording>;
  private readonly asked = new Map<string, { at: number; nth: number; outcome: Outcome }>();
  private isAnswering = false;

  constructor(
    private readonly world: World,
    private readonly id: string,
    public isReplaying: boolean,
  ) {
    this.table = world.table(TAPES);
  }

  /** For a call that only reads. Once the tape is full, a replay reads the present state. */
  observe<T>(question: string, look: () => T): T {
    return this.ask(question, look, look);
  }

  /** For a call that changes something, and so must not happen again in a replay. */
  perform(question: string, action: () => void): void {
    this.ask(question, action, () => {});
  }

  /** The first time from `since` on at which an answer changed, or Infinity. */
  nextChange(since: number): number {
    return this.table.get(this.id)?.changes.find(({ at }) => at >= since)?.at ?? Infinity;
  }

  private ask<T>(question: string, live: () => T, offTape: () => T): T {
    if (this.isAnswering) return live();
    const at = this.world.now;
    const { changes = [], characters = 0, fullAt } = this.table.get(this.id) ?? {};
    if (at >= (fullAt ?? Infinity)) return this.isReplaying ? offTape() : live();

    const last = this.asked.get(question);
    const nth = last?.at === at ? last.nth + 1 : 0;
    const isPast = (change: Change): boolean =>
      change.question === question && (change.at < at || (change.at === at && change.nth <= nth));
    const { value, error } = this.isReplaying ? (changes.findLast(isPast) ?? {}) : this.attempt(live);
    const outcome = error ? { error } : value === undefined ? {} : { value };
    if (!this.isReplaying && this.asked.size > 10 * MOST_CHANGES)
      this.table.set(this.id, { changes, characters, fullAt: at });
    else if (!this.isReplaying && !equal(outcome, last?.outcome ?? {})) {
      const total = characters + question.length + JSON.stringify(outcome).length;
      const fits = changes.length < MOST_CHANGES && total <= MOST_CHARACTERS;
      this.table.set(
        this.id,
        fits
          ? { changes: [...changes, { question, at, nth, ...outcome }], characters: total }
          : { changes, characters, fullAt: at },
      );
    }
    this.asked.set(question, { at, nth, outcome });
    if (error) throw new FileError(error);
    return value as T;
  }

  private attempt(call: () => unknown): Outcome {
    this.isAnswering = true;
    try {
      return { value: call() };
    } catch (error) {
      if (error instanceof FileError) return { error: error.code };
      throw error;
    } finally {
      this.isAnswering = false;
    }
  }
}
