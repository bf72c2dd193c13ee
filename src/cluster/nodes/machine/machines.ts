import { MemoryFileSystem, MountedFileSystem } from '../../../sh/files';
import { fileEntrySchema } from '../../../sh/fs/file-entry';
import type { Kernel } from '../../../sh/kernel';
import type { FileSystem, Machine } from '../../../sh/types';
import { defineTable } from '../../table-definition';
import type { World } from '../../world';
import { distributionFiles, NODE_IMAGE } from './distributions';
import { deleteFiles } from './files';
import { GeneratedFileSystem, type Directory, type GeneratedEntry } from './generated-files';
import { kernelFiles, type KernelFiles } from './kernel-files';
import { resetKernelSettings } from './kernel-settings';
import { killProcesses, type LocatedMachine } from './processes';
import { addressOf, deleteMachine, knownMachine, saveMachine } from './state';
import { freeDiskKiB, machineStats, type MachineStats, type Usage } from './stats';
import { deleteSystemLog, writeSystemLog } from './system-log';

/** What the layers above add to every machine. The machine itself knows nothing of containers or Pods. */
export interface MachineSoftware {
  programs(): Machine['programs'];
  /** Files that lie under whatever has been written to the disk. */
  files(node: string): Directory;
  /** Read-only directories, by path. */
  mounts(node: string): Record<string, GeneratedEntry>;
  usage(node: string): Usage;
  fileChanged(node: string, path: string): void;
}

const NODE_FILES = defineTable({ name: 'node-files', row: fileEntrySchema });

/** What has been written on a node. */
class NodeDisk extends MemoryFileSystem {
  constructor(
    world: World,
    node: string,
    private readonly onChange: (path: string) => void,
  ) {
    super(world.table(NODE_FILES), () => world.now, node);
  }

  protected override putFile(path: string, text: string): void {
    super.putFile(path, text);
    this.onChange(path);
  }

  protected override drop(path: string): void {
    super.drop(path);
    this.onChange(path);
  }
}

/** The machine behind every Node: its power, disk, kernel and processes. */
export class Machines {
  /** Kept by node name, because processes see each other only if they share one `Machine` object. */
  private readonly byNode = new Map<string, Machine>();

  constructor(
    private readonly world: World,
    private readonly kernel: Kernel,
    private readonly software: MachineSoftware,
  ) {}

  get(node: string): Machine {
    let machine = this.byNode.get(node);
    if (!machine) this.byNode.set(node, (machine = this.build(node)));
    return machine;
  }

  stats(node: string): MachineStats {
    return machineStats(knownMachine(this.world, node), this.software.usage(node), this.world.now);
  }

  /** As they look from the node itself, or from a container that has its own `hostname`. */
  kernelFiles(node: string, hostname = node): KernelFiles {
    return kernelFiles(this.world, node, hostname, () => this.stats(node));
  }

  powerOn(node: string): void {
    this.setPower(node, true);
  }

  powerOff(node: string): void {
    this.setPower(node, false);
    killProcesses(this.kernel, this.byNode.get(node));
    this.byNode.delete(node);
    resetKernelSettings(this.world, node);
  }

  destroy(node: string): void {
    deleteFiles(this.world.table(NODE_FILES), `${node}/`);
    deleteSystemLog(this.world, node);
    deleteMachine(this.world, node);
    this.byNode.delete(node);
  }

  private setPower(node: string, powered: boolean): void {
    saveMachine(this.world, { ...knownMachine(this.world, node), powered, switchedAt: this.world.now });
    writeSystemLog(this.world, node, powered ? 'booted' : 'off');
  }

  private build(node: string): LocatedMachine {
    const { world, software } = this;
    const state = knownMachine(world, node);
    const generated = (root: GeneratedEntry): FileSystem => new GeneratedFileSystem(root, state.createdAt);
    const own: Directory = {
      ...this.kernelFiles(node),
      etc: {
        hostname: `${node}\n`,
        hosts: `127.0.0.1\tlocalhost\n${addressOf(state)}\t${node}\n`,
        'machine-id': `${state.id.slice(0, 32)}\n`,
      },
      ...software.files(node),
    };
    const fs = new MountedFileSystem({
      root: new NodeDisk(world, node, (path) => software.fileChanged(node, path)),
      lower: [distributionFiles('debian'), NODE_IMAGE, own].map(generated),
      mounts: Object.entries(software.mounts(node)).map(([path, root]) => ({ path, fs: generated(root) })),
    });
    const user = { uid: 0, gid: 0, name: 'root' };
    return {
      hostname: node,
      flavor: 'bash',
      user,
      fs,
      freeDiskKiB: () => freeDiskKiB(knownMachine(world, node)),
      programs: software.programs(),
      location: { node },
    };
  }
}
