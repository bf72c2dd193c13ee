import { notify } from '../notices';
import { useLab } from '../store';
import { linkTo } from '../url';
import { passedSteps, writeBookmark } from './bookmark';
import { readText, writeText } from './storage';

let held = false;
let latest: string | undefined;
let warned = false;

export function readSave(lessonId: string): string | undefined {
  return readText(`${lessonId}:save`);
}

export function storeSave(saved: string): void {
  latest = saved;
  const { lesson, stepId, progress } = useLab.getState();
  if (held || !lesson) return;
  if (writeText(`${lesson.id}:save`, saved)) {
    writeBookmark(lesson.id, { step: stepId ?? undefined, passed: passedSteps(lesson, progress) });
  } else if (!warned) {
    warned = true;
    notify({
      title: 'Your work cannot be saved',
      message: 'This browser’s storage is blocked or full. The lab still works, but a reload starts it afresh.',
    });
  }
}

/** Leaves what is stored as it is. */
export function holdSaves(): void {
  held = true;
}

export function savesAreHeld(): boolean {
  return held;
}

export function resumeSaves(): void {
  held = false;
  if (latest !== undefined) storeSave(latest);
}

export function startOver(lessonId: string): void {
  holdSaves();
  writeText(`${lessonId}:save`, undefined);
  writeBookmark(lessonId, undefined);
  location.replace(linkTo({ lesson: lessonId }));
}
