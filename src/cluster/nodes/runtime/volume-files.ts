import { MemoryFileSystem, resolvePath } from '../../../sh/files';
import { fileEntrySchema } from '../../../sh/fs/file-entry';
import type { Mount as FileSystemMount } from '../../../sh/fs/mounted';
import { defineTable } from '../../table-definition';
import { timestamp } from '../../types';
import type { World } from '../../world';
import { NODE_MOUNT_POINTS } from '../machine/distributions';
import { deleteFiles } from '../machine/files';
import { directoryOf, GeneratedFileSystem, Link, WithMode, type Directory } from '../machine/generated-files';
import type { Machines } from '../machine/machines';
import type { VolumeSource } from './interface';
import { volumeNamed, type Mount, type PodRun, type PodRuns, type VolumeFile } from './pod-runs';

export interface VolumeNeeds {
  readonly world: World;
  readonly runs: PodRuns;
  readonly machines: Machines;
}

const EMPTY_DIRS = defineTable({ name: 'empty-dirs', row: fileEntrySchema });

/** Where a volume's files are. A projected volume shows `pinned`, if given, in place of its current files. */
export function volumeSource(
  { machines, runs, world }: VolumeNeeds,
  run: PodRun,
  name: string,
  subPath: string,
  pinned?: VolumeFile[],
): VolumeSource {
  const volume = volumeNamed(run, name);
  const source = resolvePath(resolvePath('/', volume.hostPath?.path ?? '/'), `./${subPath}`);
  if (volume.hostPath) return { fs: machines.get(run.node).fs, source };
  if (volume.emptyDir)
    return { fs: new MemoryFileSystem(world.table(EMPTY_DIRS), () => world.now, `${run.uid} ${name}`), source };
  const files = (): VolumeFile[] => pinned ?? runs.latest(run).volumes?.find((each) => each.name === name)?.files ?? [];
  // A subPath is bound to the file itself, and not to the link.
  const root = (): Directory => (subPath ? contentOf(files()) : projectedDirectory(run, files()));
  return { fs: new GeneratedFileSystem(root, run.admittedAt), source };
}

function contentOf(files: VolumeFile[]): Directory {
  return directoryOf(files.map(({ path, text, mode }) => [path, new WithMode(mode, text)]));
}

/** Each name is a link through `..data`, which is how the kubelet can swap all the files at once. */
function projectedDirectory({ admittedAt }: PodRun, files: VolumeFile[]): Directory {
  const version = `..${timestamp(admittedAt).slice(0, 19).replace(/\D/g, '_')}.${admittedAt % 1e9}`;
  const content = contentOf(files);
  const links = Object.keys(content).map((name) => [name, new Link(`..data/${name}`)] as const);
  return directoryOf([[version, content], ['..data', new Link(version)], ...links]);
}

/**
 * A container's volumes as mounts. A hostPath brings along the node's mounts below it, and those stay writable unless
 * it is recursively read-only.
 */
export function volumeMounts(needs: VolumeNeeds, run: PodRun, mounts: readonly Mount[]): FileSystemMount[] {
  return mounts.flatMap(({ path, volume, subPath, pinned, readOnly, recursiveReadOnly }) => {
    const { fs, source } = volumeSource(needs, run, volume, subPath, pinned);
    const below = volumeNamed(run, volume).hostPath && source === '/' ? NODE_MOUNT_POINTS : [];
    const inherited = below
      .map((point) => ({ path: resolvePath(path, `.${point}`), fs, source: point, readOnly: recursiveReadOnly }))
      .filter((each) => !mounts.some((other) => other.path === each.path));
    return [{ path, fs, source, readOnly }, ...inherited];
  });
}

export function removeEmptyDirs(world: World, { uid, pod }: PodRun): void {
  if (pod.spec.volumes?.some((volume) => volume.emptyDir)) deleteFiles(world.table(EMPTY_DIRS), `${uid} `);
}
