import { FileError, resolvePath } from '../sh/files';
import type { FileSystem } from '../sh/types';
import { KubectlError } from './errors';

/** Reads a file, or fails with Go's words after `errorPrefix`. */
export function readFile(fs: FileSystem, cwd: string, path: string, errorPrefix = ''): string {
  const absolute = resolvePath(cwd, path);
  try {
    return fs.read(absolute);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const call = fs.stat(absolute)?.type === 'directory' ? 'read' : 'open';
    throw new KubectlError(`${errorPrefix}${call} ${path}: ${error.message.toLowerCase()}`);
  }
}
