import { z } from 'zod/mini';
import { Random } from '../base/random';
import { Table } from '../base/table';
import { defineTable, type Rows, type TableDefinition } from './table-definition';

/** A moment of the world. Taking one copies nothing, and it never changes afterwards. */
export interface WorldSnapshot {
  readonly now: number;
  readonly random: number;
  readonly tables: ReadonlyMap<string, ReadonlyMap<string, unknown>>;
}

const COUNTERS = defineTable({ name: 'counters', row: z.int() });

/** One table of a snapshot. */
export function rowsOf<V>(tables: WorldSnapshot['tables'], { name }: TableDefinition<V>): Rows<V> {
  return [...(tables.get(name) ?? [])] as Rows<V>;
}

/**
 * All state that lasts: objects, timers, back-offs, files, logs. It lives in named tables of immutable
 * JSON values. Whatever a component keeps elsewhere is a cache that it rebuilds when constructed.
 */
export class World {
  /** Virtual milliseconds since the Unix epoch. */
  now: number;
  readonly random: Random;
  private readonly tables = new Map<string, Table<unknown>>();

  /** `onWrite` is called before each change to a table. */
  constructor(
    snapshot: WorldSnapshot,
    private readonly onWrite?: () => void,
  ) {
    this.now = snapshot.now;
    this.random = new Random(snapshot.random);
    for (const [name, rows] of snapshot.tables) this.tables.set(name, new Table(rows, onWrite));
  }

  table<V>({ name }: TableDefinition<V>): Table<V> {
    let table = this.tables.get(name);
    if (!table) this.tables.set(name, (table = new Table(undefined, this.onWrite)));
    return table as Table<V>;
  }

  /** The next value of a named counter, from 1. */
  count(name: string): number {
    const value = this.counted(name) + 1;
    this.table(COUNTERS).set(name, value);
    return value;
  }

  /** How far a named counter has got. */
  counted(name: string): number {
    return this.table(COUNTERS).get(name) ?? 0;
  }

  /** Puts one table back as it was, and the counter that numbers its rows. Nothing may keep a cache of that table. */
  revert(to: WorldSnapshot, table: TableDefinition, counter?: string): void {
    this.table(table).revert(to.tables.get(table.name));
    if (counter !== undefined) this.table(COUNTERS).set(counter, new World(to).counted(counter));
  }

  snapshot(): WorldSnapshot {
    const used = [...this.tables].filter(([, table]) => table.size > 0);
    return { now: this.now, random: this.random.state, tables: new Map(used.map(([name, t]) => [name, t.freeze()])) };
  }
}
