import { join } from 'node:path';
import { formatMistake } from '../lesson/compile/mistakes';
import { verifyLesson } from '../lesson/verify';
import { checkStarts } from './check-start';
import { count } from './errors';
import { loadLessons } from './lessons';

/** Plays every step of the lessons in these folders, and prints what does not hold. */
export async function check(folders: string[]): Promise<boolean> {
  let sound = true;
  for (const { lesson, folder, placeOf } of folders.flatMap(loadLessons)) {
    // If a starting state is wrong, playing the steps would only report the same mistake again.
    const unstarted = await checkStarts(lesson);
    const { problems, routes } = unstarted.length > 0 ? { problems: unstarted, routes: 0 } : await verifyLesson(lesson);
    for (const { step, at = [], message } of problems) {
      const { file, line } = placeOf(step, at);
      console.error(formatMistake({ file: join(folder, file), line, cause: message.trimEnd() }));
    }
    const played = `${count(lesson.steps.length, 'step')}, ${count(routes, 'route')} played`;
    console.log(`${lesson.id}: ${played}, ${count(problems.length, 'problem')}`);
    sound &&= problems.length === 0;
  }
  return sound;
}
