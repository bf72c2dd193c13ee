// Cuts lists of rows into parts, and packs only the parts that the previous save did not have.

import { shortHash } from '../base/hash';
import { pack, unpack } from '../base/pack';

export type Row = readonly [key: string, value: unknown];

export interface Part {
  name: string;
  rows: readonly Row[];
  packed: string;
  /** Before packing. */
  characters: number;
}

const USUAL_ROWS = 48;

/** A part ends where a key says so, not after a count, so that adding or removing a row changes one part alone. */
const endsPart = (key: string): boolean => parseInt(shortHash(key), 36) % USUAL_ROWS === 0;

function cut(rows: Iterable<Row>): Row[][] {
  const runs: Row[][] = [[]];
  for (const row of rows) {
    runs.at(-1)!.push(row);
    if (endsPart(row[0])) runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

/** Rows never change, so equal ones are the same object. */
const areSame = (a: readonly Row[], b: readonly Row[]): boolean =>
  a.length === b.length && a.every(([key, value], at) => b[at]![0] === key && b[at]![1] === value);

export class PartCache {
  /** By the key of their first row. */
  private known = new Map<string, Part[]>();
  private used = new Set<Part>();
  private readonly tables = new WeakMap<object, Part[]>();
  private count = 0;

  constructor(
    /** Begins the name of each new part. No other session may have it. */
    private readonly prefix = 'part',
    /** Called between parts, so that a large save does not keep the learner waiting. */
    private readonly giveWay: () => Promise<void> | void = () => {},
  ) {}

  /** For a table of a snapshot, which never changes. */
  async ofTable(table: ReadonlyMap<string, unknown>): Promise<Part[]> {
    const parts = this.tables.get(table) ?? (await this.ofRows(table));
    this.tables.set(table, parts);
    for (const part of parts) this.used.add(part);
    return parts;
  }

  async ofRows(rows: Iterable<Row>): Promise<Part[]> {
    const parts: Part[] = [];
    for (const run of cut(rows)) {
      const part = this.known.get(run[0]![0])?.find((each) => areSame(each.rows, run)) ?? (await this.create(run));
      this.used.add(part);
      parts.push(part);
    }
    return parts;
  }

  /** Unpacks a stored part. The next save reuses it if its rows are still the same. */
  async read(name: string, packed: string): Promise<Part> {
    const text = await unpack(packed);
    return this.remember({ name, rows: JSON.parse(text) as Row[], packed, characters: text.length });
  }

  /** Call it after each save. */
  forgetUnused(): void {
    this.known = new Map();
    for (const part of this.used) this.remember(part);
    this.used = new Set();
  }

  newName(): string {
    return `${this.prefix}-${(++this.count).toString(36)}`;
  }

  private async create(rows: Row[]): Promise<Part> {
    await this.giveWay();
    const text = JSON.stringify(rows);
    return this.remember({ name: this.newName(), rows, packed: await pack(text), characters: text.length });
  }

  private remember(part: Part): Part {
    const [key] = part.rows[0]!;
    this.known.set(key, [...(this.known.get(key) ?? []), part]);
    return part;
  }
}
