import { CommandError, notSimulated } from '../../../sh/errors';
import { resolvePath } from '../../../sh/files';
import { findProgram } from '../../../sh/lookup';
import { isBusybox } from '../../../sh/tools/tool';
import type { Machine, Process } from '../../../sh/types';
import { locationOf } from '../machine/processes';
import type { ProgramNeeds } from './needs';
import { machineAt, nodeRootsIn } from './node-root';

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
  if (!container || !nodeRootsIn(container).includes(root)) throw notSimulated("a root other than the node's");

  const machine = machineAt(proc, root, nodePrograms);
  const argv = command.length > 0 ? command : ['/bin/sh'];
  const [name = ''] = argv;
  if (findProgram(machine, name, '/', proc.env.get('PATH')) === 'missing')
    throw failure(`can't execute '${name}'`, `failed to run command '${name}'`, 'No such file or directory', 127);
  return proc.run(argv, { machine, cwd: '/' });
}
