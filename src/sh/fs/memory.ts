import { LIMITS } from '../../base/limits';
import type { Table } from '../../base/table';
import { FileError } from '../errors';
import { joinPath } from '../paths';
import type { FileEntry } from '../types';
import { BARE_DIRECTORY, TreeFileSystem } from './tree';

const lengthOf = (entry: FileEntry): number =>
  entry.type === 'file' ? entry.text.length : entry.type === 'link' ? entry.target.length : 0;

/** Files as rows of a table, keyed by `prefix` and path, so that several file systems can share one table. */
export class MemoryFileSystem extends TreeFileSystem {
  constructor(
    private readonly table: Table<FileEntry>,
    private readonly now: () => number,
    private readonly prefix = '',
  ) {
    super();
  }

  protected entry(path: string): FileEntry | undefined {
    return this.table.get(this.prefix + path) ?? (path === '/' ? BARE_DIRECTORY : undefined);
  }

  protected names(directory: string): string[] {
    return this.below(directory).filter((name) => name && !name.includes('/'));
  }

  protected putFile(path: string, text: string): void {
    if (text.length > LIMITS.fileBytes) throw new FileError('EFBIG');
    this.put(path, { type: 'file', text, mode: this.entry(path)?.mode ?? 0o644, modified: this.now() });
  }

  protected putDirectory(path: string): void {
    this.put(path, { type: 'directory', mode: 0o755, modified: this.now() });
  }

  protected putLink(path: string, target: string): void {
    this.put(path, { type: 'link', target, mode: 0o777, modified: this.now() });
  }

  protected putMode(path: string, mode: number): void {
    this.put(path, { ...this.existing(path), mode });
  }

  protected drop(path: string): void {
    this.table.delete(this.prefix + path);
  }

  private put(path: string, entry: FileEntry): void {
    const mayBeFull = this.table.size >= LIMITS.files && !this.entry(path);
    if (mayBeFull && this.below('/').length >= LIMITS.files) throw new FileError('ENOSPC');
    if (this.table.wouldExceed(LIMITS.diskCharacters, lengthOf, this.prefix + path, entry))
      throw new FileError('ENOSPC');
    this.table.set(this.prefix + path, entry);
  }

  private below(directory: string): string[] {
    const start = this.prefix + joinPath(directory, '');
    return this.table
      .keys()
      .filter((key) => key.startsWith(start))
      .map((key) => key.slice(start.length));
  }
}
