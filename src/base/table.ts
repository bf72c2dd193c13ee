/**
 * A copy-on-write map of immutable JSON values. Freezing costs nothing, and only the first write
 * after it copies, so snapshots share every table that did not change between them.
 */
export class Table<V> {
  private rows: Map<string, V>;
  private shared: boolean;
  private scale: { weigh: (value: unknown) => number; total: number } | undefined;

  constructor(
    frozen?: ReadonlyMap<string, V>,
    private readonly onWrite?: () => void,
  ) {
    this.rows = (frozen as Map<string, V> | undefined) ?? new Map();
    this.shared = frozen !== undefined;
  }

  get size(): number {
    return this.rows.size;
  }

  get(key: string): V | undefined {
    return this.rows.get(key);
  }

  has(key: string): boolean {
    return this.rows.has(key);
  }

  set(key: string, value: V): void {
    if (this.scale) this.scale.total += this.scale.weigh(value) - this.weightOf(key);
    this.own().set(key, value);
  }

  delete(key: string): boolean {
    if (this.scale) this.scale.total -= this.weightOf(key);
    return this.rows.has(key) && this.own().delete(key);
  }

  /** Whether setting this row would grow the table past `limit`. One table is always weighed the same way. */
  wouldExceed(limit: number, weigh: (value: V) => number, key: string, value: V): boolean {
    this.scale ??= {
      weigh: weigh as (value: unknown) => number,
      total: this.values().reduce((sum, each) => sum + weigh(each), 0),
    };
    const growth = weigh(value) - this.weightOf(key);
    return growth > 0 && this.scale.total + growth > limit;
  }

  /** Keys, values and entries come in insertion order, which snapshots and saves keep. */
  keys(): string[] {
    return [...this.rows.keys()];
  }

  values(): V[] {
    return [...this.rows.values()];
  }

  entries(): [string, V][] {
    return [...this.rows];
  }

  /** Drops the oldest rows beyond `limit`. */
  trim(limit: number): void {
    if (this.rows.size <= limit) return;
    const rows = this.own();
    for (const key of rows.keys()) {
      if (rows.size <= limit) break;
      this.delete(key);
    }
  }

  /** The rows as they are now. The same map comes back for as long as nothing is written. */
  freeze(): ReadonlyMap<string, V> {
    this.shared = true;
    return this.rows;
  }

  /** Takes the rows of a snapshot in place of its own. */
  revert(frozen: ReadonlyMap<string, V> = new Map()): void {
    this.rows = frozen as Map<string, V>;
    this.shared = true;
    this.scale = undefined;
  }

  private weightOf(key: string): number {
    return this.scale && this.rows.has(key) ? this.scale.weigh(this.rows.get(key)) : 0;
  }

  private own(): Map<string, V> {
    this.onWrite?.();
    if (this.shared) this.rows = new Map(this.rows);
    this.shared = false;
    return this.rows;
  }
}
