import { join } from 'node:path';
import { verifyLesson } from '../lesson/verify';
import { loadLessons } from './lessons';

/** Plays every step of the lessons in these folders, and prints what does not hold. */
export async function check(folders: string[]): Promise<boolean> {
  let sound = true;
  for (const { lesson, folder, stepFiles } of folders.flatMap(loadLessons)) {
    const { problems, routes } = await verifyLesson(lesson);
    for (const { step, message } of problems)
      console.error(`${join(folder, stepFiles.get(step) ?? 'lesson.yaml')}: ${message}`);
    console.log(`${lesson.id}: ${lesson.steps.length} steps, ${routes} routes played, ${problems.length} problems`);
    sound &&= problems.length === 0;
  }
  return sound;
}
