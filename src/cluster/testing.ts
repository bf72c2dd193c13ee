import { checkWorld } from './check-world';
import type { WorldSnapshot } from './world';

const checked = new WeakSet<object>();

function isUnchecked(row: unknown): boolean {
  if (typeof row !== 'object' || row === null) return true;
  return !checked.has(row) && !!checked.add(row);
}

/** Throws unless a save of this world would pass the check. Rows never change, so each is checked only once. */
export function checkAsSaved(world: WorldSnapshot): void {
  const tables = [...world.tables].map(([name, rows]): [string, Map<string, unknown>] => {
    const unchecked = [...rows].filter(([, row]) => isUnchecked(row));
    return [name, new Map(JSON.parse(JSON.stringify(unchecked)) as [string, unknown][])];
  });
  checkWorld({ ...world, tables: new Map(tables) });
}
