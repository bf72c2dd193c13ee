import { MemoryFileSystem, MountedFileSystem } from '../../../sh/files';
import { fileEntrySchema } from '../../../sh/fs/file-entry';
import type { Layout } from '../../../sh/fs/mounted';
import { findProgram } from '../../../sh/lookup';
import type { FileSystem, Machine } from '../../../sh/types';
import { defineTable } from '../../table-definition';
import type { World } from '../../world';
import { flavorOf, imageOf } from '../images/catalog';
import type { Image } from '../images/descriptions';
import { distributionFiles } from '../machine/distributions';
import { deleteFiles } from '../machine/files';
import {
  directoryOf,
  GeneratedFileSystem,
  SHARED_DIRECTORY,
  WithMode,
  type Directory,
} from '../machine/generated-files';
import type { Machines } from '../machine/machines';
import type { LocatedMachine, ProcessEnvironment } from '../machine/processes';
import { knownMachine } from '../machine/state';
import { freeDiskKiB } from '../machine/stats';
import { TapedFileSystem } from '../scripts/taped-files';
import type { Recorder } from '../scripts/types';
import { describedProcesses } from './pid-namespaces';
import {
  containerKey,
  hostnameOf,
  targetOf,
  usesClusterDns,
  type Instance,
  type PodRun,
  type RunningContainer,
} from './pod-runs';
import { volumeMounts, type VolumeNeeds } from './volume-files';

export type ProgramsOf = (image: Image) => Machine['programs'];

interface ContainerNeeds extends VolumeNeeds {
  readonly recorder: Recorder;
  readonly programsOf: ProgramsOf;
}

const CONTAINER_FILES = defineTable({ name: 'container-files', row: fileEntrySchema });

/** Deletes what a container wrote outside its volumes. */
export function removeContainerFiles(world: World, { id }: Instance): void {
  deleteFiles(world.table(CONTAINER_FILES), id);
}

function layoutOf(needs: ContainerNeeds, container: RunningContainer): Layout {
  const { machines, runs, world } = needs;
  const { run, spec, instance } = container;
  const { user, mounts, cwd } = instance.launch;
  const image = imageOf(instance.image);
  const hostname = hostnameOf(run);
  const generated = (root: Directory): FileSystem => new GeneratedFileSystem(root, instance.startedAt);
  const writable = (name: string): FileSystem =>
    new MemoryFileSystem(world.table(CONTAINER_FILES), () => world.now, `${instance.id} ${name}`);
  const { dev, proc, sys } = machines.kernelFiles(run.node, hostname);
  const devices = new MountedFileSystem({
    root: writable('dev'),
    lower: [generated({ ...dev, shm: SHARED_DIRECTORY, 'termination-log': new WithMode(0o666, '') })],
  });
  const own = { etc: { hostname: `${hostname}\n`, ...networkFiles(machines, run) } };
  const shipped = directoryOf([[cwd, {}], ...Object.entries(image.files ?? {})]);
  const target = targetOf(runs, container);
  const first = (target ?? container).instance.launch;
  const ofFirst = {
    cmdline: first.argv.map((word) => `${word}\0`).join(''),
    environ: first.env.map(([name, value]) => `${name}=${value}\0`).join(''),
  };
  return {
    root: writable('root'),
    lower: [image.base ? distributionFiles(image.base) : {}, shipped, own].map(generated),
    readOnly: spec.securityContext?.readOnlyRootFilesystem,
    user,
    mounts: [
      ...volumeMounts(needs, run, mounts),
      { path: '/dev', fs: devices },
      { path: '/proc', fs: generated(target ? { ...proc, 1: ofFirst } : proc) },
      ...(target ? [{ path: '/proc/1/root', fs: new MountedFileSystem(layoutOf(needs, target)) }] : []),
      { path: '/sys', fs: generated(sys) },
    ],
  };
}

/** What a container's processes see: its files, its user and its programs. */
export function containerMachine(needs: ContainerNeeds, container: RunningContainer): LocatedMachine {
  const { programsOf, recorder, runs, world } = needs;
  const { run, spec, instance } = container;
  const { user } = instance.launch;
  const image = imageOf(instance.image);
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
    hostname: hostnameOf(run),
    flavor: flavorOf(image),
    user: { ...user, name, groups: [fsGroup ?? [], supplementalGroups ?? []].flat() },
    fs: new TapedFileSystem(layoutOf(needs, container), recorder),
    freeDiskKiB: () => recorder.observe('free disk', () => freeDiskKiB(knownMachine(world, run.node))),
    programs: programsOf(image),
    describedProcesses: () => describedProcesses(world, runs, container),
    location: { node: run.node, container: containerKey(run.uid, spec.name) },
  };
}

function networkFiles(machines: Machines, run: PodRun): Directory {
  const { hostNetwork, hostAliases = [] } = run.pod.spec;
  const ofNode = (path: string) => (): string => {
    const entry = machines.get(run.node).fs.stat(path);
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

/** What the runtime says when it cannot run the command in the container. */
export function commandFailure(
  { machine, env, cwd }: ProcessEnvironment,
  [name = '']: readonly string[],
): string | undefined {
  const found = findProgram(machine, name, cwd, env.get('PATH'));
  if (typeof found === 'object' || found === 'interpreter') return undefined;
  const missing = name.includes('/') ? `stat ${name}: no such file or directory` : 'executable file not found in $PATH';
  const why =
    found === 'missing' ? missing : found === 'directory' ? 'is a directory: permission denied' : 'permission denied';
  return `unable to start container process: exec: ${JSON.stringify(name)}: ${why}: unknown`;
}
