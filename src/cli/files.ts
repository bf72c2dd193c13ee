import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../base/limits';
import { CommandError, systemReason } from './errors';

/** Why a file is not one that we can use. The message does not name the file. */
export class UnreadableFile extends Error {}

export function readBytes(path: string, limit: number): Buffer {
  try {
    if (statSync(path).size > limit) throw new UnreadableFile(`is larger than the limit of ${limit / 2 ** 20} MiB`);
    return readFileSync(path);
  } catch (error) {
    const reason = systemReason(error);
    throw reason ? new UnreadableFile(`cannot be read: ${reason}`) : error;
  }
}

/** A UTF-8 file's text, with no byte order mark and `\n` for every line end. */
export function readText(path: string): string {
  const bytes = readBytes(path, LIMITS.fileBytes);
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new UnreadableFile('is not UTF-8 text: save it with the encoding UTF-8');
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
}

/** The paths of the files below a folder, with `/` in them. What `skip` names is not entered. */
export function* filesIn(folder: string, skip: (name: string) => boolean = () => false): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (skip(entry.name)) continue;
    if (!entry.isDirectory()) yield entry.name;
    else for (const path of filesIn(join(folder, entry.name), skip)) yield `${entry.name}/${path}`;
  }
}

export function requireFolder(path: string): void {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new CommandError(`There is no folder ${path}.`);
  if (!found.isDirectory()) throw new CommandError(`${path} is a file. Give the folder that holds lesson.yaml.`);
}

/** What editors and operating systems leave beside the files that people write. */
export const isLitter = (name: string): boolean =>
  /^[.#~]|~$|\.(bak|orig|rej|swp|tmp)$|:Zone\.Identifier$|^(Thumbs\.db|desktop\.ini|__MACOSX)$/i.test(name);

/** What a lesson's folder may hold that is no part of the lesson. */
export const isIgnored = (name: string): boolean => isLitter(name) || name === 'node_modules';
