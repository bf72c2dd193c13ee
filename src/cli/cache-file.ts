import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';

export function readCache(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

/** Writes the file whole, so that another run never reads half of it. In a read-only folder it does nothing. */
export function writeCache(path: string, data: Buffer): void {
  const partial = `${path}.${process.pid}`;
  try {
    writeFileSync(partial, data);
    renameSync(partial, path);
  } catch {
    if (readCache(partial)) rmSync(partial);
  }
}
