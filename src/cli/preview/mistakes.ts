import type { Mistake } from '../../lesson/compile/mistakes';
import type { Lesson } from '../../protocol/lesson';
import { commandsOf, questionsOf } from '../../protocol/steps';
import { checkStarts, type StartProblem } from '../check-start';
import { mistakesOf, type LoadedLesson } from '../lessons';
import { hashOf } from '../site';

/** All that saved work depends on. Prose is left out, so that rewording a step keeps the author's cluster. */
export function revisionOf({ cluster, directory, files, setup, steps }: Lesson): string {
  const workings = steps.map((step) => {
    const { id, start, needs, startsWith, task } = step;
    return [id, start, needs, startsWith, task?.checks, commandsOf(step), questionsOf(step)];
  });
  return hashOf(JSON.stringify([cluster, directory, files, setup, workings]));
}

/** By revision, so that rewording a step plays nothing again. */
const played = new Map<string, StartProblem[]>();

/** What is wrong with a lesson that compiles, and that its page would not explain: its images, and what runs unseen. */
export async function hiddenMistakes(loaded: LoadedLesson): Promise<Mistake[]> {
  const { lesson, imageMistakes } = loaded;
  const revision = revisionOf(lesson);
  if (!played.has(revision)) played.set(revision, await checkStarts(lesson));
  return [...mistakesOf(loaded, played.get(revision)!), ...imageMistakes];
}
