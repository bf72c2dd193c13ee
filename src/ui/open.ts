import type { Lesson } from '../protocol/lesson';
import { type WorkerEvent, WorkerFailure } from './client';
import { watchFiles } from './editor/files';
import { startNavigation } from './navigation';
import { attempt, messageOf, notify } from './notices';
import { readBookmark } from './saving/bookmark';
import { holdSaves, readSave, resumeSaves, storeSave } from './saving/saves';
import { keepUnsavedText } from './saving/unsaved';
import { applyUpdate, client, lab, useLab } from './store';

function fail(reason: string): void {
  useLab.setState({ status: 'failed', failure: reason });
}

function handle(event: WorkerEvent): void {
  if (event.type === 'update') applyUpdate(event);
  else if (event.type === 'save') storeSave(event.saved);
  else fail(event.reason);
}

async function openSavedWork(lesson: Lesson, step: string | undefined): Promise<void> {
  const saved = readSave(lesson.id);
  try {
    await lab.open({ lesson, step, saved });
  } catch (error) {
    if (saved === undefined || error instanceof WorkerFailure) throw error;
    holdSaves();
    notify({
      title: 'Your saved work could not be opened',
      message: `${messageOf(error)} It has been left untouched, so what you do now is not being saved.`,
      action: { label: 'Replace it with this work', run: resumeSaves },
    });
    await lab.open({ lesson, step });
  }
}

function stopTimeWhileAway(): void {
  const tell = (): void => attempt(lab.setAway(document.hidden));
  document.addEventListener('visibilitychange', tell);
  if (document.hidden) tell();
}

/** Makes a lesson readable at once, and starts its cluster behind it. */
export function openLesson(lesson: Lesson): void {
  const bookmark = readBookmark(lesson.id);
  useLab.setState({ lesson, progress: Object.fromEntries(bookmark.passed.map((id) => [id, { passed: true }])) });
  watchFiles();
  startNavigation(lesson, bookmark.step);
  keepUnsavedText(lesson.id);
  stopTimeWhileAway();
  client.start(handle);
  openSavedWork(lesson, useLab.getState().stepId ?? undefined).then(
    () => {
      client.release();
      useLab.setState({ status: 'ready' });
    },
    (error: unknown) => fail(messageOf(error)),
  );
}
