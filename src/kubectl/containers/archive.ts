// What tar does for `kubectl cp`. The lab's files are text, so an archive is a list of entries and not bytes.

import { FileError, resolvePath } from '../../sh/files';
import { joinPath, parentOf } from '../../sh/paths';
import { isBusybox } from '../../sh/tools/tool';
import type { FileEntry, FileSystem, Process } from '../../sh/types';

/** Each path is below the file or directory that was packed, which itself has the empty one. */
export type Archive = [path: string, entry: FileEntry][];

/** Throws `FileError`. */
export function pack(fs: FileSystem, root: string, path = ''): Archive {
  const absolute = resolvePath(root, path);
  const entry = fs.stat(absolute, { follow: false });
  if (!entry) throw new FileError('ENOENT');
  if (entry.type === 'file') return [[path, { ...entry, text: fs.read(absolute) }]];
  const names = entry.type === 'directory' ? fs.list(absolute) : [];
  return [[path, entry], ...names.flatMap((name) => pack(fs, root, path ? joinPath(path, name) : name))];
}

/** `tar -xmf - -C DIRECTORY` in a container, for an archive of `name`. Gives tar's exit code. */
export function unpack(proc: Process, archive: Archive, directory: string, name: string, keepsModes: boolean): number {
  const { fs } = proc;
  const fail = (busybox: string, gnu: string, error: FileError, last: string): number => {
    const lines = isBusybox(proc) ? [`${busybox}: ${error.message}`] : [`${gnu}: ${error.message}`, last];
    proc.stderr.write(lines.map((line) => `tar: ${line}\n`).join(''));
    return isBusybox(proc) ? 1 : 2;
  };
  const base = resolvePath(proc.cwd, directory);
  const type = fs.stat(base)?.type;
  if (type !== 'directory') {
    const error = new FileError(type ? 'ENOTDIR' : 'ENOENT');
    const last = 'Error is not recoverable: exiting now';
    return fail(`can't change directory to '${directory}'`, `${directory}: Cannot open`, error, last);
  }
  for (const [path, entry] of archive) {
    const member = path ? `${name}/${path}` : name;
    const target = resolvePath(base, member);
    let step = 'open';
    try {
      fs.makeDirectory(entry.type === 'directory' ? target : parentOf(target), { parents: true });
      if (entry.type === 'directory') continue;
      step = 'remove old file';
      if (fs.stat(target, { follow: false })) fs.remove(target);
      step = 'open';
      if (entry.type === 'link') fs.link(target, entry.target);
      else {
        fs.write(target, entry.text);
        fs.changeMode(target, keepsModes ? entry.mode : entry.mode & ~0o022);
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      // BusyBox removes the old file first, which a read-only mount refuses even if there is none.
      const busybox =
        step === 'open' && error.code !== 'EROFS' ? `can't open '${member}'` : `can't remove old file ${member}`;
      return fail(busybox, `${member}: Cannot open`, error, 'Exiting with failure status due to previous errors');
    }
  }
  return 0;
}
