// Joins what a course platform holds of an attempt with the work in this browser.

import type { Suspended } from '../../embed/suspend-data';
import { mergeProgress } from '../../protocol/progress';
import { attempt, notify } from '../notices';
import { switchTo } from '../open';
import type { Resumption } from '../open-lesson';
import type { Entry } from '../saving/saved-work';
import { readText, writeText } from '../saving/storage';

/** Set once the platform has taken some progress of this attempt. If it then has none, it has begun another. */
const TAKEN = 'attempt-taken';
/** When the present attempt began, if there was an earlier one. */
const BEGAN = 'attempt-began';

export function noteTaken(): void {
  writeText(TAKEN, 'yes');
}

function beginAnotherAttempt([earlier]: Entry[]): void {
  const before = readText(BEGAN);
  writeText(BEGAN, String(Date.now()));
  writeText(TAKEN, undefined);
  if (!earlier) return;
  function carryOn(entry: Entry): void {
    writeText(BEGAN, before);
    attempt(switchTo(entry));
  }
  notify({
    title: 'Your course has begun a new attempt',
    message: 'This browser still has your earlier work. It stays under More, Saved work.',
    actions: [{ label: 'Carry on with it', run: () => carryOn(earlier) }, { label: 'Start afresh' }],
  });
}

export function sayThatClusterIsRebuilt(): void {
  notify({
    title: 'The cluster has been rebuilt',
    message:
      'Your progress is kept, but this browser does not have your cluster and files, so they are as this step starts.',
  });
}

const passesIn = ({ progress }: Suspended): number => Object.values(progress).filter(({ passed }) => passed).length;

/** Passes come from both. The cluster is this browser's latest, and is rebuilt only if it has none. */
export function resumeAttempt(all: Entry[], suspended: Suspended | undefined): Resumption {
  if (!suspended && readText(TAKEN) !== undefined) beginAnotherAttempt(all);
  const entries = all.filter(({ work }) => work.at >= Number(readText(BEGAN) ?? 0));
  const progress = mergeProgress(suspended?.progress ?? {}, ...entries.map(({ work }) => work.progress));
  if (!suspended) return { entries, progress };
  const isAhead = entries.every(({ work }) => work.passed < passesIn(suspended));
  if (entries.length > 0 && isAhead)
    notify({
      title: 'You have gone on with this lesson in another browser',
      message: 'All your passes count. The cluster and files are as you left them in this one.',
    });
  if (entries.length === 0 && suspended.stamp !== '') sayThatClusterIsRebuilt();
  return { entries, progress, step: isAhead ? suspended.step : undefined };
}
