import { MemoryFileSystem, MountedFileSystem } from '../../../sh/files';
import { fileEntrySchema } from '../../../sh/fs/file-entry';
import type { Layout } from '../../../sh/fs/mounted';
import { findProgram } from '../../../sh/lookup';
import type { FileEntry, FileSystem, Machine, SpawnOptions } from '../../../sh/types';
import { defineTable } from '../../table-definition';
import { distributionFiles } from '../machine/distributions';
import {
  directoryOf,
  GeneratedFileSystem,
  SHARED_DIRECTORY,
  WithMode,
  type Directory,
} from '../machine/generated-files';
import { kernelFiles } from '../machine/kernel-files';
import { erase, halt, nodeMachine } from '../machine/machines';
import type { Kubelet } from '../kubelet/context';
import { flavorOf, imageOf } from '../images/catalog';
import { programsOf, type SiteMachine } from '../programs/installed';
import { containerKey, type Instance, type PodRun, type Running } from './pod-runs';
import type { Tasks } from '../scripts/scripts';
import { volumeSource } from '../kubelet/volumes';

const CONTAINER_FILES = defineTable({ name: 'container-files', row: fileEntrySchema });

/** A container's files, through which a script's every look and change goes onto its tape. */
class TapedFileSystem extends MountedFileSystem {
  constructor(
    layout: Layout,
    private readonly tasks: Tasks,
  ) {
    super(layout);
  }

  override stat(path: string, options?: { follow: false }): FileEntry | undefined {
    return this.tasks.observe(`${options ? 'lstat' : 'stat'} ${path}`, () => super.stat(path, options));
  }

  override read(path: string): string {
    return this.tasks.observe(`read ${path}`, () => super.read(path));
  }

  override list(path: string): string[] {
    return [...this.tasks.observe(`list ${path}`, () => super.list(path))];
  }

  override write(path: string, text: string, options?: { append?: boolean }): void {
    this.tasks.perform(`write ${path}`, () => super.write(path, text, options));
  }

  override makeDirectory(path: string, options?: { parents?: boolean }): void {
    this.tasks.perform(`mkdir ${path}`, () => super.makeDirectory(path, options));
  }

  override link(path: string, target: string): void {
    this.tasks.perform(`link ${path}`, () => super.link(path, target));
  }

  override changeMode(path: string, mode: number): void {
    this.tasks.perform(`chmod ${path}`, () => super.changeMode(path, mode));
  }

  override remove(path: string, options?: { recursive?: boolean }): void {
    this.tasks.perform(`remove ${path}`, () => super.remove(path, options));
  }
}

export function hostnameOf({ pod, node }: PodRun): string {
  return pod.spec.hostNetwork ? node : (pod.spec.hostname ?? pod.metadata.name.slice(0, 63).replace(/[-.]+$/, ''));
}

export function containerMachine(kubelet: Kubelet, container: Running): Machine {
  const { id } = container.instance;
  let machine = kubelet.machines.get(id);
  if (!machine) kubelet.machines.set(id, (machine = createMachine(kubelet, container)));
  return machine;
}

export function processSetting(kubelet: Kubelet, container: Running): Pick<SpawnOptions, 'machine' | 'env' | 'cwd'> {
  const { env, cwd } = container.instance.launch;
  return { machine: containerMachine(kubelet, container), env: new Map(env), cwd };
}

/** Ends whatever is still running in a container, and deletes what it wrote. */
export function dismantle(kubelet: Kubelet, { id }: Instance): void {
  halt(kubelet, id);
  erase(kubelet, CONTAINER_FILES, id);
}

function createMachine(kubelet: Kubelet, { run, spec, instance }: Running): SiteMachine {
  const { world } = kubelet;
  const { user, mounts, cwd } = instance.launch;
  const image = imageOf(instance.image);
  const hostname = hostnameOf(run);
  const generated = (root: Directory): FileSystem => new GeneratedFileSystem(root, instance.startedAt);
  const writable = (name: string): FileSystem =>
    new MemoryFileSystem(world.table(CONTAINER_FILES), () => world.now, `${instance.id} ${name}`);
  const { dev, proc, sys } = kernelFiles(kubelet, run.node, hostname);
  const devices = new MountedFileSystem({
    root: writable('dev'),
    lower: [generated({ ...dev, shm: SHARED_DIRECTORY, 'termination-log': new WithMode(0o666, '') })],
  });
  const own = { etc: { hostname: `${hostname}\n`, ...networkFiles(kubelet, run) } };
  const shipped = directoryOf([[cwd, {}], ...Object.entries(image.files ?? {})]);
  const layout: Layout = {
    root: writable('root'),
    lower: [image.base ? distributionFiles(image.base) : {}, shipped, own].map(generated),
    readOnly: spec.securityContext?.readOnlyRootFilesystem,
    user,
    mounts: [
      ...mounts.map(({ path, volume, subPath, pinned, readOnly }) => ({
        path,
        readOnly,
        ...volumeSource(kubelet, run, volume, subPath, pinned),
      })),
      { path: '/dev', fs: devices },
      { path: '/proc', fs: generated(proc) },
      { path: '/sys', fs: generated(sys) },
    ],
  };
  const { fsGroup, supplementalGroups } = run.pod.spec.securityContext ?? {};
  const name =
    user.uid === 0
      ? 'root'
      : user.uid === 65534
        ? 'nobody'
        : user.uid === image.user?.uid
          ? image.user.name
          : undefined;
  return {
    hostname,
    flavor: flavorOf(image),
    user: { ...user, name, groups: [fsGroup ?? [], supplementalGroups ?? []].flat() },
    fs: new TapedFileSystem(layout, kubelet.tasks),
    programs: programsOf(image),
    site: { kubelet, node: run.node, container: containerKey(run.uid, spec.name) },
  };
}

function networkFiles(kubelet: Kubelet, run: PodRun): Directory {
  const { hostNetwork, hostAliases = [] } = run.pod.spec;
  const ofNode = (path: string) => (): string => {
    const entry = nodeMachine(kubelet, run.node).fs.stat(path);
    return entry?.type === 'file' ? entry.text : '';
  };
  const aliases = hostAliases.map(({ ip, hostnames = [] }) => `${ip}\t${hostnames.join('\t')}\n`).join('');
  const hosts = `# Kubernetes-managed hosts file.
127.0.0.1\tlocalhost
::1\tlocalhost ip6-localhost ip6-loopback
fe00::0\tip6-localnet
fe00::0\tip6-mcastprefix
fe00::1\tip6-allnodes
fe00::2\tip6-allrouters
${run.ip}\t${hostnameOf(run)}
${aliases && `\n# Entries added by HostAliases.\n${aliases}`}`;
  const search = `search ${run.pod.metadata.namespace}.svc.cluster.local svc.cluster.local cluster.local`;
  return {
    hosts: hostNetwork ? ofNode('/etc/hosts') : hosts,
    'resolv.conf': usesClusterDns(run)
      ? `${search}\nnameserver 10.96.0.10\noptions ndots:5\n`
      : ofNode('/etc/resolv.conf'),
  };
}

/** On the host's network, a Pod has to ask for the cluster's DNS. */
export function usesClusterDns({ pod: { spec } }: PodRun): boolean {
  return spec.dnsPolicy === 'ClusterFirstWithHostNet' || (spec.dnsPolicy === 'ClusterFirst' && !spec.hostNetwork);
}

/** What the runtime says when it cannot run the command in the container. */
export function startFailure(kubelet: Kubelet, container: Running, [name = '']: readonly string[]): string | undefined {
  const { machine, env, cwd } = processSetting(kubelet, container);
  const found = findProgram(machine, name, cwd, env.get('PATH'));
  if (typeof found === 'object' || found === 'interpreter') return undefined;
  const missing = name.includes('/') ? `stat ${name}: no such file or directory` : 'executable file not found in $PATH';
  const why =
    found === 'missing' ? missing : found === 'directory' ? 'is a directory: permission denied' : 'permission denied';
  return `unable to start container process: exec: ${JSON.stringify(name)}: ${why}: unknown`;
}

export function execFailure({ world }: Kubelet, failure: string): string {
  return `failed to exec in container: failed to start exec "${world.random.hex(64)}": OCI runtime exec failed: exec failed: ${failure}`;
}

/** An unknown image may well hold a program that the lab lacks, so a probe or hook that needs one is let pass. */
export function isBeyondTheLab({ instance }: Running): boolean {
  return imageOf(instance.image).unknown === true && instance.launch.runs === 'daemon';
}
