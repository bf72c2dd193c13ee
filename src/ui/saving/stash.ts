// The database cannot be waited for as a page closes, and may refuse. Until it has a version, `localStorage` holds it.

import { isObject } from '../../base/json';
import { parseJson, readText, siteKeys, writeText } from './storage';
import type { Version } from './work';

const PREFIX = 'stash:';

/** A version that is outside the database. */
export interface Stashed extends Version {
  /** Call it once the version is safe elsewhere. */
  remove(): void;
}

/** Gives whether there was room. */
export function writeStash(visit: string, version: Version): boolean {
  return writeText(PREFIX + visit, JSON.stringify(version), 'site');
}

export function hasStashedSave(visit: string): boolean {
  return readStash(PREFIX + visit)?.saved !== undefined;
}

export function removeStash(visit: string): void {
  writeText(PREFIX + visit, undefined, 'site');
}

function readStash(key: string): Stashed | undefined {
  const text = readText(key, 'site');
  const found = parseJson(text);
  if (!isObject(found) || !isObject(found.work) || typeof found.work.stamp !== 'string') return undefined;
  function remove(): void {
    // Its tab may still be open, and may have stashed a later version since.
    if (readText(key, 'site') === text) writeText(key, undefined, 'site');
  }
  return { ...(found as unknown as Version), remove };
}

export function readStashes(): Stashed[] {
  return siteKeys().flatMap((key) => (key.startsWith(PREFIX) && readStash(key)) || []);
}
