// A save as parts for the browser's storage. The index holds all that is small, and names the parts for all that is not.

import { pack, unpack } from '../base/pack';
import { definitionOf } from '../cluster/table-definition';
import type { RanCommand } from '../lesson/scene';
import type { SaveParts } from '../protocol/save-parts';
import type { TranscriptEntry } from '../protocol/state';
import { FILES } from '../workstation/machine';
import type { Moment } from './moment';
import type { Part, PartCache, Row } from './part-cache';
import type { Save } from './save';
import { Unopenable } from './stored';
import type { UndoEntry } from './undo';

const VERSION = 1;
/** Undo steps may double a save, and may always add this much. Each takes time to read when the lab opens. */
const LEAST_UNDO_CHARACTERS = 8 * 1024 * 1024;

/** The names of parts, in order. */
type Names = string[];

interface IndexedMoment extends Omit<Moment, 'world' | 'transcript' | 'commands'> {
  now: number;
  random: number;
  tables: [name: string, rows: Names][];
  transcript: Names;
  commands: Names;
}

interface IndexedEntry extends Omit<UndoEntry, 'moment' | 'typed'> {
  moment: IndexedMoment;
  typed: Names;
}

interface Index extends Omit<Save, 'moment' | 'undo'> {
  version: number;
  moment: IndexedMoment;
  past: IndexedEntry[];
  future: IndexedEntry[];
}

const sizeOf = (parts: Iterable<Part>): number => [...parts].reduce((sum, { characters }) => sum + characters, 0);

/** Adds the parts that it names to `found`. */
async function indexMoment(moment: Moment, cache: PartCache, found: Set<Part>): Promise<IndexedMoment> {
  const { world, transcript, commands, ...rest } = moment;
  const tables: IndexedMoment['tables'] = [];
  for (const [name, rows] of world.tables) tables.push([name, namesOf(await cache.ofTable(rows), found)]);
  return {
    ...rest,
    now: world.now,
    random: world.random,
    tables,
    transcript: namesOf(await cache.ofRows(transcript.map((entry): Row => [String(entry.id), entry])), found),
    commands: namesOf(await cache.ofRows(commands.map((ran): Row => [ran.command.slice(0, 40), ran])), found),
  };
}

function namesOf(parts: Part[], found: Set<Part>): Names {
  for (const part of parts) found.add(part);
  return parts.map(({ name }) => name);
}

/** The next entry is always kept, and those beyond it while `found` stays within `room`. */
async function indexUndo(
  entries: UndoEntry[],
  cache: PartCache,
  found: Set<Part>,
  room: number,
): Promise<IndexedEntry[]> {
  const kept: IndexedEntry[] = [];
  for (const { moment, typed, ...rest } of entries.toReversed()) {
    const wanted = new Set(found);
    const entry = {
      ...rest,
      moment: await indexMoment(moment, cache, wanted),
      typed: namesOf(await cache.ofRows(typed), wanted),
    };
    if (kept.length > 0 && sizeOf(wanted) > room) break;
    for (const part of wanted) found.add(part);
    kept.unshift(entry);
  }
  return kept;
}

export async function encodeParts({ moment, undo, ...rest }: Save, cache: PartCache): Promise<SaveParts> {
  // The session goes on while this runs, and typing changes the entries.
  const [past = [], future = []] = [undo?.past, undo?.future].map((entries) =>
    entries?.map((entry) => ({ ...entry, typed: new Map(entry.typed) })),
  );
  const found = new Set<Part>();
  const present = await indexMoment(moment, cache, found);
  const room = sizeOf(found) + Math.max(sizeOf(found), LEAST_UNDO_CHARACTERS);
  const index: Index = {
    ...rest,
    version: VERSION,
    moment: present,
    past: await indexUndo(past, cache, found, room),
    future: await indexUndo(future, cache, found, room),
  };
  cache.forgetUnused();
  const name = cache.newName();
  const parts = Object.fromEntries([...found].map((part) => [part.name, part.packed]));
  const files = new Map(present.tables).get(FILES.name) ?? [];
  return { index: name, files, parts: { ...parts, [name]: await pack(JSON.stringify(index)) } };
}

/** Only the lab writes parts, and gzip's checksum shows up damage, so their rows are not checked as a file's are. */
export async function decodeParts(saved: SaveParts, cache: PartCache): Promise<Save> {
  const read = new Map<string, readonly Row[]>();
  const rowsOf = (names: Names): Row[] => names.flatMap((name) => read.get(name)!);
  const valuesOf = <V>(names: Names): V[] => rowsOf(names).map(([, value]) => value as V);

  function momentOf({ now, random, tables, transcript, commands, ...rest }: IndexedMoment): Moment {
    const filled = tables.map(([name, rows]) => [definitionOf(name).name, new Map(rowsOf(rows))] as const);
    return {
      ...rest,
      world: { now, random, tables: new Map(filled) },
      transcript: valuesOf<TranscriptEntry>(transcript),
      commands: valuesOf<RanCommand>(commands),
    };
  }
  const entryOf = ({ moment, typed, ...rest }: IndexedEntry): UndoEntry => ({
    ...rest,
    moment: momentOf(moment),
    typed: new Map(rowsOf(typed) as [string, string][]),
  });

  try {
    const { version, moment, past, future, ...rest } = JSON.parse(await unpack(saved.parts[saved.index]!)) as Index;
    if (version > VERSION) throw Unopenable.newer('saved work');
    for (const [name, packed] of Object.entries(saved.parts))
      if (name !== saved.index) read.set(name, (await cache.read(name, packed)).rows);
    return { ...rest, moment: momentOf(moment), undo: { past: past.map(entryOf), future: future.map(entryOf) } };
  } catch (error) {
    throw Unopenable.damaged('saved work', error);
  }
}
