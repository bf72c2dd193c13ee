import type { Lesson } from '../protocol/lesson';
import { startWorker } from './open';
import { openLesson } from './open-lesson';
import { withPreset } from './presets';
import { findSavedWork } from './saving/saved-work';
import { OPTIONS } from './url';

/** Starts the worker and looks for saved work while the lesson loads. Gives the lesson to show. */
export async function startLesson(fetching: Promise<Lesson>): Promise<Lesson> {
  startWorker();
  // A course platform must first say whose work to look for.
  const finding = OPTIONS.scorm ? undefined : findSavedWork();
  const lesson = withPreset(await fetching, OPTIONS.nodes);
  if (finding) return openLesson(lesson, await finding);
  return openLesson(lesson, ...(await (await import('./embedding/scorm')).startScorm(lesson)));
}
