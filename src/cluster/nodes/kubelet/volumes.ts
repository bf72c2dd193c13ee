import { equal } from '../../../base/json';
import { MemoryFileSystem, parentOf, resolvePath } from '../../../sh/files';
import { fileEntrySchema } from '../../../sh/fs/file-entry';
import type { FileSystem } from '../../../sh/types';
import { allContainers } from '../../api/pod-resources';
import { defineTable } from '../../table-definition';
import { directoryOf, GeneratedFileSystem, Link, WithMode, type Directory } from '../machine/generated-files';
import { erase, nodeMachine, tryFiles } from '../machine/machines';
import { timestamp, type core, type KubeObject } from '../../types';
import { podEvent, tell, type Kubelet } from './context';
import { dataOf, fieldValue, resourceValue } from './downward';
import { digestOf } from '../images/reference';
import type { PodDefinition, PodRun, VolumeFile } from '../runtime/pod-runs';

const EMPTY_DIRS = defineTable({ name: 'empty-dirs', row: fileEntrySchema });

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 122_000;

class MountError extends Error {}

/** Volumes that no container mounts are left alone. */
function usedVolumes({ spec }: PodDefinition): core.Volume[] {
  const mounts = allContainers(spec).flatMap(({ volumeMounts = [] }) => volumeMounts);
  return (spec.volumes ?? []).filter(({ name }) => mounts.some((mount) => mount.name === name));
}

/** Every kind of volume whose files come from the API, in the one form that covers them all. */
function projectionOf({
  configMap,
  secret,
  downwardAPI,
  projected,
}: core.Volume): core.ProjectedVolumeSource | undefined {
  if (configMap) return { defaultMode: configMap.defaultMode, sources: [{ configMap }] };
  if (secret) return { defaultMode: secret.defaultMode, sources: [{ secret: { ...secret, name: secret.secretName } }] };
  return downwardAPI ? { defaultMode: downwardAPI.defaultMode, sources: [{ downwardAPI }] } : projected;
}

/** Whether one of the Pod's volumes shows this ConfigMap or Secret. */
export function projects(pod: PodDefinition, { kind, metadata }: KubeObject): boolean {
  if (pod.metadata.namespace !== metadata.namespace) return false;
  const sources = usedVolumes(pod).flatMap((volume) => projectionOf(volume)?.sources ?? []);
  return sources.some(({ configMap, secret }) => (kind === 'Secret' ? secret : configMap)?.name === metadata.name);
}

/** Sets `volumes` on the run once all of them can be mounted, and until then keeps trying, ever less often. */
export function mountVolumes(kubelet: Kubelet, run: PodRun): PodRun {
  const { runs, timers, world } = kubelet;
  if (world.now < run.mountAt) {
    timers.enqueue('kubelet-act', run.uid, run.mountAt - world.now);
    return run;
  }
  let failed = false;
  const volumes = usedVolumes(run.pod).flatMap((volume) => {
    try {
      const files = setUp(kubelet, run, volume);
      return files ? [{ name: volume.name, files }] : [];
    } catch (error) {
      complain(kubelet, run, volume, error);
      if (run.mountFailures === 1)
        tell(
          kubelet,
          run,
          `cannot mount volume ${volume.name} of ${run.pod.metadata.name} on ${run.node}: ${(error as Error).message}`,
        );
      failed = true;
      return [];
    }
  });
  if (!failed) return runs.update(run, { volumes });
  const delay = Math.min(FIRST_RETRY_MS * 2 ** Math.min(run.mountFailures, 10), LONGEST_RETRY_MS);
  timers.enqueue('kubelet-act', run.uid, delay);
  return runs.update(run, { mountAt: world.now + delay, mountFailures: run.mountFailures + 1 });
}

/** A volume whose source has gone keeps its files. */
export function refreshVolumes(kubelet: Kubelet, run: PodRun): PodRun {
  const volumes = run.volumes?.map((mounted) => {
    const volume = volumeNamed(run, mounted.name);
    try {
      return { name: mounted.name, files: setUp(kubelet, run, volume) ?? [] };
    } catch (error) {
      complain(kubelet, run, volume, error);
      return mounted;
    }
  });
  return equal(volumes, run.volumes) ? run : kubelet.runs.update(run, { volumes });
}

function complain(kubelet: Kubelet, run: PodRun, { name }: core.Volume, error: unknown): void {
  if (!(error instanceof MountError)) throw error;
  podEvent(kubelet, run, 'Warning', 'FailedMount', `MountVolume.SetUp failed for volume "${name}" : ${error.message}`);
}

function setUp(kubelet: Kubelet, run: PodRun, volume: core.Volume): VolumeFile[] | undefined {
  const projection = projectionOf(volume);
  if (projection)
    return (projection.sources ?? []).flatMap((source) =>
      project(kubelet, run, source, projection.defaultMode ?? 0o644),
    );
  if (volume.hostPath) checkHostPath(nodeMachine(kubelet, run.node).fs, volume.hostPath);
  else if (volume.emptyDir) emptyDir(kubelet, run, volume.name).changeMode('/', 0o777);
  else
    throw new MountError(`a ${Object.keys(volume).find((key) => key !== 'name')} volume is not simulated in this lab`);
  return undefined;
}

function project(kubelet: Kubelet, run: PodRun, source: core.VolumeProjection, defaultMode: number): VolumeFile[] {
  const { configMap, secret, downwardAPI, serviceAccountToken } = source;
  if (serviceAccountToken) {
    const text = `eyJhbGciOiJSUzI1NiJ9.${digestOf(run.uid, 32)}.simulated`;
    return [{ path: serviceAccountToken.path, text, mode: defaultMode }];
  }
  if (downwardAPI)
    return (downwardAPI.items ?? []).map(({ path, mode = defaultMode, fieldRef, resourceFieldRef }) => ({
      path,
      mode,
      text: resourceFieldRef
        ? resourceValue(kubelet, run, resourceFieldRef)
        : fieldValue(kubelet, run, fieldRef?.fieldPath ?? ''),
    }));
  const ref = configMap ?? secret;
  if (!ref) return [];
  const data = dataOf(kubelet, run, secret ? 'Secret' : 'ConfigMap', ref.name);
  if (!data && !ref.optional) throw new MountError(`${secret ? 'secret' : 'configmap'} "${ref.name}" not found`);
  const items: core.KeyToPath[] = ref.items ?? [...(data?.keys() ?? [])].map((key) => ({ key, path: key }));
  return items.flatMap(({ key, path, mode = defaultMode }) => {
    const text = data?.get(key);
    if (text !== undefined) return [{ path, text, mode }];
    if (ref.optional) return [];
    throw new MountError(
      secret ? `references non-existent secret key: ${key}` : `configmap references non-existent config key: ${key}`,
    );
  });
}

const HOST_PATH_TYPES: Record<string, string> = {
  Directory: 'directory',
  File: 'file',
  Socket: 'socket file',
  CharDevice: 'character device',
  BlockDevice: 'block device',
};

function checkHostPath(fs: FileSystem, { path: given, type = '' }: core.HostPathVolumeSource): void {
  const path = resolvePath('/', given);
  // With no type nothing is checked, and the runtime makes a directory of what is missing.
  if (!fs.stat(path) && (type === '' || type === 'DirectoryOrCreate'))
    tryFiles(() => fs.makeDirectory(path, { parents: true }));
  if (!fs.stat(path) && type === 'FileOrCreate' && !tryFiles(() => fs.write(path, '')))
    throw new MountError(`open ${given}: no such file or directory`);
  const wanted = HOST_PATH_TYPES[type.replace('OrCreate', '')];
  if (wanted && wanted !== typeOf(fs, path))
    throw new MountError(`hostPath type check failed: ${given} is not a ${wanted}`);
}

/** The lab's files have no special types, so sockets and devices are known by their names. */
function typeOf(fs: FileSystem, path: string): string | undefined {
  const type = fs.stat(path)?.type;
  if (type !== 'file') return type;
  return path.endsWith('.sock') ? 'socket file' : parentOf(path) === '/dev' ? 'character device' : type;
}

function emptyDir({ world }: Kubelet, { uid }: PodRun, name: string): FileSystem {
  return new MemoryFileSystem(world.table(EMPTY_DIRS), () => world.now, `${uid} ${name}`);
}

export function removeEmptyDirs(kubelet: Kubelet, { uid, pod }: PodRun): void {
  if (pod.spec.volumes?.some((volume) => volume.emptyDir)) erase(kubelet, EMPTY_DIRS, `${uid} `);
}

const volumeNamed = ({ pod }: PodRun, name: string): core.Volume =>
  pod.spec.volumes?.find((volume) => volume.name === name) ?? { name };

/** Where a volume's files are. `pinned` stands in for the present content of a projected one. */
export function volumeSource(
  kubelet: Kubelet,
  run: PodRun,
  name: string,
  subPath: string,
  pinned?: VolumeFile[],
): { fs: FileSystem; source: string } {
  const volume = volumeNamed(run, name);
  const source = resolvePath(resolvePath('/', volume.hostPath?.path ?? '/'), `./${subPath}`);
  if (volume.hostPath) return { fs: nodeMachine(kubelet, run.node).fs, source };
  if (volume.emptyDir) return { fs: emptyDir(kubelet, run, name), source };
  const files = (): VolumeFile[] =>
    pinned ?? kubelet.runs.latest(run).volumes?.find((each) => each.name === name)?.files ?? [];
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

/** Makes a subPath's directory if it is missing, as open to writing as its volume. Gives whether it could. */
export function prepareSubPath(kubelet: Kubelet, run: PodRun, name: string, subPath: string): boolean {
  const { fs, source } = volumeSource(kubelet, run, name, subPath);
  return tryFiles(() => {
    if (fs.stat(source)) return;
    fs.makeDirectory(source, { parents: true });
    if (volumeNamed(run, name).emptyDir) fs.changeMode(source, 0o777);
  });
}
