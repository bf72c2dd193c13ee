// Saved work in IndexedDB. Each change is one transaction, so a save stays whole until its successor is.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import type { Saved, SaveParts } from '../../protocol/save-parts';
import { placeFor, type Version, type Work } from './work';

/** The text of a save from the first release, or the names of parts. */
type Content = string | (Omit<SaveParts, 'parts'> & { names: string[] });

interface Schema extends DBSchema {
  work: { key: string; value: { work: Work; content?: Content }; indexes: { space: string } };
  parts: { key: [work: string, name: string]; value: string };
}

type Writing = IDBPTransaction<Schema, ['work', 'parts'], 'readwrite'>;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function connect(): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>('daemonset-lab', 1, {
    upgrade(db) {
      db.createObjectStore('work', { keyPath: 'work.id' }).createIndex('space', 'work.space');
      db.createObjectStore('parts');
    },
    // A later release, or the browser's own "clear site data", must not have to wait for this page.
    blocking: () => disconnect(),
    terminated: () => disconnect(),
  });
}

function disconnect(): void {
  connection?.then((db) => db.close()).catch(() => {});
  connection = undefined;
}

/** After a failure the next call connects again, since browsers drop connections. */
async function withDatabase<T>(use: (db: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  try {
    return await use(await (connection ??= connect()));
  } catch (error) {
    disconnect();
    throw error;
  }
}

function change<T>(make: (tx: Writing) => Promise<T>): Promise<T> {
  return withDatabase(async (db) => {
    const tx = db.transaction(['work', 'parts'], 'readwrite');
    const made = make(tx).catch((error: unknown) => {
      // A request that throws at once, and does not fail later, leaves the transaction free to commit the others.
      tx.abort();
      throw error;
    });
    return (await Promise.all([made, tx.done]))[0];
  });
}

const partsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);
const namesIn = (content: Content | undefined): string[] => (typeof content === 'object' ? content.names : []);

function contentOf(saved: Saved | undefined): Content | undefined {
  return typeof saved === 'object'
    ? { index: saved.index, files: saved.files, names: Object.keys(saved.parts) }
    : saved;
}

export function listWork(space: string): Promise<Work[]> {
  return withDatabase(async (db) => (await db.getAllFromIndex('work', 'space', space)).map(({ work }) => work));
}

export function readWork(id: string): Promise<Version | undefined> {
  return withDatabase(async (db) => {
    const tx = db.transaction(['work', 'parts']);
    const [stored, keys, texts] = await Promise.all([
      tx.objectStore('work').get(id),
      tx.objectStore('parts').getAllKeys(partsOf(id)),
      tx.objectStore('parts').getAll(partsOf(id)),
      tx.done,
    ]);
    if (!stored) return undefined;
    const { work, content } = stored;
    const parts = Object.fromEntries(keys.map(([, name], at) => [name, texts[at]!]));
    const saved = typeof content === 'object' ? { index: content.index, files: content.files, parts } : content;
    return { work, base: work.stamp, saved };
  });
}

async function put(tx: Writing, work: Work, saved: Saved | undefined, before: Content | undefined): Promise<void> {
  const store = tx.objectStore('parts');
  const parts = new Map(typeof saved === 'object' ? Object.entries(saved.parts) : []);
  const had = new Set(namesIn(before));
  await Promise.all([
    ...[...had].filter((name) => !parts.has(name)).map(async (name) => store.delete([work.id, name])),
    ...[...parts].filter(([name]) => !had.has(name)).map(async ([name, text]) => store.put(text, [work.id, name])),
  ]);
  await tx.objectStore('work').put({ work, content: contentOf(saved) });
}

/** Gives the id under which it was stored, which is a new one if another tab has changed the work since. */
export function writeWork(version: Version): Promise<string | undefined> {
  return change(async (tx) => {
    for (const id of [version.work.id, version.work.stamp]) {
      const stored = await tx.objectStore('work').get(id);
      const place = placeFor(version, stored?.work);
      if (place === 'nowhere') break;
      if (place === 'beside') continue;
      await put(tx, { ...version.work, id }, version.saved, stored?.content);
      return id;
    }
    return undefined;
  });
}

export function deleteWork(id: string): Promise<void> {
  return change(async (tx) => {
    await tx.objectStore('parts').delete(partsOf(id));
    await tx.objectStore('work').delete(id);
  });
}

export function moveWork(from: string, to: string): Promise<void> {
  return change(async (tx) => {
    const store = tx.objectStore('work');
    for (const { work, content } of await store.index('space').getAll(from))
      await store.put({ work: { ...work, space: to }, content });
  });
}
