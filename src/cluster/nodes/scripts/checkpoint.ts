import { z } from 'zod/mini';
import { timeSchema } from '../../../base/schemas';
import type { Family } from '../../../sh/family';
import { defineTable } from '../../table-definition';

/** Where a script stood when it last ran. It says how long a replay can wait, and whether the replay came out right. */
const checkpointSchema = z.object({
  /** Missing if only a signal can wake it. */
  wakesAt: z.optional(timeSchema),
  digest: z.string(),
  /** Of its live processes, by serial number. */
  pids: z.array(z.tuple([z.int(), z.int()])),
  /** The last PID that its container gave out. */
  lastPid: z.int(),
  /** It has printed part of a line, which only a replay can bring back. */
  midLine: z.optional(z.boolean()),
});
export type Checkpoint = z.infer<typeof checkpointSchema>;

/** By the script's id. A script that has none, as in a link, is replayed at once and unchecked. */
export const CHECKPOINTS = defineTable({ name: 'script-checkpoints', row: checkpointSchema, shareable: () => [] });

export function checkpointOf(family: Family, lastPid: number, midLine: boolean): Checkpoint {
  const { wakesAt, members } = family;
  return {
    ...(wakesAt < Infinity && { wakesAt }),
    digest: family.digest(),
    pids: [...members].map(([serial, { pid }]) => [serial, pid]),
    lastPid,
    ...(midLine && { midLine }),
  };
}

export function isAt(family: Family, { wakesAt = Infinity, digest }: Checkpoint): boolean {
  return family.wakesAt === wakesAt && family.digest() === digest;
}
