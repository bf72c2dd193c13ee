import { LIMITS } from '../../base/limits';
import { FileError } from '../errors';
import { joinPath, parentOf, resolvePath } from '../paths';
import type { FileEntry, FileSystem } from '../types';

const MAX_LINKS = 40;
const MAX_PATH = 4096;

export const BARE_DIRECTORY: FileEntry = { type: 'directory', mode: 0o755, modified: 0 };

/** The rules that all file systems share: links, parents and types. Subclasses see only paths without links. */
export abstract class TreeFileSystem implements FileSystem {
  protected abstract entry(path: string): FileEntry | undefined;
  protected abstract names(directory: string): string[];
  protected abstract putFile(path: string, text: string): void;
  protected abstract putDirectory(path: string): void;
  protected abstract putLink(path: string, target: string): void;
  protected abstract putMode(path: string, mode: number): void;
  protected abstract drop(path: string): void;

  stat(path: string, options?: { follow: false }): FileEntry | undefined {
    try {
      return this.entry(this.locate(path, !options));
    } catch (error) {
      if (error instanceof FileError) return undefined;
      throw error;
    }
  }

  read(path: string): string {
    const entry = this.existing(this.locate(path));
    if (entry.type !== 'file') throw new FileError('EISDIR');
    return entry.text;
  }

  write(path: string, text: string, options?: { append?: boolean }): void {
    const real = this.locate(path);
    const entry = this.entry(real);
    if (entry?.type === 'directory') throw new FileError('EISDIR');
    this.putFile(real, options?.append && entry?.type === 'file' ? entry.text + text : text);
  }

  list(path: string): string[] {
    const real = this.locate(path);
    if (this.existing(real).type !== 'directory') throw new FileError('ENOTDIR');
    return this.names(real).sort();
  }

  makeDirectory(path: string, options?: { parents?: boolean }): void {
    if (options?.parents) {
      if (this.stat(path)?.type === 'directory') return;
      if (path.length > MAX_PATH || path.split('/').length - 1 > LIMITS.pathDepth) throw new FileError('ENAMETOOLONG');
      if (!this.stat(parentOf(path))) this.makeDirectory(parentOf(path), options);
    }
    this.putDirectory(this.vacant(path));
  }

  link(path: string, target: string): void {
    this.putLink(this.vacant(path), target);
  }

  changeMode(path: string, mode: number): void {
    const real = this.locate(path);
    this.existing(real);
    this.putMode(real, mode);
  }

  remove(path: string, options?: { recursive?: boolean }): void {
    const real = this.locate(path, false);
    if (this.existing(real).type === 'directory') {
      const names = this.names(real);
      if (names.length > 0 && !options?.recursive) throw new FileError('ENOTEMPTY');
      for (const name of names) this.remove(joinPath(real, name), options);
    }
    this.drop(real);
  }

  /** The path with its links followed. Everything but its last name must exist. */
  protected locate(path: string, followLast = true, links = 0): string {
    if (links > MAX_LINKS) throw new FileError('ELOOP');
    if (path.length > MAX_PATH) throw new FileError('ENAMETOOLONG');
    for (let end = 0, depth = 1; end < path.length; depth++) {
      if (depth > LIMITS.pathDepth) throw new FileError('ENAMETOOLONG');
      end = path.indexOf('/', end + 1);
      if (end < 0) end = path.length;
      const [step, isLast] = [path.slice(0, end), end === path.length];
      const entry = this.entry(step);
      if (entry?.type === 'link' && (followLast || !isLast))
        return this.locate(resolvePath(parentOf(step), entry.target + path.slice(end)), followLast, links + 1);
      if (!isLast && entry?.type !== 'directory') throw new FileError(entry ? 'ENOTDIR' : 'ENOENT');
    }
    return path;
  }

  protected existing(real: string): FileEntry {
    const entry = this.entry(real);
    if (!entry) throw new FileError('ENOENT');
    return entry;
  }

  private vacant(path: string): string {
    const real = this.locate(path, false);
    if (this.entry(real)) throw new FileError('EEXIST');
    return real;
  }
}
