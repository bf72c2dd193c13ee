import { LIMITS } from '../base/limits';
import type { World } from './world';

export interface JournalEntry {
  at: number;
  /** "DaemonSet controller", "Scheduler", "Kubelet", … */
  actor: string;
  /** Continues the actor's sentence: "deleted agent-x7k2p on worker: its template is old". */
  text: string;
  node?: string;
  namespace?: string;
}

/** Who did what and why, in plain words. Unlike Events, this is the lab's own voice. */
export class Journal {
  constructor(private readonly world: World) {}

  write(entry: Omit<JournalEntry, 'at'>): void {
    const table = this.world.table<JournalEntry>('journal');
    table.set(String(this.world.count('journal')), { at: this.world.now, ...entry });
    table.trim(LIMITS.journalEntries);
  }

  /** How many entries were ever written. */
  get written(): number {
    return this.world.table<number>('counters').get('journal') ?? 0;
  }

  last(): JournalEntry | undefined {
    return this.world.table<JournalEntry>('journal').get(String(this.written));
  }

  entries(): JournalEntry[] {
    return this.world.table<JournalEntry>('journal').values();
  }
}
