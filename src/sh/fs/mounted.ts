import { FileError } from '../errors';
import { isWithin, joinPath, parentOf, resolvePath } from '../paths';
import type { FileEntry, FileSystem } from '../types';
import { BARE_DIRECTORY, TreeFileSystem } from './tree';

export interface Mount {
  /** Where it appears. */
  path: string;
  fs: FileSystem;
  /** The directory or file of `fs` that appears there; its root if left out. */
  source?: string;
  readOnly?: boolean;
}

export interface Layout {
  /** Takes whatever is written outside the mounts. */
  root: FileSystem;
  /** Read-only layers that show through the root, topmost first. */
  lower?: readonly FileSystem[];
  mounts?: readonly Mount[];
  /** Applies to the root, not to the mounts. */
  readOnly?: boolean;
  /** Files have no owners: a user other than root may write only at home and below world-writable directories. */
  user?: { uid: number; home?: string };
}

/** The target of a link in the root that hides a deleted file of a lower layer. No real path holds a NUL. */
const WHITEOUT = '\0';
const NO_FOLLOW = { follow: false } as const;

const isWhiteout = (entry?: FileEntry): boolean => entry?.type === 'link' && entry.target === WHITEOUT;
const sourceOf = (mount: Mount, path: string): string =>
  resolvePath(mount.source ?? '/', `./${path.slice(mount.path.length)}`);

/** An overlay with mounts on top, as a container sees its image and volumes. */
export class MountedFileSystem extends TreeFileSystem {
  /** Deepest first. */
  readonly mounts: readonly Mount[];
  private readonly lower: readonly FileSystem[];

  constructor(private readonly layout: Layout) {
    super();
    this.lower = layout.lower ?? [];
    this.mounts = (layout.mounts ?? [])
      .map((mount) => ({ ...mount, path: resolvePath('/', mount.path) }))
      .sort((a, b) => b.path.length - a.path.length);
  }

  override read(path: string): string {
    const real = this.locate(path);
    if (!(this.existing(real).mode & 0o044) && !this.isUsers(real)) throw new FileError('EACCES');
    return super.read(real);
  }

  protected entry(path: string): FileEntry | undefined {
    const mount = this.mountOf(path);
    const entry = mount
      ? mount.fs.stat(sourceOf(mount, path), path === mount.path ? undefined : NO_FOLLOW)
      : (this.layout.root.stat(path, NO_FOLLOW) ?? this.lowerEntry(path));
    if (entry && !isWhiteout(entry)) return entry;
    return this.mounts.some((other) => isWithin(other.path, path)) ? BARE_DIRECTORY : undefined;
  }

  protected names(directory: string): string[] {
    const mount = this.mountOf(directory);
    const path = mount ? sourceOf(mount, directory) : directory;
    const stored = (mount ? [mount.fs] : [this.layout.root, ...this.lower]).flatMap((fs) =>
      fs.stat(path)?.type === 'directory' ? fs.list(path) : [],
    );
    const start = joinPath(directory, '');
    const mounted = this.mounts.flatMap((other) =>
      other.path.startsWith(start) ? other.path.slice(start.length).split('/', 1) : [],
    );
    return [...new Set([...stored, ...mounted])].filter((name) => name && this.entry(start + name));
  }

  protected putFile(path: string, text: string): void {
    this.change(path, (fs, at) => fs.write(at, text));
  }

  protected putDirectory(path: string): void {
    this.change(path, (fs, at) => fs.makeDirectory(at));
    if (this.mountOf(path)) return;
    // A directory made in place of a deleted one must not show its old files again.
    for (const name of this.names(path)) if (!this.mountOf(joinPath(path, name))) this.drop(joinPath(path, name));
  }

  protected putLink(path: string, target: string): void {
    this.change(path, (fs, at) => fs.link(at, target));
  }

  protected putMode(path: string, mode: number): void {
    this.change(path, (fs, at) => fs.changeMode(at, mode));
  }

  protected drop(path: string): void {
    if (path === '/' || this.mountOf(path)?.path === path) throw new FileError('EBUSY');
    this.change(path, (fs, at) => fs.remove(at, { recursive: true }));
    if (!this.mountOf(path) && this.lowerEntry(path)) this.layout.root.link(path, WHITEOUT);
  }

  private change(path: string, action: (fs: FileSystem, path: string) => void): void {
    const mount = this.mountOf(path);
    if ((mount ?? this.layout).readOnly) throw new FileError('EROFS');
    if (!this.isUsers(path)) throw new FileError('EACCES');
    if (mount) return action(mount.fs, sourceOf(mount, path));
    this.copyUp(path);
    action(this.layout.root, path);
  }

  /** Gives the root its own copy of whatever shows at `path`, and of the directories above it. */
  private copyUp(path: string): void {
    const { root } = this.layout;
    const stored = root.stat(path, NO_FOLLOW);
    if (isWhiteout(stored)) return root.remove(path);
    if (stored) return;
    this.copyUp(parentOf(path));
    const entry = this.entry(path);
    if (!entry) return;
    if (entry.type === 'link') return root.link(path, entry.target);
    if (entry.type === 'file') root.write(path, entry.text);
    else root.makeDirectory(path);
    root.changeMode(path, entry.mode);
  }

  private isUsers(path: string): boolean {
    const { user } = this.layout;
    if (!user?.uid || path === user.home) return true;
    const entry = this.entry(path);
    if (entry && entry.type !== 'link' && entry.mode & 0o002) return true;
    return path !== '/' && this.isUsers(parentOf(path));
  }

  private mountOf(path: string): Mount | undefined {
    return this.mounts.find((mount) => isWithin(path, mount.path));
  }

  private lowerEntry(path: string): FileEntry | undefined {
    for (const layer of this.lower) {
      const entry = layer.stat(path, NO_FOLLOW);
      if (entry) return entry;
    }
    return undefined;
  }
}
