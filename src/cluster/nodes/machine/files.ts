import type { Table } from '../../../base/table';
import { FileError } from '../../../sh/files';
import type { FileEntry } from '../../../sh/types';

/** Returns false if the file system refuses the change. */
export function tryFiles(change: () => void): boolean {
  try {
    change();
    return true;
  } catch (error) {
    if (error instanceof FileError) return false;
    throw error;
  }
}

/** Several file systems share one table, each under its own prefix. This deletes one of them. */
export function deleteFiles(table: Table<FileEntry>, prefix: string): void {
  for (const key of table.keys()) if (key.startsWith(prefix)) table.delete(key);
}
