import { LIMITS } from '../../base/limits';
import { LimitError } from '../../sh/errors';
import { isWithin, resolvePath } from '../../sh/paths';
import type { FileSystem } from '../../sh/types';
import { NotSimulatedError } from '../errors';
import { BuildError } from './errors';

const REMOTE = /^(\w+:\/\/|git@|git::|github\.com[/:])/;

/** What all the loaders of one build share. */
interface Disk {
  fs: FileSystem;
  /** Whether a file must lie below the kustomization that names it. */
  rootOnly: boolean;
  reads: number;
  characters: number;
}

function refuseRemote(path: string): void {
  if (REMOTE.test(path)) throw new NotSimulatedError(`reading a kustomization's resources from a URL (${path})`);
}

const missing = (given: string, path: string): string =>
  `evalsymlink failure on '${given}' : lstat ${path}: no such file or directory`;

function checkDirectory(fs: FileSystem, given: string, path: string): void {
  const type = fs.stat(path)?.type;
  if (!type) throw new BuildError(`must build at directory: not a valid directory: ${missing(given, path)}`);
  if (type !== 'directory') throw new BuildError(`must build at directory: '${given}': file is not directory`);
}

/** Reads the files of one kustomization. */
export class Loader {
  private constructor(
    private readonly disk: Disk,
    readonly root: string,
    private readonly visited: readonly string[],
  ) {}

  static at(fs: FileSystem, cwd: string, directory: string, rootOnly: boolean): Loader {
    refuseRemote(directory);
    const root = resolvePath(cwd, directory);
    checkDirectory(fs, directory, root);
    return new Loader({ fs, rootOnly, reads: 0, characters: 0 }, root, [root]);
  }

  enter(directory: string): Loader {
    if (directory === '') throw new BuildError('new root cannot be empty');
    refuseRemote(directory);
    if (directory.startsWith('/')) throw new BuildError(`new root '${directory}' cannot be absolute`);
    const root = resolvePath(this.root, directory);
    checkDirectory(this.disk.fs, root, root);
    const inside = this.visited.find((each) => isWithin(each, root));
    if (inside) throw new BuildError(`cycle detected: candidate root '${root}' contains visited root '${inside}'`);
    if (this.visited.length >= LIMITS.pathDepth) throw new LimitError(`${LIMITS.pathDepth} nested kustomizations`);
    return new Loader(this.disk, root, [root, ...this.visited]);
  }

  has(name: string): boolean {
    return this.disk.fs.stat(resolvePath(this.root, name))?.type === 'file';
  }

  read(name: string): string {
    refuseRemote(name);
    const { disk, root } = this;
    const path = resolvePath(root, name);
    const entry = disk.fs.stat(path);
    if (!entry) throw new BuildError(disk.rootOnly ? missing(path, path) : `open ${path}: no such file or directory`);
    if (entry.type !== 'file')
      throw new BuildError(disk.rootOnly ? `'${path}' must resolve to a file` : `read ${path}: is a directory`);
    if (disk.rootOnly && !isWithin(path, root))
      throw new BuildError(`security; file '${path}' is not in or below '${root}'`);
    // Overlays that each name a base twice double the work at every level.
    if (++disk.reads > LIMITS.files || (disk.characters += entry.text.length) > LIMITS.outputCharacters)
      throw new LimitError(`${LIMITS.files} files or ${LIMITS.outputCharacters} characters in one kustomization`);
    return entry.text;
  }
}
