// The assignment that the learner is doing, and their record of it, which the browser keeps.

import { create } from 'zustand';
import type { Assignment } from '../../classwork/assignment';
import type { LoadedPart } from '../../classwork/parts';
import { decodeRecord, encodeRecord, type LearnerRecord } from '../../classwork/record';
import { NewerVersion } from '../../classwork/sealed';
import { openDialog } from '../dialogs/state';
import { messageOf, notify } from '../notices';
import { readText, writeText } from '../saving/storage';
import { goToPart } from './addresses';

export interface AssignmentState {
  assignment: Assignment;
  parts: LoadedPart[];
  record: LearnerRecord;
  /** The part on show. Absent on the list of parts. */
  current?: LoadedPart;
  /** What the record is stored under. */
  key: string;
}

/** It is set before anything of an assignment is drawn. */
export const useAssignment = create<AssignmentState>(() => undefined as never);

let isStored = true;
/** The record on show, as it is stored. */
let knownText: string | undefined;

/** A damaged one is put aside, so that the learner can still do the assignment. */
export function storedRecord(key: string): LearnerRecord | undefined {
  const text = readText(key, 'site');
  try {
    return text === undefined ? undefined : decodeRecord(text);
  } catch (error) {
    if (error instanceof NewerVersion) throw error;
    writeText(`${key} damaged`, text, 'site');
    notify({ message: `${messageOf(error)} The assignment begins afresh.` });
    return undefined;
  }
}

function store(record: LearnerRecord): void {
  const wasStored = isStored;
  knownText = encodeRecord(record);
  isStored = writeText(useAssignment.getState().key, knownText, 'site');
  if (isStored || !wasStored) return;
  notify({
    title: 'Your results cannot be saved',
    message: 'This browser’s storage is blocked or full. Hand in each part before you leave it.',
    actions: [{ label: 'Hand in', run: () => openDialog('handIn') }],
  });
}

/** Takes in what another tab has stored. False if that tab has started the assignment over. */
function catchUp(): boolean {
  const { key, record } = useAssignment.getState();
  const text = readText(key, 'site');
  const stored = isStored && text !== knownText ? storedRecord(key) : undefined;
  if (!stored) return true;
  if (stored.id !== record.id) {
    goToPart(undefined);
    return false;
  }
  knownText = text;
  useAssignment.setState({ record: stored });
  return true;
}

export function changeRecord(change: (record: LearnerRecord) => LearnerRecord): void {
  if (!catchUp()) return;
  const record = change(useAssignment.getState().record);
  store(record);
  useAssignment.setState({ record });
}

/** Another learner's record has other seeds and other work, so the list of parts is loaded again. */
export function replaceRecord(record: LearnerRecord): void {
  changeRecord(() => record);
  goToPart(undefined);
}

export function beginAssignment(state: AssignmentState): void {
  useAssignment.setState(state, true);
  store(state.record);
  // Back may bring a page that was left before the learner did a part.
  for (const event of ['storage', 'pageshow']) addEventListener(event, catchUp);
}

/** Keeps each part's cluster and files apart from the others', and from the learner's own work on its lesson. */
export const storageIdOf = ({ key, record }: AssignmentState, { place }: LoadedPart): string =>
  `${key} ${record.id} ${place}`;
