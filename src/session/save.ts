import { z } from 'zod/mini';
import { LIMITS } from '../base/limits';
import type { Moment } from './moment';
import { pack, unpack } from './pack';

export interface Save {
  lesson: string;
  moment: Moment;
  history: string[];
  /** Kept so that a Prepare can still be undone after a reload. */
  beforePrepare?: Moment;
}

const FORMAT = 'daemonset-lab-save';
const VERSION = 1;

const optional = z.optional;
const stepProgress = z.object({
  passed: optional(z.boolean()),
  taskPassed: optional(z.boolean()),
  begun: optional(z.boolean()),
  hintsShown: optional(z.number()),
  solutionShown: optional(z.boolean()),
  reasonsShown: optional(z.boolean()),
  answers: optional(z.record(z.string(), z.array(z.number()))),
});

const storedMoment = z.object({
  now: z.number(),
  random: z.number(),
  tables: z.array(z.tuple([z.string(), z.array(z.tuple([z.string(), z.unknown()]))])),
  step: optional(z.string()),
  progress: z.record(z.string(), stepProgress),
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
});

const envelope = z.object({ format: z.literal(FORMAT), version: z.number() });
const saveV1 = z.object({
  lesson: z.string(),
  moment: z.string(),
  history: z.array(z.string()),
  beforePrepare: optional(z.string()),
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

export async function encodeSave({ lesson, moment, history, beforePrepare }: Save): Promise<string> {
  const moments = {
    moment: await packMoment(moment),
    beforePrepare: beforePrepare && (await packMoment(beforePrepare)),
  };
  return JSON.stringify({ format: FORMAT, version: VERSION, lesson, history, ...moments });
}

/** Why saved work cannot be opened, in words for the learner. */
export class SaveError extends Error {}

export const damaged = (cause: unknown): SaveError =>
  cause instanceof SaveError ? cause : new SaveError('The saved work is damaged, so it was not opened.', { cause });

export async function decodeSave(text: string): Promise<Save> {
  const oversized = new SaveError(
    `The saved work is larger than the limit of ${LIMITS.saveBytes / 2 ** 20} MiB, so it was not opened.`,
  );
  if (text.length > LIMITS.saveBytes) throw oversized;
  try {
    const data: unknown = JSON.parse(text);
    if (envelope.parse(data).version > VERSION)
      throw new SaveError('The saved work is from a newer version of the lab, so it was not opened.');
    const { lesson, history, moment, beforePrepare } = saveV1.parse(data);
    return {
      lesson,
      history,
      moment: await unpackMoment(moment),
      beforePrepare: beforePrepare ? await unpackMoment(beforePrepare) : undefined,
    };
  } catch (error) {
    throw error instanceof RangeError ? oversized : damaged(error);
  }
}
