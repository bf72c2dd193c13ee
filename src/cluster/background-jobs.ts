import { z } from 'zod/mini';
import type { Member } from '../sh/family';
import { defineTable } from './table-definition';
import type { World } from './world';

/** Live processes that a restore cannot bring back, since no container's script starts them. */
const BACKGROUND_JOBS = defineTable({
  name: 'background-jobs',
  row: z.object({ command: z.string(), host: z.string() }),
  forOthers: () => [],
  shareable: () => [],
});

const LONGEST_COMMAND = 60;
const MOST_NAMED = 5;

/** The start of a command, on one line, to name a process in a note. */
export function briefly(command: string): string {
  const line = command.trim().replace(/\s+/g, ' ');
  return line.length > LONGEST_COMMAND ? `${line.slice(0, LONGEST_COMMAND)}…` : line;
}

/** Lists a process in the world for as long as it runs. */
export function trackJob(world: World, job: Member): void {
  const table = world.table(BACKGROUND_JOBS);
  const key = String(world.count('background-job'));
  table.set(key, { command: briefly(job.job ?? job.argv.join(' ')), host: job.machine.hostname });
  job.onExit(() => table.delete(key));
}

/** For a world that has just been restored: drops the jobs that it lists, and gives a note that names them. */
export function forgetJobs(world: World): string | undefined {
  const table = world.table(BACKGROUND_JOBS);
  const names = table.values().map(({ command, host }) => `"${command}" on ${host}`);
  table.trim(0);
  if (names.length === 0) return undefined;
  const more = names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : '';
  const [subject, object] =
    names.length === 1 ? ['This background job has', 'it'] : ['These background jobs have', 'them'];
  return `${subject} ended, because the lab cannot restore ${object}: ${names.slice(0, MOST_NAMED).join(', ')}${more}.`;
}
