// The commands and edits that led to this world, for repeating them on a real cluster. It is a table, so undo rewinds
// it too.

import { z } from 'zod/mini';
import { LIMITS } from '../base/limits';
import { anyNumberSchema, timeSchema } from '../base/schemas';
import type { Cluster } from '../cluster/cluster';
import { defineTable } from '../cluster/table-definition';
import type { World } from '../cluster/world';
import { LEARNER, SHELL } from '../workstation/saved-shell';

/** The shell's working directory at the time. */
const directory = z.optional(z.string());

const fileSchema = z.object({ path: z.string(), text: z.string(), directory });
const commandSchema = z.object({
  command: z.string(),
  directory,
  /** How long the cluster went on changing before it, in milliseconds. */
  wait: z.number(),
  endedAt: z.optional(timeSchema),
  exitCode: z.optional(anyNumberSchema),
});
export type FileInstruction = z.infer<typeof fileSchema>;
export type CommandInstruction = z.infer<typeof commandSchema>;
type Instruction = FileInstruction | CommandInstruction;

export interface Recipe {
  instructions: Instruction[];
  /** False if its start has been dropped, or the cluster came from a link. */
  whole: boolean;
}

/** Left out of every link, so that a bundle's script never repeats a stranger's commands. */
export const RECIPE = defineTable({
  name: 'recipe',
  row: z.union([fileSchema, commandSchema]),
  forOthers: () => [],
  shareable: () => [],
});

const sizeOf = (instruction: Instruction): number =>
  'path' in instruction ? instruction.text.length : instruction.command.length;

function add(world: World, instruction: Instruction): void {
  const table = world.table(RECIPE);
  table.set(String(world.count('recipe')), { ...instruction, directory: world.table(SHELL).get(LEARNER)?.cwd });
  let room = LIMITS.recipeCharacters;
  const oldest = table.values().findLastIndex((each) => (room -= sizeOf(each) + LIMITS.recipeEntryCharacters) < 0);
  table.trim(table.size - oldest - 1);
}

/** A file written by other means than a command. */
export function noteFile(world: World, path: string, text: string): void {
  const table = world.table(RECIPE);
  const [key, last] = table.entries().at(-1) ?? [];
  if (key && last && 'path' in last && last.path === path) table.set(key, { ...last, text });
  else add(world, { path, text });
}

export function noteCommand({ world, journal }: Cluster, command: string): void {
  const before = world
    .table(RECIPE)
    .values()
    .findLast((each) => 'command' in each);
  const wait = (journal.last()?.at ?? 0) - (before?.endedAt ?? Infinity);
  add(world, { command, wait: Math.max(0, wait) });
}

export function noteExit(world: World, exitCode: number): void {
  const table = world.table(RECIPE);
  const [key, last] = table.entries().findLast(([, each]) => 'command' in each) ?? [];
  if (key && last && 'command' in last) table.set(key, { ...last, endedAt: world.now, exitCode });
}

export function recipeOf(world: World): Recipe {
  const table = world.table(RECIPE);
  return { instructions: table.values(), whole: table.size === world.counted('recipe') };
}
