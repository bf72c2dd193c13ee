// How an assignment's link opens: at its list of parts, or in one of them.

import { type Assignment, decodeAssignment, keyOf } from '../../classwork/assignment';
import { type LessonSource, type LoadedPart, loadParts, withAllowedHelp } from '../../classwork/parts';
import { newRecord, progressIn } from '../../classwork/record';
import { NewerVersion } from '../../classwork/sealed';
import { moveToNewRelease } from '../../offline/update';
import type { Lesson } from '../../protocol/lesson';
import { isScored } from '../../protocol/steps';
import { sayThatClusterIsRebuilt } from '../embedding/attempt';
import { messageOf } from '../notices';
import { startWorker } from '../open';
import { openLesson } from '../open-lesson';
import { narrowed } from '../range';
import { deleteWork, listWork } from '../saving/database';
import { findSavedWork } from '../saving/saved-work';
import { setStorageId, spaceOf } from '../saving/storage';
import { OPTIONS } from '../url';
import { type Arrival, arriveFromPlatform } from './scorm';
import { beginAssignment, replaceRecord, storageIdOf, storedRecord, useAssignment } from './state';
import { trackPart } from './tracking';

async function readLink(): Promise<Assignment> {
  try {
    return decodeAssignment(OPTIONS.assignment!);
  } catch (error) {
    if (error instanceof NewerVersion) await moveToNewRelease();
    throw new Error(`${messageOf(error)} Copy all of it into the address bar, or ask for it again.`, { cause: error });
  }
}

function arrive(assignment: Assignment): Arrival {
  const assignmentKey = `assignment ${keyOf(assignment)}`;
  if (OPTIONS.scorm) return arriveFromPlatform(assignmentKey);
  const key = `${assignmentKey} ${OPTIONS.id ?? ''}`;
  return { key, record: storedRecord(key) };
}

async function openPart(part: LoadedPart): Promise<Lesson> {
  const state = useAssignment.getState();
  const done = state.record.parts[part.place]!;
  setStorageId(storageIdOf(state, part));
  const found = await findSavedWork();
  const isElsewhere = found.entries.length === 0 && [...done.values()].some(({ passed }) => passed);
  const next = isElsewhere ? part.assigned.find((step) => isScored(step) && !done.get(step.id)?.passed) : undefined;
  if (next) sayThatClusterIsRebuilt();
  const shown = withAllowedHelp(narrowed(part.whole, part.steps), state.assignment);
  openLesson(part.whole, shown, found, { entries: found.entries, progress: progressIn(done), step: next?.id });
  trackPart(part);
  return shown;
}

/** Gives the lesson to show, if the address names a part. */
export async function startAssignment(lessonOf: LessonSource): Promise<Lesson | undefined> {
  const assignment = await readLink();
  const place = Number(OPTIONS.part) - 1;
  if (assignment.parts[place]) startWorker();
  const { key, record = newRecord(assignment.parts.length), startReporting } = arrive(assignment);
  const parts = await loadParts(assignment, record.id, lessonOf);
  const current = parts[place];
  beginAssignment({ assignment, parts, record, current, key });
  startReporting?.();
  return current && openPart(current);
}

/** Drops the record, and each part's cluster and files. */
export async function startAssignmentOver(): Promise<void> {
  const state = useAssignment.getState();
  for (const part of state.parts) {
    // Where storage is blocked there is nothing to delete.
    const works = await listWork(spaceOf(storageIdOf(state, part))).catch(() => []);
    for (const { id } of works) await deleteWork(id);
  }
  replaceRecord(newRecord(state.parts.length));
}
