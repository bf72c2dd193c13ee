import { checkValue, timeSchema } from '../base/schemas';
import { definitionOf } from './table-definition';
import type { WorldSnapshot } from './world';

/** The engine trusts its tables, so a world from a save or a link must pass this first. The error names the fault. */
export function checkWorld({ now, tables }: WorldSnapshot): void {
  if (!timeSchema.safeParse(now).success) throw new Error(`the clock reads ${now}`);
  for (const [name, rows] of tables) {
    const table = definitionOf(name);
    for (const [key, row] of rows) {
      try {
        checkValue(table.row, row);
        if (table.keyOf && table.keyOf(row) !== key) throw new Error(`belongs under the key "${table.keyOf(row)}"`);
      } catch (cause) {
        throw new Error(`table "${name}", row "${key}": ${(cause as Error).message}`, { cause });
      }
    }
  }
}
