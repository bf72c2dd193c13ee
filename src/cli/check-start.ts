import { Player, StartingStates } from '../lesson/player';
import type { Lesson } from '../protocol/lesson';

export interface StartProblem {
  step?: string;
  at: PropertyKey[];
  message: string;
}

async function failures(player: Player, commands: string[], path: string[], step?: string): Promise<StartProblem[]> {
  const problems: StartProblem[] = [];
  for (const [index, command] of commands.entries()) {
    const { exitCode, stderr } = await player.run(command);
    if (exitCode !== 0 && stderr)
      problems.push({ step, at: [...path, index], message: `${path.join('.')}: the command fails: ${stderr.trim()}` });
  }
  return problems;
}

/** Finds the failures of what runs unseen: building the cluster, `setup`, and each step's `start.run`. */
export async function checkStarts(lesson: Lesson): Promise<StartProblem[]> {
  let withoutSetup: Player;
  try {
    withoutSetup = await Player.fresh({ ...lesson, setup: [] });
  } catch (error) {
    return [{ at: ['cluster'], message: `cluster: it cannot be built: ${(error as Error).message}` }];
  }
  const problems = await failures(withoutSetup, lesson.setup, ['setup']);
  const states = new StartingStates(lesson);
  for (const { id, start, ...step } of lesson.steps.filter(({ start }) => start.run.length > 0)) {
    const before = await states.of({ ...step, id: `before ${id}`, start: { ...start, run: [] } });
    problems.push(...(await failures(await Player.restore(lesson, before), start.run, ['start', 'run'], id)));
  }
  return problems;
}
