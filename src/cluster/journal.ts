import { z } from 'zod/mini';
import { LIMITS } from '../base/limits';
import { timeSchema } from '../base/schemas';
import { defineTable } from './table-definition';
import type { World } from './world';

const entrySchema = z.object({
  at: timeSchema,
  /** "DaemonSet controller", "Scheduler", "Kubelet", … */
  actor: z.string(),
  /** Continues the actor's sentence: "deleted agent-x7k2p on worker: its template is old". */
  text: z.string(),
  node: z.optional(z.string()),
  namespace: z.optional(z.string()),
});
export type JournalEntry = z.infer<typeof entrySchema>;

const JOURNAL = defineTable({ name: 'journal', row: entrySchema, abridge: { timeline: () => [] } });

/** Who did what and why, in plain words. Unlike Events, this is the lab's own voice. */
export class Journal {
  constructor(private readonly world: World) {}

  write(entry: Omit<JournalEntry, 'at'>): void {
    const table = this.world.table(JOURNAL);
    table.set(String(this.world.count('journal')), { at: this.world.now, ...entry });
    table.trim(LIMITS.journalEntries);
  }

  clear(): void {
    this.world.table(JOURNAL).trim(0);
  }

  /** How many entries were ever written. */
  get written(): number {
    return this.world.counted('journal');
  }

  last(): JournalEntry | undefined {
    return this.world.table(JOURNAL).get(String(this.written));
  }

  entries(): JournalEntry[] {
    return this.world.table(JOURNAL).values();
  }
}
