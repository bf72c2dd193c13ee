import { FileError, isWithin, MemoryFileSystem, MountedFileSystem } from '../../../sh/files';
import { fileEntrySchema } from '../../../sh/fs/file-entry';
import type { FileEntry, FileSystem, Machine } from '../../../sh/types';
import { defineTable, type TableDefinition } from '../../table-definition';
import { knownHost, type Kubelet } from '../kubelet/context';
import type { LogLine } from '../runtime/logs';
import { nodePrograms, type SiteMachine } from '../programs/installed';
import type { Instance, PodRun } from '../runtime/pod-runs';
import { TIMING } from '../../timing';
import { distributionFiles, NODE_IMAGE } from './distributions';
import { directoryOf, GeneratedFileSystem, Link, type Directory, type Item } from './generated-files';
import { addressOf } from './state';
import { kernelFiles } from './kernel-files';

export const NODE_FILES = defineTable({ name: 'node-files', row: fileEntrySchema });

export const MANIFESTS = '/etc/kubernetes/manifests';

/** What has been written on a node. Its kubelet watches the manifests. */
class NodeDisk extends MemoryFileSystem {
  constructor(
    private readonly kubelet: Kubelet,
    private readonly node: string,
  ) {
    super(kubelet.world.table(NODE_FILES), () => kubelet.world.now, node);
  }

  protected override putFile(path: string, text: string): void {
    super.putFile(path, text);
    this.notice(path);
  }

  protected override drop(path: string): void {
    super.drop(path);
    this.notice(path);
  }

  private notice(path: string): void {
    if (isWithin(path, MANIFESTS)) this.kubelet.timers.enqueue('kubelet-manifests', this.node, TIMING.manifestScan);
  }
}

export function nodeMachine(kubelet: Kubelet, node: string): Machine {
  let machine = kubelet.machines.get(node);
  if (!machine) kubelet.machines.set(node, (machine = createMachine(kubelet, node)));
  return machine;
}

/** Kills every process on a node or in a container. */
export function halt({ kernel, machines }: Kubelet, name: string): void {
  const machine = machines.get(name);
  if (machine) for (const task of kernel.processesOf(machine).tasks.values()) task.signal('KILL');
  machines.delete(name);
}

function createMachine(kubelet: Kubelet, node: string): SiteMachine {
  const host = knownHost(kubelet, node);
  const generated = (root: Item): FileSystem => new GeneratedFileSystem(root, host.createdAt);
  const own: Directory = {
    ...kernelFiles(kubelet, node, node),
    etc: {
      hostname: `${node}\n`,
      hosts: `127.0.0.1\tlocalhost\n${addressOf(host)}\t${node}\n`,
      'machine-id': `${host.id.slice(0, 32)}\n`,
    },
    var: {
      lib: { kubelet: { pods: () => directoryOf(kubelet.runs.on(node).map(({ uid }) => [uid, { volumes: {} }])) } },
    },
  };
  const fs = new MountedFileSystem({
    root: new NodeDisk(kubelet, node),
    lower: [distributionFiles('debian'), NODE_IMAGE, own].map(generated),
    mounts: [
      { path: '/var/log/pods', fs: generated(perRuns(kubelet, node, podLogs)) },
      { path: '/var/log/containers', fs: generated(perRuns(kubelet, node, containerLinks)) },
    ],
  });
  const user = { uid: 0, gid: 0, name: 'root' };
  return { hostname: node, flavor: 'bash', user, fs, programs: nodePrograms(), site: { kubelet, node } };
}

/** A directory that is built again only when the node's Pods have changed. */
function perRuns(kubelet: Kubelet, node: string, build: (runs: PodRun[], kubelet: Kubelet) => Directory): Item {
  let built: { runs: readonly PodRun[]; directory: Directory } | undefined;
  return () => {
    const runs = kubelet.runs.on(node);
    if (built?.runs.length !== runs.length || built.runs.some((run, index) => run !== runs[index]))
      built = { runs, directory: build(runs, kubelet) };
    return built.directory;
  };
}

const podDirectory = ({ uid, pod: { metadata } }: PodRun): string => `${metadata.namespace}_${metadata.name}_${uid}`;
const logPath = (run: PodRun, container: string, instance: Instance): string =>
  `${podDirectory(run)}/${container}/${instance.restartCount}.log`;

function instancesOf(runs: PodRun[]): [PodRun, string, Instance][] {
  return runs.flatMap((run) =>
    run.containers.flatMap(({ name, previous, current }) =>
      [previous, current].flatMap((instance): [PodRun, string, Instance][] =>
        instance ? [[run, name, instance]] : [],
      ),
    ),
  );
}

function podLogs(runs: PodRun[], { logs }: Kubelet): Directory {
  return directoryOf([
    ...runs.filter(({ sandbox }) => sandbox > 0).map((run) => [podDirectory(run), {}] as const),
    ...instancesOf(runs).map(
      ([run, name, instance]) =>
        [logPath(run, name, instance), () => logs.read(instance).map(criLine).join('')] as const,
    ),
  ]);
}

function containerLinks(runs: PodRun[]): Directory {
  return directoryOf(
    instancesOf(runs).map(([run, name, instance]) => [
      `${run.pod.metadata.name}_${run.pod.metadata.namespace}_${name}-${instance.id}.log`,
      new Link(`/var/log/pods/${logPath(run, name, instance)}`),
    ]),
  );
}

function criLine({ at, text, stderr }: LogLine): string {
  return `${new Date(at).toISOString().replace('Z', '000000Z')} ${stderr ? 'stderr' : 'stdout'} F ${text}\n`;
}

/** Gives whether the change could be made. */
export function tryFiles(change: () => void): boolean {
  try {
    change();
    return true;
  } catch (error) {
    if (error instanceof FileError) return false;
    throw error;
  }
}

/** Deletes one of the file systems that share a table. */
export function erase({ world }: Kubelet, files: TableDefinition<FileEntry>, prefix: string): void {
  const table = world.table(files);
  for (const key of table.keys()) if (key.startsWith(prefix)) table.delete(key);
}
