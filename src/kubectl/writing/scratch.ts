import { FileError } from '../../sh/files';
import type { Process } from '../../sh/types';
import { KubectlError } from '../errors';

/**
 * An unused path in the temporary folder. Its number comes from the clock, so that the cluster's random sequence is not
 * disturbed.
 */
export function scratchPath(proc: Process, prefix: string, suffix = ''): string {
  for (let number = Math.imul(proc.now(), 0x9e3779b1) >>> 0; ; number++) {
    const path = `/tmp/${prefix}-${number}${suffix}`;
    if (!proc.fs.stat(path)) return path;
  }
}

export function writeScratch({ fs }: Process, path: string, text: string): void {
  try {
    fs.makeDirectory(path.slice(0, path.lastIndexOf('/')), { parents: true });
    fs.write(path, text);
  } catch (error) {
    throw error instanceof FileError ? new KubectlError(`open ${path}: ${error.message.toLowerCase()}`) : error;
  }
}

export function removeScratch({ fs }: Process, path: string): void {
  if (fs.stat(path)) fs.remove(path, { recursive: true });
}
