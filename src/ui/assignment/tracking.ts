// Copies what the learner does in a part into their record.

import type { LoadedPart } from '../../classwork/parts';
import { mergePart, stepRecordOf } from '../../classwork/record';
import { progressOf } from '../../protocol/steps';
import { useDialog } from '../dialogs/state';
import { useLab } from '../store';
import { watchTimeSpent } from '../time-spent';
import { changeRecord } from './state';

/** Time alone is recorded this often, so that a course platform is not written to every second. */
const RECORD_AFTER_MS = 15_000;

export function trackPart({ place, assigned }: LoadedPart): void {
  /** Milliseconds that are not in the record yet, for each step that has been on show. */
  const unrecorded = new Map<string, number>();

  function record(): void {
    const { progress, stepId } = useLab.getState();
    if (stepId !== null && !unrecorded.has(stepId)) unrecorded.set(stepId, 0);
    const steps = assigned.flatMap(({ id }) => {
      const ms = unrecorded.get(id);
      // A pass may also come with a file or a link to resume from.
      if (ms === undefined && !progressOf(progress, id).passed) return [];
      if (ms !== undefined) unrecorded.set(id, ms % 1000);
      return [[id, stepRecordOf(progressOf(progress, id), Math.floor((ms ?? 0) / 1000))] as const];
    });
    changeRecord((old) => ({
      ...old,
      parts: old.parts.with(place, mergePart(old.parts[place]!, new Map(steps), 'more')),
    }));
  }

  watchTimeSpent((stepId, ms) => {
    unrecorded.set(stepId, (unrecorded.get(stepId) ?? 0) + ms);
    if (unrecorded.get(stepId)! >= RECORD_AFTER_MS) record();
  });
  useLab.subscribe(
    ({ progress, stepId }, before) => (progress !== before.progress || stepId !== before.stepId) && record(),
  );
  // What is handed in must be up to date.
  useDialog.subscribe(record);
  // Capturing puts this before the end of a course platform's visit.
  addEventListener('pagehide', record, { capture: true });
  record();
}
