// A link carries the present whole, and as much of the past as fits. Each table's owner says what it gives up.

import {
  definitionOf,
  type History,
  type LinkSource,
  type Rows,
  type TableDefinition,
} from '../../cluster/table-definition';
import { rowsOf, type WorldSnapshot } from '../../cluster/world';

type Tables = WorldSnapshot['tables'];

export interface Abridgement {
  history: History;
  /** How many Events to keep, or how many lines of each log. */
  keep: number;
  /** In words for the learner. */
  leavesOut: string;
}

/** Applied one after another until the link is short. */
export const ABRIDGEMENTS: Abridgement[] = [
  { history: 'timeline', keep: 0, leavesOut: 'the timeline' },
  { history: 'events', keep: 40, leavesOut: 'older events' },
  { history: 'events', keep: 12, leavesOut: 'older events' },
  { history: 'logs', keep: 5, leavesOut: 'older log lines' },
  { history: 'events', keep: 4, leavesOut: 'older events' },
];

/** Replaces the rows of each table for which `change` gives new ones. */
function changeTables(
  tables: Tables,
  base: Tables,
  change: (table: TableDefinition, source: LinkSource) => Rows<unknown> | undefined,
): Tables {
  const source: LinkSource = { rowsOf: (table) => rowsOf(tables, table), baseRowsOf: (table) => rowsOf(base, table) };
  const changed = new Map(tables);
  for (const name of new Set([...tables.keys(), ...base.keys()])) {
    const rows = change(definitionOf(name), source);
    if (rows) changed.set(name, new Map(rows));
  }
  return changed;
}

/** Takes out what must not pass from one person to another. */
export function shareable(tables: Tables, base: Tables): Tables {
  return changeTables(tables, base, (table, source) => table.shareable?.(source.rowsOf(table), source));
}

export function abridged(tables: Tables, base: Tables, { history, keep }: Abridgement): Tables {
  return changeTables(tables, base, (table, source) => table.abridge?.[history]?.(source.rowsOf(table), source, keep));
}
