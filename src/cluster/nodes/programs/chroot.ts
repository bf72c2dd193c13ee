import { Table } from '../../../base/table';
import { CommandError, notSimulated } from '../../../sh/errors';
import { MemoryFileSystem, MountedFileSystem, resolvePath } from '../../../sh/files';
import { findProgram } from '../../../sh/lookup';
import { taskOf } from '../../../sh/task';
import { isBusybox } from '../../../sh/tools/tool';
import type { Machine, Process } from '../../../sh/types';
import { locationOf } from '../machine/processes';
import { volumeNamed } from '../runtime/pod-runs';
import type { ProgramNeeds } from './needs';

/** Into a mount of the node's root, which is the only directory with programs of its own. */
export function chroot(
  { runs }: Pick<ProgramNeeds, 'runs'>,
  proc: Process,
  nodePrograms: Machine['programs'],
): Promise<number> {
  const [, directory, ...command] = proc.argv;
  const failure = (busybox: string, coreutils: string, why: string, code = isBusybox(proc) ? 1 : 125): CommandError =>
    new CommandError(`${isBusybox(proc) ? busybox : coreutils}: ${why}`, code);
  const refusal = (why: string): CommandError =>
    failure(`can't change root directory to '${directory}'`, `cannot change root directory to '${directory}'`, why);
  if (directory === undefined) throw new CommandError('missing operand', 125);
  if (directory.startsWith('-')) throw notSimulated(`the option ${directory}`);
  const root = resolvePath(proc.cwd, directory);
  if (!proc.fs.stat(root)) throw refusal('No such file or directory');

  const container = runs.running(locationOf(proc).container ?? '');
  const { privileged, capabilities: { add = [], drop = [] } = {} } = container?.spec.securityContext ?? {};
  const isDropped = drop.some((name) => name === 'ALL' || name === 'SYS_CHROOT') && !add.includes('SYS_CHROOT');
  if (proc.machine.user.uid !== 0 || (isDropped && !privileged)) throw refusal('Operation not permitted');
  const mount = container?.instance.launch.mounts.find(({ path, subPath }) => path === root && !subPath);
  if (!container || !mount || volumeNamed(container.run, mount.volume).hostPath?.path !== '/')
    throw notSimulated("a root other than the node's");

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
  const machine: Machine = { ...proc.machine, flavor: 'bash', fs, programs, pidNamespace };
  const argv = command.length > 0 ? command : ['/bin/sh'];
  const [name = ''] = argv;
  if (findProgram(machine, name, '/', proc.env.get('PATH')) === 'missing')
    throw failure(`can't execute '${name}'`, `failed to run command '${name}'`, 'No such file or directory', 127);
  return proc.run(argv, { machine, cwd: '/' });
}
