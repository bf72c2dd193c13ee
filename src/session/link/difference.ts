// How a world differs from a frozen one, down to single fields. Frozen with link format 3, as far as reading goes.

import { z } from 'zod/mini';
import { equal, isObject } from '../../base/json';
import type { WorldSnapshot } from '../../cluster/world';

type Tables = WorldSnapshot['tables'];
type Entry = [key: string, value: unknown];

/**
 * A table, object or list is rebuilt in order from runs of the base's entries, entries of the base with a change inside,
 * and new entries. `skip` counts from the end of what was last taken from the base. A list's keys are empty.
 */
type Piece = [skip: number, count: number] | [skip: number, inside: Piece[]] | Entry;
export type TableChange = [table: string, pieces: Piece[]];

const piece: z.ZodMiniType<Piece> = z.union([
  z.tuple([z.string(), z.unknown()]),
  z.tuple([z.int(), z.int()]),
  z.tuple([z.int(), z.array(z.lazy(() => piece))]),
]);
const tableChanges = z.array(z.tuple([z.string(), z.array(piece)]));

function entriesOf(value: unknown): Entry[] {
  if (Array.isArray(value)) return value.map((item) => ['', item]);
  if (isObject(value)) return Object.entries<unknown>(value).filter(([, field]) => field !== undefined);
  throw new Error('Only an object or a list has a change inside.');
}

/** For each entry, the position of the base's entry that it comes from, if any. */
function sourcesByKey(base: Entry[], entries: Entry[]): (number | undefined)[] {
  const positions = new Map(base.map(([key], position) => [key, position]));
  return entries.map(([key]) => positions.get(key));
}

/** An item comes from an equal one, or else from the one in its place if nothing else does. */
function sourcesInList(base: Entry[], entries: Entry[]): (number | undefined)[] {
  const free = new Set(base.keys());
  const take = (position = -1): number | undefined => (free.delete(position) ? position : undefined);
  const equals = entries.map((entry) => take([...free].find((position) => equal(base[position], entry))));
  let last = -1;
  return equals.map((position) => {
    const source = position ?? take(last + 1);
    last = source ?? last;
    return source;
  });
}

function piecesInside(before: unknown, value: unknown): Piece[] | undefined {
  const lists = Array.isArray(before) && Array.isArray(value);
  if (!lists && !(isObject(before) && isObject(value))) return undefined;
  return piecesOf(entriesOf(before), entriesOf(value), lists ? sourcesInList : sourcesByKey);
}

function piecesOf(base: Entry[], entries: Entry[], sourcesOf = sourcesByKey): Piece[] {
  const pieces: Piece[] = [];
  let next = 0;
  let run: [skip: number, count: number] | undefined;
  for (const [index, source] of sourcesOf(base, entries).entries()) {
    const entry = entries[index]!;
    const before = source === undefined ? undefined : base[source]![1];
    const same = equal(before, entry[1]);
    const inside = same ? undefined : piecesInside(before, entry[1]);
    if (source === undefined || !(same || inside)) {
      pieces.push(entry);
      continue;
    }
    if (inside) pieces.push([source - next, inside]);
    else if (run && run === pieces.at(-1) && source === next) run[1]++;
    else pieces.push((run = [source - next, 1]));
    next = source + 1;
  }
  return pieces;
}

function rebuilt(base: Entry[], pieces: Piece[]): Entry[] {
  // Each entry is taken once at most, so a short link cannot stand for a huge world.
  const free = new Map(base.entries());
  let next = 0;
  function take(): Entry {
    const entry = free.get(next);
    if (!entry) throw new Error('The base has no such entry left.');
    free.delete(next++);
    return entry;
  }
  const entries: Entry[] = [];
  for (const [first, second] of pieces) {
    if (typeof first === 'string') {
      entries.push([first, second]);
      continue;
    }
    next += first;
    if (typeof second === 'number') for (let taken = 0; taken < second; taken++) entries.push(take());
    else {
      const [key, before] = take();
      const inside = rebuilt(entriesOf(before), second as Piece[]);
      entries.push([key, Array.isArray(before) ? inside.map(([, item]) => item) : Object.fromEntries(inside)]);
    }
  }
  return entries;
}

export function differenceOf(base: Tables, tables: Tables): TableChange[] {
  return [...new Set([...base.keys(), ...tables.keys()])].sort().flatMap((name): TableChange[] => {
    const [before, rows] = [[...(base.get(name) ?? [])], [...(tables.get(name) ?? [])]];
    return equal(before, rows) ? [] : [[name, piecesOf(before, rows)]];
  });
}

/** `changes` are as they were read from a link. */
export function withDifference(base: Tables, changes: unknown): Tables {
  const tables = new Map(base);
  for (const [name, pieces] of tableChanges.parse(changes))
    tables.set(name, new Map(rebuilt([...(base.get(name) ?? [])], pieces)));
  return tables;
}
