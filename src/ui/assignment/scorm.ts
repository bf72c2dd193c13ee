// An assignment in a course platform. The platform holds the learner's record, and gets one score for all the parts.

import { resultOfAssignment } from '../../classwork/parts';
import { decodeRecord, encodeRecord, type LearnerRecord, mergeRecords } from '../../classwork/record';
import { MOST_CHARACTERS } from '../../embed/suspend-data';
import { createSender, launchScorm, type Report, sayNotReported } from '../embedding/platform';
import { messageOf, notify } from '../notices';
import { readText, writeText } from '../saving/storage';
import { replaceRecord, storedRecord, useAssignment } from './state';

/** Whose record to go on with. */
export interface Arrival {
  key: string;
  record?: LearnerRecord;
  /** Call it once the assignment has begun. */
  startReporting?(): void;
}

/** Holds the id of the record that the platform has taken. If the platform then has none, it has begun another attempt. */
const takenKey = (key: string): string => `${key} taken`;

function describe(): Report {
  const { parts, record, current } = useAssignment.getState();
  const suspendData = encodeRecord(record);
  if (suspendData.length > MOST_CHARACTERS)
    throw new Error('This assignment has too many steps for the course platform to keep its progress.');
  return { result: resultOfAssignment(parts, record), step: current ? String(current.place + 1) : '', suspendData };
}

function offerEarlierWork(earlier: LearnerRecord): void {
  notify({
    title: 'Your course has begun a new attempt',
    message: 'This browser still has your earlier work on this assignment.',
    actions: [{ label: 'Carry on with it', run: () => replaceRecord(earlier) }, { label: 'Start afresh' }],
  });
}

function joined(key: string, held: LearnerRecord | undefined): LearnerRecord | undefined {
  const own = storedRecord(key);
  if (!own) return held;
  if (own.id === held?.id) return mergeRecords(held, own);
  if (readText(takenKey(key), 'site') !== String(own.id)) return held ? mergeRecords(own, held) : own;
  if (!held) offerEarlierWork(own);
  return held;
}

export function arriveFromPlatform(assignmentKey: string): Arrival {
  const launch = launchScorm();
  const key = `${assignmentKey} scorm ${location.pathname} ${launch?.learner ?? ''}`;
  let held: LearnerRecord | undefined;
  try {
    if (launch?.suspendData) held = decodeRecord(launch.suspendData);
  } catch (error) {
    sayNotReported(`${messageOf(error)} It has been left untouched.`);
    return { key, record: storedRecord(key) };
  }
  function startReporting(): void {
    if (!launch?.visit) return;
    const noteTaken = (): boolean => writeText(takenKey(key), String(useAssignment.getState().record.id), 'site');
    const send = createSender(launch.visit, describe, noteTaken);
    useAssignment.subscribe(send);
    send();
  }
  return { key, record: joined(key, held), startReporting };
}
