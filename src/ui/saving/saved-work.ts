// All the work that this browser holds, wherever it is.

import { OPTIONS } from '../url';
import { deleteWork, listWork, moveWork, readWork, writeWork } from './database';
import { readFirstRelease } from './first-release';
import { readStashes, type Stashed } from './stash';
import { currentSpace, spaceOf } from './storage';
import type { Version, Work } from './work';

/** A piece of work as a list shows it. */
export interface Entry {
  work: Work;
  /** Undefined if it has been deleted since it was listed. */
  read(): Promise<Version | Stashed | undefined>;
  remove(): Promise<void> | void;
}

export interface SavedWork {
  /** Of every lesson in this space, the latest first. */
  entries: Entry[];
  /** The database could not be read, so there may be more. */
  blocked: boolean;
}

/** A stash that had no room for its save goes on from the stored one. */
async function withSave(stashed: Stashed): Promise<Stashed> {
  if (stashed.saved !== undefined) return stashed;
  return { ...stashed, saved: (await readWork(stashed.work.id))?.saved };
}

/** Moves what it can into the database, and gives the rest. */
async function storeStashed(): Promise<Stashed[]> {
  const left: Stashed[] = [];
  for (const stashed of [...readFirstRelease(), ...readStashes()])
    try {
      await writeWork(await withSave(stashed));
      stashed.remove();
    } catch {
      left.push(stashed);
    }
  return left;
}

export async function findSavedWork(): Promise<SavedWork> {
  const space = currentSpace();
  const former = OPTIONS.formerId === undefined ? [] : [spaceOf(OPTIONS.formerId)];
  const spaces = [space, ...former];
  const stashed = (await storeStashed()).filter(({ work }) => spaces.includes(work.space));
  // If this fails, the work is still listed below, and is moved at a later visit.
  for (const each of former) await moveWork(each, space).catch(() => {});
  const stored = await Promise.all(spaces.map(listWork)).catch(() => undefined);
  const isContinued = ({ id, stamp }: Work): boolean =>
    stashed.some(({ work, base }) => work.id === id && base === stamp);
  const entries: Entry[] = [
    ...stashed.map((each) => ({
      work: each.work,
      read: () => withSave(each).catch(() => each),
      remove: () => each.remove(),
    })),
    ...(stored ?? [])
      .flat()
      .filter((work) => !isContinued(work))
      .map((work) => ({ work, read: () => readWork(work.id), remove: () => deleteWork(work.id) })),
  ];
  return { entries: entries.sort((a, b) => b.work.at - a.work.at), blocked: !stored };
}
