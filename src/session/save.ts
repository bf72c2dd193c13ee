import { z } from 'zod/mini';
import { LIMITS } from '../base/limits';
import { pack, unpack } from '../base/pack';
import type { Moment } from './moment';
import { storedProgress, storedRows, Unopenable } from './stored';
import { PREPARE, type UndoEntries } from './undo';

export interface Save {
  lesson: string;
  moment: Moment;
  history: string[];
  undo?: UndoEntries;
  paused?: boolean;
  /** The file that a command was waiting for the learner to close. */
  editing?: string;
  /** The names of the lesson's own files at the time. */
  startingFiles?: string[];
  /** The presenter's route and step, and how many of that step's beats had been played. */
  lastBeat?: { route?: string; step: string; played: number };
}

const FORMAT = 'daemonset-lab-save';
const VERSION = 1;

const optional = z.optional;

const storedRead = z.object({
  kind: z.string(),
  namespace: optional(z.string()),
  through: optional(z.enum(['logs', 'exec'])),
  names: z.array(z.string()),
});

const storedMoment = z.object({
  now: z.number(),
  random: z.number(),
  tables: z.array(z.tuple([z.string(), storedRows])),
  step: optional(z.string()),
  progress: storedProgress,
  transcript: z.array(
    z.object({
      id: z.number(),
      command: optional(z.string()),
      directory: z.string(),
      chunks: z.array(z.object({ stream: z.enum(['stdout', 'stderr', 'note', 'input']), text: z.string() })),
      exitCode: optional(z.number()),
    }),
  ),
  commands: z.array(z.object({ command: z.string(), output: z.string(), reads: optional(z.array(storedRead)) })),
  followed: optional(z.string()),
  picked: optional(z.object({ daemonSet: optional(z.string()), deployment: optional(z.string()) })),
});

const envelope = z.object({ format: z.literal(FORMAT), version: z.number() });
const saveV1 = z.object({
  lesson: z.string(),
  moment: z.string(),
  history: z.array(z.string()),
  beforePrepare: optional(z.string()),
  paused: optional(z.boolean()),
});

const inMiB = (bytes: number): string => `${bytes / 2 ** 20} MiB`;

function packMoment({ world, ...rest }: Moment): Promise<string> {
  const tables = [...world.tables].map(([name, rows]) => [name, [...rows]]);
  return pack(JSON.stringify({ ...world, tables, ...rest }), LIMITS.saveExpandedBytes);
}

async function unpackMoment(text: string): Promise<Moment> {
  const json = await unpack(text, LIMITS.saveExpandedBytes);
  const { now, random, tables, ...rest } = storedMoment.parse(JSON.parse(json));
  return { world: { now, random, tables: new Map(tables.map(([name, rows]) => [name, new Map(rows)])) }, ...rest };
}

/** Of all that could be undone, a file holds only a Prepare that came last. */
export async function encodeSave({ lesson, moment, history, undo, paused }: Save): Promise<string> {
  const last = undo?.past.at(-1);
  const tooLarge = new Error('This cluster is too large for a file that the lab could open again.');
  try {
    const moments = {
      moment: await packMoment(moment),
      beforePrepare: last?.label === PREPARE ? await packMoment(last.moment) : undefined,
    };
    const text = JSON.stringify({ format: FORMAT, version: VERSION, lesson, history, paused, ...moments });
    if (text.length > LIMITS.saveBytes) throw tooLarge;
    return text;
  } catch (error) {
    throw error instanceof RangeError ? tooLarge : error;
  }
}

export async function decodeSave(text: string): Promise<Save> {
  const over = (limit: string): Unopenable => new Unopenable('saved work', `is larger than the limit of ${limit}`);
  if (text.length > LIMITS.saveBytes) throw over(inMiB(LIMITS.saveBytes));
  try {
    const data: unknown = JSON.parse(text);
    if (envelope.parse(data).version > VERSION) throw Unopenable.newer('saved work');
    const { moment, beforePrepare, ...rest } = saveV1.parse(data);
    const past = beforePrepare ? [{ label: PREPARE, moment: await unpackMoment(beforePrepare), typed: new Map() }] : [];
    return { ...rest, moment: await unpackMoment(moment), undo: { past, future: [] } };
  } catch (error) {
    if (error instanceof RangeError) throw over(`${inMiB(LIMITS.saveExpandedBytes)} once unpacked`);
    throw Unopenable.damaged('saved work', error);
  }
}
