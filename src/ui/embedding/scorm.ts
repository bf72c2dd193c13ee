import { ScormVisit } from '../../embed/scorm';
import { decodeSuspended, encodeSuspended } from '../../embed/suspend-data';
import type { Lesson } from '../../protocol/lesson';
import { messageOf, notify } from '../notices';
import type { Resumption } from '../open';
import { useSaving } from '../saving/saves';
import { usedSlots } from '../saving/slots';
import { setStorageId } from '../saving/storage';
import { useLab } from '../store';
import { resultOf } from './result';

const sayNotReported = (reason: string): void =>
  notify({ title: 'Your progress is not being reported', message: reason });

function keepReporting(visit: ScormVisit, wholeLesson: Lesson): void {
  function send(): void {
    const { status, lesson, stepId, progress } = useLab.getState();
    if (status !== 'ready') return;
    const suspended = { stamp: useSaving.getState().slot.stamp, step: stepId ?? undefined, progress };
    try {
      visit.report(resultOf(lesson!, progress), stepId ?? '', encodeSuspended(wholeLesson, suspended));
    } catch (error) {
      sayNotReported(messageOf(error));
    }
  }
  useLab.subscribe((state, before) => {
    if (state.progress !== before.progress || state.stepId !== before.stepId || state.status !== before.status) send();
  });
  useSaving.subscribe(({ slot }, before) => slot.stamp !== before.slot.stamp && send());
}

/** The platform holds the progress. The cluster is in this browser, if the learner last worked here. */
export function startScorm(lesson: Lesson): Resumption | undefined {
  const visit = ScormVisit.begin();
  if (!visit) {
    sayNotReported('No course platform answered. Open this lesson from your course.');
    return undefined;
  }
  addEventListener('pagehide', () => visit.finish());
  setStorageId(`scorm ${location.pathname} ${visit.learner}`);
  let resumption: Resumption = {};
  if (visit.suspendData !== '')
    try {
      const { stamp, step, progress } = decodeSuspended(lesson, visit.suspendData);
      resumption = { step, progress, slot: usedSlots(lesson.id).find((slot) => slot.stamp === stamp) };
      if (!resumption.slot)
        notify({
          title: 'The cluster has been rebuilt',
          message:
            'Your progress is kept, but this browser does not have your cluster and files, so they are as this step starts.',
        });
    } catch (error) {
      sayNotReported(`${messageOf(error)} It has been left untouched.`);
      return {};
    }
  keepReporting(visit, lesson);
  return resumption;
}
