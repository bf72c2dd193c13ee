import { own, put } from '../../../base/json';
import { FileError } from '../../../sh/files';
import { TreeFileSystem } from '../../../sh/fs/tree';
import type { FileEntry } from '../../../sh/types';

/** A file's text, a directory, or a function that gives either when it is looked at. */
export type GeneratedEntry = string | Directory | Link | WithMode | (() => GeneratedEntry);
export interface Directory {
  [name: string]: GeneratedEntry;
}

export class Link {
  constructor(readonly target: string) {}
}

export class WithMode {
  constructor(
    readonly mode: number,
    readonly item: GeneratedEntry,
  ) {}
}

export const SHARED_DIRECTORY = new WithMode(0o1777, {});

type Resolved = { item: string | Directory | Link; mode?: number };

function resolve(item: GeneratedEntry, mode?: number): Resolved {
  if (typeof item === 'function') return resolve(item(), mode);
  return item instanceof WithMode ? resolve(item.item, item.mode) : { item, mode };
}

/** Builds nested directories from paths such as `etc/os-release`. */
export function directoryOf(entries: Iterable<readonly [path: string, item: GeneratedEntry]>): Directory {
  const root: Directory = {};
  for (const [path, item] of entries) {
    const names = path.split('/').filter(Boolean);
    let directory = root;
    for (const name of names.slice(0, -1)) {
      const existing = own(directory, name);
      if (!existing || Object.getPrototypeOf(existing) !== Object.prototype) put<GeneratedEntry>(directory, name, {});
      directory = own(directory, name) as Directory;
    }
    if (names.length > 0) put(directory, names.at(-1) as string, item);
  }
  return root;
}

/** Read-only files that take no room in the world: images, /proc, and whatever reflects other state. */
export class GeneratedFileSystem extends TreeFileSystem {
  constructor(
    private readonly root: GeneratedEntry,
    private readonly modified: number,
  ) {
    super();
  }

  override stat(path: string, options?: { follow: false }): FileEntry | undefined {
    // One walk answers for any path without a link in it.
    const found = this.find(path);
    return found?.item instanceof Link ? super.stat(path, options) : found && this.describe(found);
  }

  protected entry(path: string): FileEntry | undefined {
    const found = this.find(path);
    return found && this.describe(found);
  }

  protected names(directory: string): string[] {
    return Object.keys(this.find(directory)?.item ?? {});
  }

  protected putFile = refuse;
  protected putDirectory = refuse;
  protected putLink = refuse;
  protected putMode = refuse;
  protected drop = refuse;

  /** Stops early at a link. */
  private find(path: string): Resolved | undefined {
    let found = resolve(this.root);
    for (const name of path.split('/')) {
      if (!name) continue;
      if (found.item instanceof Link) break;
      const next = typeof found.item === 'string' ? undefined : own(found.item, name);
      if (next === undefined) return undefined;
      found = resolve(next);
    }
    return found;
  }

  private describe({ item, mode }: Resolved): FileEntry {
    const { modified } = this;
    if (item instanceof Link) return { type: 'link', target: item.target, mode: 0o777, modified };
    if (typeof item === 'string') return { type: 'file', text: item, mode: mode ?? 0o644, modified };
    return { type: 'directory', mode: mode ?? 0o755, modified };
  }
}

function refuse(): never {
  throw new FileError('EROFS');
}
