import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './setup.mjs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function withContents(path) {
  if (!existsSync(path) || !statSync(path).isDirectory()) return [path];
  return [path, ...readdirSync(path, { recursive: true }).map((name) => join(path, name))];
}

/** Whether a built file is missing, or older than anything in these files and folders. */
export function isStale(built, sources) {
  const builtAt = modified(join(root, built));
  return sources.flatMap((source) => withContents(join(root, source))).some((path) => modified(path) >= builtAt);
}
