import { CommandError, notSimulated } from '../../../sh/errors';
import { findProgram } from '../../../sh/lookup';
import { parseOptions } from '../../../sh/text/options';
import { isBusybox } from '../../../sh/tools/tool';
import type { Machine, Process } from '../../../sh/types';
import { locationOf } from '../machine/processes';
import type { ProgramNeeds } from './needs';
import { machineAt, nodeRootsIn } from './node-root';

const LONG = { target: 't', all: 'a', mount: 'm', uts: 'u', ipc: 'i', net: 'n', pid: 'p' };
/** In the order in which they are opened. */
const NAMESPACES = Object.entries({ i: 'ipc', u: 'uts', n: 'net', p: 'pid', m: 'mnt' });

/** Into the node's first process, from a Pod such as `kubectl debug node` makes. */
export function nsenter(
  { runs }: Pick<ProgramNeeds, 'runs'>,
  proc: Process,
  nodePrograms: Machine['programs'],
): Promise<number> {
  const { flags, operands } = parseOptions(proc.argv.slice(1), 't:amuinp', { long: LONG, ordered: true });
  if (flags.has('a') && isBusybox(proc)) throw new CommandError("invalid option -- 'a'");
  const enters = (letter: string): boolean => flags.has('a') || flags.has(letter);
  const [, first] = NAMESPACES.find(([letter]) => enters(letter)) ?? [];
  const container = runs.running(locationOf(proc).container ?? '');
  const [root] = container ? nodeRootsIn(container) : [];
  if (!container?.run.pod.spec.hostPID || flags.get('t') !== '1' || root === undefined)
    throw notSimulated('any target but the node’s PID 1, in a Pod with hostPID and the node’s / mounted,');
  if (first && (!container.spec.securityContext?.privileged || proc.machine.user.uid !== 0)) {
    proc.note('It needs a privileged container. Add `--profile=sysadmin` to `kubectl debug`.');
    throw new CommandError(
      `${isBusybox(proc) ? `can't open '/proc/1/ns/${first}'` : `cannot open /proc/1/ns/${first}`}: Permission denied`,
    );
  }

  const inside = enters('m') ? machineAt(proc, root, nodePrograms) : proc.machine;
  const pidNamespace = proc.machine.pidNamespace ?? proc.machine;
  const machine = { ...inside, pidNamespace, ...(enters('u') && { hostname: container.run.node }) };
  const argv = operands.length > 0 ? operands : ['/bin/sh'];
  const [name = ''] = argv;
  if (findProgram(machine, name, '/', proc.env.get('PATH')) === 'missing')
    throw new CommandError(
      `${isBusybox(proc) ? `can't execute '${name}'` : `failed to execute ${name}`}: No such file or directory`,
      127,
    );
  return proc.run(argv, { machine, cwd: enters('m') ? '/' : proc.cwd });
}
