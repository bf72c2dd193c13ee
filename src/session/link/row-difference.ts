// Reads the differences of link formats 1 and 2, which hold a changed row whole.

import { z } from 'zod/mini';
import type { WorldSnapshot } from '../../cluster/world';
import { storedRows } from '../stored';

type Tables = WorldSnapshot['tables'];

/** A table's name, the runs of the base's rows that are gone, and rows that replace one that is left or else follow. */
const tableChanges = z.array(z.tuple([z.string(), z.array(z.tuple([z.number(), z.number()])), storedRows]));

export function withRowDifference(base: Tables, changes: unknown): Tables {
  const tables = new Map(base);
  for (const [name, gone, rows] of tableChanges.parse(changes)) {
    const left = [...(base.get(name) ?? [])].filter(
      (_, position) => !gone.some(([first, count]) => position >= first && position < first + count),
    );
    tables.set(name, new Map([...left, ...rows]));
  }
  return tables;
}
