import { createDrill } from '../drills/drill';
import { type DrillId, formatDrillId, LEVELS } from '../drills/id';
import { drawIncident, type Incident } from '../drills/incident';
import { Player } from '../lesson/player';
import { verifyLesson } from '../lesson/verify';
import type { Lesson, Task } from '../protocol/lesson';
import { checkStarts } from './check-start';

/** Seeds from 1 at each level, a level at a time, so that drills with the same nodes share a boot. */
function firstDrills(count: number): DrillId[] {
  const ids = Array.from({ length: count }, (_, index) => ({
    level: LEVELS[index % LEVELS.length]!.level,
    seed: Math.floor(index / LEVELS.length) + 1,
  }));
  return ids.sort((a, b) => a.level - b.level);
}

/** The debrief's commands must show what it says that they show. */
async function missingEvidence(drill: Lesson, { faults }: Incident): Promise<string[]> {
  const player = await Player.fresh(drill);
  const missing: string[] = [];
  for (const { run, shows } of faults.flatMap(({ evidence }) => evidence))
    if (!(await player.run(run)).stdout.includes(shows)) missing.push(`\`${run}\` does not show "${shows}"`);
  return missing;
}

/**
 * Confirms that each drill's symptom is true and that its check fails, then solves it. The first drill to have a
 * kind of fault on its own is played in every way that it lists. One with several faults gets one partial repair.
 */
export async function checkDrills(count: number): Promise<boolean> {
  const seen = new Set<string>();
  let [played, problemCount] = [0, 0];
  for (const id of firstDrills(count)) {
    const [drill, incident] = [createDrill(id), drawIncident(id)];
    const kinds = incident.faults.map(({ kind }) => kind);
    const isFirst = id.level === 1 && !seen.has(kinds[0]!);
    const task = drill.steps[0]!.task as Task;
    if (!isFirst) Object.assign(task, { also: [], wrong: id.level > 1 ? [task.wrong[id.seed % id.level]] : [] });

    const { problems, routes } = await verifyLesson(drill);
    const messages = [...problems, ...(isFirst ? await checkStarts(drill) : [])].map(({ message }) => message);
    if (isFirst) messages.push(...(await missingEvidence(drill, incident)));
    for (const message of messages) console.error(`${formatDrillId(id)} (${kinds.join(', ')}): ${message}`);
    for (const kind of kinds) seen.add(kind);
    played += routes;
    problemCount += messages.length;
  }
  console.log(`drills: ${count} seeds, ${seen.size} kinds of fault, ${played} routes played, ${problemCount} problems`);
  return problemCount === 0;
}
