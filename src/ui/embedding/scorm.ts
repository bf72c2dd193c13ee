// A lesson in a course platform: what the platform holds of it, and what it is told.

import type { ScormVisit } from '../../embed/scorm';
import { decodeSuspended, encodeSuspended, type Suspended } from '../../embed/suspend-data';
import type { Lesson } from '../../protocol/lesson';
import { mergeProgress } from '../../protocol/progress';
import { messageOf } from '../notices';
import type { Resumption } from '../open-lesson';
import { findSavedWork, type SavedWork } from '../saving/saved-work';
import { useWorkId } from '../saving/saves';
import { setStorageId } from '../saving/storage';
import { useLab } from '../store';
import { noteTaken, resumeAttempt } from './attempt';
import { createSender, launchScorm, type Report, sayNotReported } from './platform';
import { resultOf } from './result';

function keepReporting(visit: ScormVisit, wholeLesson: Lesson, atLaunch: Suspended): void {
  let { stamp, progress } = atLaunch;

  function describe(): Report | undefined {
    const state = useLab.getState();
    if (state.status !== 'ready') return undefined;
    // Neither Start over nor a rewind takes a pass from the platform, and only looking leaves the stamp as it was.
    progress = mergeProgress(state.progress, progress);
    stamp = useWorkId.getState() ?? stamp;
    const step = state.stepId ?? undefined;
    const suspendData = encodeSuspended(wholeLesson, { stamp, step, progress });
    return { result: resultOf(state.lesson!, progress), step: step ?? '', suspendData };
  }

  const send = createSender(visit, describe, noteTaken);
  useLab.subscribe((state, before) => {
    if (state.progress !== before.progress || state.stepId !== before.stepId || state.status !== before.status) send();
  });
  useWorkId.subscribe(send);
}

/** The platform holds the progress. The cluster is in this browser, if the learner has worked here. */
export async function startScorm(lesson: Lesson): Promise<[SavedWork, Resumption?]> {
  const launch = launchScorm();
  if (!launch) return [await findSavedWork()];
  setStorageId(`scorm ${location.pathname} ${launch.learner}`);
  const found = await findSavedWork();
  const entries = found.entries.filter(({ work }) => work.lesson === lesson.id);
  let suspended: Suspended | undefined;
  try {
    if (launch.suspendData !== '') suspended = decodeSuspended(lesson, launch.suspendData);
  } catch (error) {
    sayNotReported(`${messageOf(error)} It has been left untouched.`);
    return [found];
  }
  const resumption = resumeAttempt(entries, suspended);
  if (launch.visit)
    keepReporting(launch.visit, lesson, { stamp: suspended?.stamp ?? '', progress: resumption.progress });
  return [found, resumption];
}
