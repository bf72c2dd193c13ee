// Compiling the bundle takes a third of a short run, so V8's compiled code is kept on disk between runs.
// `module.enableCompileCache` does the same, but only from Node 22.

import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { readCache, writeCache } from './cache-file';

export interface CachedScript {
  /** The value of the script's last expression. */
  value: unknown;
  wasCached: boolean;
  /** Keeps the code of every function that has run so far. */
  saveCache(): void;
}

/**
 * Runs a script, with the code in `cachePath` if V8 accepts it. V8 rejects the code of another version of Node, but
 * checks only the length of the source, so `cachePath` must change whenever the script does.
 */
export function runCached(path: string, cachePath: string): CachedScript {
  const cachedData = readCache(cachePath);
  const script = new Script(readFileSync(path, 'utf8'), { filename: path, cachedData });
  return {
    value: script.runInThisContext(),
    wasCached: cachedData !== undefined && !script.cachedDataRejected,
    saveCache: () => writeCache(cachePath, script.createCachedData()),
  };
}
