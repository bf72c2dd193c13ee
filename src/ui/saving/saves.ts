// Ties the work on show to the browser's storage.

import { create } from 'zustand';
import { shortHash } from '../../base/hash';
import type { SaveMessage } from '../../protocol/messages';
import type { Saved } from '../../protocol/save-parts';
import { openDialog } from '../dialogs/state';
import { useFiles } from '../editor/files';
import { type Notice, notify } from '../notices';
import { usePaneChoices } from '../shell/shown-panes';
import { client, useLab } from '../store';
import { textNotRun } from '../terminal/typed';
import { passedSteps, readBookmark, writeBookmark } from './bookmark';
import { type Entry, findSavedWork } from './saved-work';
import { type Described, Saver, type SaverEvent } from './saver';
import { currentSpace } from './storage';
import { writeTab } from './tab';
import { warn } from './warnings';
import { NO_DRAFT, randomId, type Version } from './work';

/** The id of the work on show. Undefined while it has only been looked at. */
export const useWorkId = create<string | undefined>(() => undefined);

const NOT_SAVED: Notice = {
  title: 'Your work cannot be saved',
  message: 'This browser’s storage is blocked or full. The lab still works, but your work may end with this page.',
  actions: [
    { label: 'Get a link to resume from', run: () => openDialog('resume') },
    { label: 'Saved work', run: () => openDialog('saves') },
  ],
};

let saver: Saver | undefined;
let linkOnShow: string | undefined;
/** It includes those of work that is no longer on show. */
const failing = new Set<Saver>();

export const currentSaver = (): Saver | undefined => saver;

export const sayThatSavingFails = (): void => warn('Not saved', NOT_SAVED);

function describe(): Described {
  const { wholeLesson, stepId, progress } = useLab.getState();
  const line = textNotRun();
  return { step: stepId ?? undefined, passed: passedSteps(wholeLesson!, progress).length, progress, line };
}

/** Writes what this tab and the home page should know. */
function remember(): void {
  const { wholeLesson, progress, clock } = useLab.getState();
  const { work, visit } = saver!;
  const id = work.stamp === '' ? undefined : work.id;
  const step = useLab.getState().stepId ?? undefined;
  const chosen = useFiles.getState().chosen ?? undefined;
  const { called } = usePaneChoices.getState();
  writeTab(work.lesson, { id, visit, link: id ? undefined : linkOnShow, step, pace: clock?.pace, chosen, called });
  const passed = id ? passedSteps(wholeLesson!, progress) : readBookmark(work.lesson).passed;
  writeBookmark(work.lesson, { step, passed });
  useWorkId.setState(id, true);
}

function afterWrite(writer: Saver, event: SaverEvent): void {
  if (event === 'refused') failing.add(writer);
  else failing.delete(writer);
  warn('Not saved', failing.size > 0 ? NOT_SAVED : undefined);
  if (event !== 'stored beside') return;
  if (writer === saver) remember();
  notify({
    title: 'This lesson is also open in another tab',
    message: 'Each tab now saves its own work, so neither loses any.',
    actions: [{ label: 'See both', run: () => openDialog('saves') }],
  });
}

/** For a session that has just opened: its saves continue this version. */
export function continueWork(version: Version, link?: string): Saver {
  const { step, passed, progress } = describe();
  const { title } = useLab.getState().lesson!;
  const work = { ...version.work, space: currentSpace(), title, step, passed, progress };
  const created: Saver = new Saver({ ...version, work }, (event) => afterWrite(created, event));
  saver = created;
  linkOnShow = link;
  remember();
  return created;
}

/** For a session that has just opened: it is new work, and is stored once the learner does something in it. */
export function beginWork({ link, saved }: { link?: string; saved?: Saved } = {}): Saver {
  const lesson = useLab.getState().lesson!.id;
  const blank = { space: '', stamp: '', at: 0, passed: 0, progress: {}, draft: NO_DRAFT };
  const work = { ...blank, id: randomId(), lesson, link: link && shortHash(link) };
  return continueWork({ work, base: '', saved }, link);
}

export function storeSave(message: SaveMessage): void {
  if (!saver) return;
  saver.receive(message, describe());
  remember();
}

/** Call it when the work on show is about to be replaced or closed. */
export function secureWork(): void {
  if (!saver) return;
  saver.secure(describe());
  remember();
}

/** All the work in this space, with that which only this page holds. */
export async function listEntries(): Promise<Entry[]> {
  const { entries, blocked } = await findSavedWork();
  // An embed has not said so yet, if it has only been looked at.
  if (blocked) sayThatSavingFails();
  const unstored = [...failing].map((each): Entry => ({
    work: each.work,
    read: async () => each.version,
    remove: () => discard(each),
  }));
  const isOlder = ({ work }: Entry): boolean => unstored.some((each) => each.work.id === work.id);
  return [...unstored, ...entries.filter((entry) => !isOlder(entry))];
}

function discard(unstored: Saver): void {
  unstored.discard();
  afterWrite(unstored, 'stored');
}

export function watchWork(): void {
  client.onCall((request) => saver?.unsaved.note(request));
  document.addEventListener('visibilitychange', () => document.hidden && secureWork());
  addEventListener('pagehide', secureWork);
}
