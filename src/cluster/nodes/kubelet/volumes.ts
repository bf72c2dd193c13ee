import { equal } from '../../../base/json';
import { parentOf, resolvePath } from '../../../sh/files';
import type { FileSystem } from '../../../sh/types';
import { allContainers } from '../../api/pod-resources';
import { FACTS, workedThere } from '../../imported';
import { TIMING } from '../../timing';
import type { core, KubeObject } from '../../types';
import { digestOf } from '../images/reference';
import { tryFiles } from '../machine/files';
import { directoryOf, type Directory } from '../machine/generated-files';
import { installedConfig } from '../machine/kubelet-config';
import { knownMachine } from '../machine/state';
import { volumeNamed, type PodDefinition, type PodRun, type VolumeFile } from '../runtime/pod-runs';
import { dataOf, fieldValue, resourceValue } from './downward';
import type { Kubelet } from './kubelet';
import { logPod, podEvent, writeJournal } from './messages';

type Needs = Pick<Kubelet, 'api' | 'events' | 'filesOf' | 'journal' | 'runs' | 'runtime' | 'timers' | 'world'>;

class MountError extends Error {}

/** Volumes that no container mounts are left alone. */
function usedVolumes({ spec }: PodDefinition): core.Volume[] {
  const mounts = allContainers(spec).flatMap(({ volumeMounts = [] }) => volumeMounts);
  return (spec.volumes ?? []).filter(({ name }) => mounts.some((mount) => mount.name === name));
}

/** A ConfigMap, Secret or downward API volume, written as the projected volume that it is equal to. */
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

const retryDelay = ({ mountFailures }: PodRun): number =>
  Math.min(TIMING.mountRetry * 2 ** Math.min(mountFailures, 10), TIMING.mountRetryLimit);

const typeOfVolume = (volume: core.Volume): string => Object.keys(volume).find((key) => key !== 'name') ?? '';

/** Sets `volumes` on the run once all of them can be mounted, and until then retries with a growing delay. */
export function mountVolumes(kubelet: Needs, run: PodRun): PodRun {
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
      warnOfFailedMount(kubelet, run, volume, error);
      if (run.mountFailures === 1)
        writeJournal(
          kubelet,
          run,
          `cannot mount volume ${volume.name} of ${run.pod.metadata.name} on ${run.node}: ${(error as Error).message}`,
        );
      failed = true;
      return [];
    }
  });
  if (!failed) return runs.update(run, { volumes });
  const delay = retryDelay(run);
  timers.enqueue('kubelet-act', run.uid, delay);
  return runs.update(run, { mountAt: world.now + delay, mountFailures: run.mountFailures + 1 });
}

/** A volume whose source has gone keeps its files. */
export function refreshVolumes(kubelet: Needs, run: PodRun): PodRun {
  const volumes = run.volumes?.map((mounted) => {
    const volume = volumeNamed(run, mounted.name);
    try {
      return { name: mounted.name, files: setUp(kubelet, run, volume) ?? [] };
    } catch (error) {
      warnOfFailedMount(kubelet, run, volume, error);
      return mounted;
    }
  });
  return equal(volumes, run.volumes) ? run : kubelet.runs.update(run, { volumes });
}

function warnOfFailedMount(kubelet: Needs, run: PodRun, volume: core.Volume, error: unknown): void {
  if (!(error instanceof MountError)) throw error;
  const { name } = volume;
  logPod(kubelet, run, 'mount', name, typeOfVolume(volume), error.message, retryDelay(run));
  podEvent(kubelet, run, 'Warning', 'FailedMount', `MountVolume.SetUp failed for volume "${name}" : ${error.message}`);
}

function setUp(kubelet: Needs, run: PodRun, volume: core.Volume): VolumeFile[] | undefined {
  const projection = projectionOf(volume);
  if (projection)
    return (projection.sources ?? []).flatMap((source) =>
      project(kubelet, run, source, projection.defaultMode ?? 0o644),
    );
  if (workedThere(kubelet.world, FACTS.volume(volume))) return undefined;
  if (volume.hostPath) checkHostPath(kubelet.filesOf(run.node), volume.hostPath);
  else if (volume.emptyDir) kubelet.runtime.volumeSource(run, volume.name).fs.changeMode('/', 0o777);
  else throw new MountError(`a ${typeOfVolume(volume)} volume is not simulated in this lab`);
  return undefined;
}

function project(kubelet: Needs, run: PodRun, source: core.VolumeProjection, defaultMode: number): VolumeFile[] {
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

/** Makes a subPath's directory if it is missing, writable by all if it is in an emptyDir. Returns false on failure. */
export function prepareSubPath(kubelet: Pick<Kubelet, 'runtime'>, run: PodRun, name: string, subPath: string): boolean {
  const { fs, source } = kubelet.runtime.volumeSource(run, name, subPath);
  return tryFiles(() => {
    if (fs.stat(source)) return;
    fs.makeDirectory(source, { parents: true });
    if (volumeNamed(run, name).emptyDir) fs.changeMode(source, 0o777);
  });
}

/** The kubelet's configuration, and the directory that it keeps on its node for each Pod. */
export function kubeletFiles({ runs, world }: Pick<Kubelet, 'runs' | 'world'>, node: string): Directory {
  const pods = (): Directory => directoryOf(runs.on(node).map(({ uid }) => [uid, { volumes: {} }]));
  return { var: { lib: { kubelet: { 'config.yaml': () => installedConfig(knownMachine(world, node)), pods } } } };
}
