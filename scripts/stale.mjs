import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './setup.mjs';

const stat = (path) => statSync(path, { throwIfNoEntry: false });

function changedSince(time, path) {
  const stats = stat(path);
  if (!stats) return false;
  if (stats.mtimeMs >= time) return true;
  return stats.isDirectory() && readdirSync(path).some((name) => changedSince(time, `${path}/${name}`));
}

/** Whether a built file is missing, or older than anything in these files and folders. */
export function isStale(built, sources) {
  const builtAt = stat(join(root, built))?.mtimeMs ?? 0;
  return sources.some((source) => changedSince(builtAt, join(root, source)));
}
