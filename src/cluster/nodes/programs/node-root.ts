import { Table } from '../../../base/table';
import { MemoryFileSystem, MountedFileSystem } from '../../../sh/files';
import { taskOf } from '../../../sh/task';
import type { Machine, Process } from '../../../sh/types';
import { volumeNamed, type RunningContainer } from '../runtime/pod-runs';

/** Where the container has the node's `/`. */
export function nodeRootsIn({ run, instance }: RunningContainer): string[] {
  return instance.launch.mounts
    .filter(({ volume, subPath }) => !subPath && volumeNamed(run, volume).hostPath?.path === '/')
    .map(({ path }) => path);
}

/** The node's files and programs, as a container's process finds them through its mount at `root`. */
export function machineAt(proc: Process, root: string, nodePrograms: Machine['programs']): Machine {
  // The container's own view is kept, so that a read-only mount stays so and a script's reads are recorded.
  const fs = new MountedFileSystem({
    root: new MemoryFileSystem(new Table(), () => 0),
    mounts: [{ path: '/', fs: proc.machine.fs, source: root }],
  });
  const programs = new Map(nodePrograms);
  const systemctl = nodePrograms.get('systemctl');
  // A script that is run again after a restore must not stop the kubelet again.
  if (systemctl) programs.set('systemctl', (child) => (taskOf(child).family.replay ? 0 : systemctl(child)));
  const pidNamespace = proc.machine.pidNamespace ?? proc.machine;
  return { ...proc.machine, flavor: 'bash', fs, programs, pidNamespace };
}
