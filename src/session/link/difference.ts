import { equal } from '../../base/json';
import type { WorldSnapshot } from '../../cluster/world';

type Tables = WorldSnapshot['tables'];
type Rows = ReadonlyMap<string, unknown>;

/** `gone` are runs of the base's rows, by position. Rows under a key that is left replace it; the others follow. */
export type TableChange = [
  table: string,
  gone: [first: number, count: number][],
  rows: [key: string, value: unknown][],
];

function changeOf(name: string, base: Rows, rows: Rows): TableChange {
  const positions = new Map([...base.keys()].map((key, index) => [key, index]));
  // The order of rows counts, so only those that open the table in the base's order can stay in place.
  const staying = new Set<string>();
  let last = -1;
  for (const key of rows.keys()) {
    const position = positions.get(key) ?? -1;
    if (position <= last) break;
    staying.add(key);
    last = position;
  }
  const gone: TableChange[1] = [];
  for (const [key, position] of positions) {
    if (staying.has(key)) continue;
    const run = gone.at(-1);
    if (run && run[0] + run[1] === position) run[1]++;
    else gone.push([position, 1]);
  }
  return [name, gone, [...rows].filter(([key, value]) => !staying.has(key) || !equal(value, base.get(key)))];
}

export function differenceOf(base: Tables, tables: Tables): TableChange[] {
  return [...new Set([...base.keys(), ...tables.keys()])]
    .sort()
    .map((name) => changeOf(name, base.get(name) ?? new Map(), tables.get(name) ?? new Map()))
    .filter(([, gone, rows]) => gone.length + rows.length > 0);
}

export function withDifference(base: Tables, changes: TableChange[]): Tables {
  const tables = new Map(base);
  for (const [name, gone, rows] of changes) {
    const left = [...(base.get(name) ?? [])].filter(
      (_, position) => !gone.some(([first, count]) => position >= first && position < first + count),
    );
    tables.set(name, new Map([...left, ...rows]));
  }
  return tables;
}
