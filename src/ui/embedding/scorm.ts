// Reports the learner's progress to a course platform, and says so when it is not taken.

import { isObject } from '../../base/json';
import { ScormVisit } from '../../embed/scorm';
import { decodeSuspended, encodeSuspended, type Suspended } from '../../embed/suspend-data';
import type { Lesson } from '../../protocol/lesson';
import { mergeProgress } from '../../protocol/progress';
import { messageOf } from '../notices';
import type { Resumption } from '../open-lesson';
import { findSavedWork, type SavedWork } from '../saving/saved-work';
import { useWorkId } from '../saving/saves';
import { readJson, setStorageId, writeText } from '../saving/storage';
import { useWarnings, warn } from '../saving/warnings';
import { useLab } from '../store';
import { noteTaken, resumeAttempt } from './attempt';
import { resultOf } from './result';

const RETRY_MS = { first: 2000, longest: 60_000 };

/** What the tab keeps of its visit. A platform may refuse a second one after a reload. */
interface Launch {
  learner: string;
  suspendData: string;
}

const LAUNCH_KEY = `scorm-launch ${location.pathname}`;

const keepLaunch = (launch: Launch): void => void writeText(LAUNCH_KEY, JSON.stringify(launch), 'site tab');

function lastLaunch(): Launch | undefined {
  const found = readJson(LAUNCH_KEY, 'site tab');
  return isObject(found) ? (found as unknown as Launch) : undefined;
}

function sayNotReported(message: string): void {
  warn('Not reported', { title: 'Your progress is not being reported', message });
}

function sayRefused(): void {
  sayNotReported(
    useWarnings.getState()['Not saved']
      ? 'The course platform has refused it, and this browser cannot save it. Keep this page open: the lab goes on trying.'
      : 'The course platform has refused it, and the lab goes on trying. Your work is safe in this browser, and is reported when you next open the lesson here.',
  );
}

function keepReporting(visit: ScormVisit, wholeLesson: Lesson, atLaunch: Suspended): void {
  let { stamp, progress } = atLaunch;
  let retry: ReturnType<typeof setTimeout> | undefined;

  function send(wait = RETRY_MS.first): void {
    const state = useLab.getState();
    if (state.status !== 'ready') return;
    clearTimeout(retry);
    // Neither Start over nor a rewind takes a pass from the platform, and only looking leaves the stamp as it was.
    progress = mergeProgress(state.progress, progress);
    stamp = useWorkId.getState() ?? stamp;
    const step = state.stepId ?? undefined;
    let suspendData: string;
    try {
      suspendData = encodeSuspended(wholeLesson, { stamp, step, progress });
    } catch (error) {
      return sayNotReported(messageOf(error));
    }
    keepLaunch({ learner: visit.learner, suspendData });
    if (visit.report(resultOf(state.lesson!, progress), step ?? '', suspendData)) {
      noteTaken();
      return warn('Not reported', undefined);
    }
    sayRefused();
    retry = setTimeout(() => send(Math.min(wait * 2, RETRY_MS.longest)), wait);
  }

  useLab.subscribe((state, before) => {
    if (state.progress !== before.progress || state.stepId !== before.stepId || state.status !== before.status) send();
  });
  useWorkId.subscribe(() => send());
  addEventListener('online', () => send());
}

/** The platform holds the progress. The cluster is in this browser, if the learner has worked here. */
export async function startScorm(lesson: Lesson): Promise<[SavedWork, Resumption?]> {
  const visit = ScormVisit.begin();
  const launch = visit ? { learner: visit.learner, suspendData: visit.suspendData } : lastLaunch();
  if (!launch) {
    sayNotReported('No course platform answered. Open this lesson from your course.');
    return [await findSavedWork()];
  }
  if (visit) addEventListener('pagehide', () => visit.finish());
  else
    sayNotReported(
      'The course platform has closed this visit. Your work is safe in this browser, and is reported when you open the lesson from your course again.',
    );
  keepLaunch(launch);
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
  if (visit) keepReporting(visit, lesson, { stamp: suspended?.stamp ?? '', progress: resumption.progress });
  return [found, resumption];
}
