import { FileError, notSimulated } from './errors';
import { resolvePath } from './paths';
import { DISCARD, Reader, type Writer } from './streams';
import type { FileSystem } from './types';

/** Opens a file, or `/dev/null`, for reading. */
export function openInput(fs: FileSystem, cwd: string, path: string): Reader {
  if (path === '/dev/null') return Reader.of('');
  if (/^\/dev\/(zero|u?random|tcp\/.*)$/.test(path)) throw notSimulated(path);
  if (!path) throw new FileError('ENOENT');
  return Reader.of(fs.read(resolvePath(cwd, path)));
}

/** Creates a file, empties it unless told to append, and gives the stream that writes to it. */
export function openOutput(fs: FileSystem, cwd: string, path: string, append: boolean): Writer {
  if (path === '/dev/null') return DISCARD;
  if (path.startsWith('/dev/tcp/')) throw notSimulated(path);
  if (!path) throw new FileError('ENOENT');
  const absolute = resolvePath(cwd, path);
  fs.write(absolute, '', { append });
  return { isTerminal: false, write: (text) => fs.write(absolute, text, { append: true }) };
}
