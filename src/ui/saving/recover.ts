// Takes the learner's files out of saved work without the worker, so that it works where the cluster cannot be opened.

import { strToU8, zipSync } from 'fflate';
import { LIMITS } from '../../base/limits';
import { unpack } from '../../base/pack';
import type { Saved } from '../../protocol/save-parts';
import { download } from '../download';
import type { Entry } from './saved-work';
import type { Version } from './work';

const HOME = '/home/learner/';

type FileRow = [path: string, entry: { text?: string }];

async function rowsInFile(text: string): Promise<FileRow[]> {
  const { moment } = JSON.parse(text) as { moment: string };
  const { tables } = JSON.parse(await unpack(moment, LIMITS.saveExpandedBytes)) as { tables: [string, FileRow[]][] };
  return new Map(tables).get('files') ?? [];
}

function readings(saved: Saved | undefined): Promise<FileRow[]>[] {
  if (saved === undefined) return [];
  if (typeof saved === 'string') return [rowsInFile(saved)];
  return saved.files.map(async (name) => JSON.parse(await unpack(saved.parts[name]!)) as FileRow[]);
}

/** By path from the home directory, and from the root for a file outside it. `whole` is false if some were damaged. */
export async function filesIn({ saved, work }: Version): Promise<{ files: Map<string, string>; whole: boolean }> {
  const read = await Promise.allSettled(readings(saved));
  const files = new Map<string, string>();
  for (const [path, { text }] of read.flatMap((each) => (each.status === 'fulfilled' ? each.value : [])))
    if (text !== undefined) files.set(path.slice(path.startsWith(HOME) ? HOME.length : 1), text);
  for (const [name, text] of Object.entries(work.draft.files)) files.set(`last-typed/${name.split('/').at(-1)}`, text);
  return { files, whole: read.every(({ status }) => status === 'fulfilled') };
}

export async function downloadFiles(entry: Entry): Promise<void> {
  const version = await entry.read();
  if (!version) throw new Error('This work has been deleted in another tab.');
  const { files, whole } = await filesIn(version);
  if (files.size === 0) throw new Error(whole ? 'This work has no files.' : 'Its files are damaged too.');
  const folder = `${version.work.lesson}-files`;
  const zip = zipSync(Object.fromEntries([...files].map(([path, text]) => [`${folder}/${path}`, strToU8(text)])));
  download(`${folder}.zip`, zip as Uint8Array<ArrayBuffer>, 'application/zip');
  if (!whole) throw new Error('Some of its files are damaged. The download has the others.');
}
