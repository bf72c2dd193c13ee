import type { Lesson } from '../protocol/lesson';
import { startWorker } from './open';
import { openLesson } from './open-lesson';
import { withPreset } from './presets';
import { narrowed } from './range';
import { findSavedWork } from './saving/saved-work';
import { OPTIONS } from './url';

/** Starts the worker and looks for saved work while the lesson loads. Gives the lesson to show. */
export async function startLesson(fetching: Promise<Lesson>): Promise<Lesson> {
  startWorker();
  // A course platform must first say whose work to look for.
  const finding = OPTIONS.scorm ? undefined : findSavedWork();
  const whole = withPreset(await fetching, OPTIONS.nodes);
  const shown = narrowed(whole, OPTIONS.steps);
  if (finding) openLesson(whole, shown, await finding);
  else openLesson(whole, shown, ...(await (await import('./embedding/scorm')).startScorm(whole)));
  return shown;
}
