import { z } from 'zod/mini';
import { LIMITS } from '../base/limits';
import type { Moment } from './moment';
import { pack, unpack } from './pack';
import { storedProgress, storedRows, Unopenable } from './stored';
import { PREPARE, type UndoEntries } from './undo';

export interface Save {
  lesson: string;
  moment: Moment;
  history: string[];
  undo?: UndoEntries;
  paused?: boolean;
}

const FORMAT = 'daemonset-lab-save';
const VERSION = 1;

const optional = z.optional;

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
  commands: z.array(z.object({ command: z.string(), output: z.string() })),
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

const packed = new WeakMap<Moment, Promise<string>>();

function packMoment(moment: Moment): Promise<string> {
  const { world, ...rest } = moment;
  const tables = (): unknown => [...world.tables].map(([name, rows]) => [name, [...rows]]);
  const text = packed.get(moment) ?? pack(JSON.stringify({ ...world, tables: tables(), ...rest }));
  packed.set(moment, text);
  return text;
}

async function unpackMoment(text: string): Promise<Moment> {
  const { now, random, tables, ...rest } = storedMoment.parse(JSON.parse(await unpack(text, LIMITS.saveBytes)));
  return { world: { now, random, tables: new Map(tables.map(([name, rows]) => [name, new Map(rows)])) }, ...rest };
}

/** Of all that could be undone, a file holds only a Prepare that came last. */
export async function encodeSave({ lesson, moment, history, undo, paused }: Save): Promise<string> {
  const last = undo?.past.at(-1);
  const moments = {
    moment: await packMoment(moment),
    beforePrepare: last?.label === PREPARE ? await packMoment(last.moment) : undefined,
  };
  return JSON.stringify({ format: FORMAT, version: VERSION, lesson, history, paused, ...moments });
}

export async function decodeSave(text: string): Promise<Save> {
  const oversized = new Unopenable('saved work', `is larger than the limit of ${LIMITS.saveBytes / 2 ** 20} MiB`);
  if (text.length > LIMITS.saveBytes) throw oversized;
  try {
    const data: unknown = JSON.parse(text);
    if (envelope.parse(data).version > VERSION) throw Unopenable.newer('saved work');
    const { moment, beforePrepare, ...rest } = saveV1.parse(data);
    const past = beforePrepare ? [{ label: PREPARE, moment: await unpackMoment(beforePrepare), typed: new Map() }] : [];
    return { ...rest, moment: await unpackMoment(moment), undo: { past, future: [] } };
  } catch (error) {
    throw error instanceof RangeError ? oversized : Unopenable.damaged('saved work', error);
  }
}
