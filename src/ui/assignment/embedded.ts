// To the page that embeds it, an assignment is one lesson with all the steps of its parts.

import { resultOfAssignment, stepKey } from '../../classwork/parts';
import { decodeRecord, encodeRecord, mergeRecords } from '../../classwork/record';
import type { LabResult } from '../../protocol/embed';
import { passesSince } from '../embedding/events';
import { type Handlers, report } from '../embedding/host-window';
import { useLab, whenStarted } from '../store';
import { startAssignmentOver } from './start';
import { type AssignmentState, changeRecord, replaceRecord, useAssignment } from './state';

const resultOf = ({ parts, record }: AssignmentState): LabResult => resultOfAssignment(parts, record);

function stepOnShow(): string | null {
  const { current } = useAssignment.getState();
  const { stepId } = useLab.getState();
  return current && stepId !== null ? stepKey(current, { id: stepId }) : null;
}

async function reportEvents(): Promise<void> {
  if (useAssignment.getState().current && (await whenStarted()).status === 'failed') return;
  report({ event: 'ready', detail: { ...resultOf(useAssignment.getState()), step: stepOnShow() } });
  useLab.subscribe(({ stepId }, before) => {
    if (stepId !== before.stepId)
      report({ event: 'step-changed', detail: { lesson: 'assignment', step: stepOnShow()! } });
  });
  useAssignment.subscribe((state, before) => {
    if (state.record.id !== before.record.id) return;
    for (const event of passesSince(resultOf(before), resultOf(state))) report(event);
  });
}

/** Call it once the assignment has begun. `ofLesson` answers for the part on show. */
export function embedAssignment(ofLesson: Handlers): Handlers {
  const { current, parts } = useAssignment.getState();
  function requirePart(): void {
    if (!current) throw new Error('The learner has not opened a part of the assignment.');
  }
  void reportEvents();
  return {
    setStyle: ofLesson.setStyle,
    async run(command) {
      requirePart();
      return ofLesson.run(command);
    },
    async goToStep(key) {
      requirePart();
      const step = current!.assigned.find((each) => stepKey(current!, each) === key);
      if (!step) throw new Error(`The part on show has no step "${key}".`);
      return ofLesson.goToStep(step.id);
    },
    reset: startAssignmentOver,
    getResult: async () => resultOf(useAssignment.getState()),
    getState: async () => encodeRecord(useAssignment.getState().record),
    async setState(text) {
      const record = decodeRecord(text);
      if (record.parts.length !== parts.length) throw new Error('This is the progress of another assignment.');
      // A host may set the state at each `ready`, and loading the page again would give it another.
      if (record.id === useAssignment.getState().record.id) changeRecord((own) => mergeRecords(record, own));
      else replaceRecord(record);
    },
  };
}
