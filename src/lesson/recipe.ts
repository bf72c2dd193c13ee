// What was done to reach this world, so that it can be done again on a real cluster. Being in the world, it follows undo.

import { LIMITS } from '../base/limits';
import type { Table } from '../base/table';
import type { Cluster } from '../cluster/cluster';
import type { World } from '../cluster/world';

export const RECIPE = 'recipe';

export type Instruction =
  | { path: string; text: string }
  /** `wait` is how long the cluster went on changing before it, in milliseconds. */
  | { command: string; wait: number; endedAt?: number; exitCode?: number };

const tableOf = (world: World): Table<Instruction> => world.table(RECIPE);
const sizeOf = (instruction: Instruction): number =>
  'path' in instruction ? instruction.text.length : instruction.command.length;

function add(world: World, instruction: Instruction): void {
  const table = tableOf(world);
  table.set(String(world.count(RECIPE)), instruction);
  let room = LIMITS.recipeCharacters;
  const oldest = table.values().findLastIndex((each) => (room -= sizeOf(each) + LIMITS.recipeEntryCharacters) < 0);
  table.trim(table.size - oldest - 1);
}

/** A file written by other means than a command. */
export function noteFile(world: World, path: string, text: string): void {
  const table = tableOf(world);
  const [key, last] = table.entries().at(-1) ?? [];
  if (key && last && 'path' in last && last.path === path) table.set(key, { path, text });
  else add(world, { path, text });
}

export function noteCommand({ world, journal }: Cluster, command: string): void {
  const before = tableOf(world)
    .values()
    .findLast((each) => 'command' in each);
  const wait = (journal.last()?.at ?? 0) - (before?.endedAt ?? Infinity);
  add(world, { command, wait: Math.max(0, wait) });
}

export function noteExit(world: World, exitCode: number): void {
  const table = tableOf(world);
  const [key, last] = table.entries().findLast(([, each]) => 'command' in each) ?? [];
  if (key && last && 'command' in last) table.set(key, { ...last, endedAt: world.now, exitCode });
}

/** It is not `whole` if its start has been dropped, or the cluster came from a link. */
export function recipeOf(world: World): { instructions: Instruction[]; whole: boolean } {
  const table = tableOf(world);
  return { instructions: table.values(), whole: table.size === (world.table<number>('counters').get(RECIPE) ?? 0) };
}
