import { CommandError, notSimulated } from '../../../sh/errors';
import { parseOptions } from '../../../sh/text/options';
import { argsOf, print, requireOperands } from '../../../sh/tools/tool';
import type { Process } from '../../../sh/types';
import { changeKernelSetting, isKernelSetting } from '../machine/kernel-settings';
import { locationOf } from '../machine/processes';
import type { ProgramNeeds } from './needs';

export function sysctl(
  { recorder, runs, world }: Pick<ProgramNeeds, 'recorder' | 'runs' | 'world'>,
  proc: Process,
): number {
  const { node, container } = locationOf(proc);
  const { flags, operands } = parseOptions(argsOf(proc), 'nqw');
  requireOperands(operands, 1, 'setting');
  const privileged = !container || runs.running(container)?.spec.securityContext?.privileged;
  for (const operand of operands) {
    const [key = '', value] = operand.split(/=(.*)/s);
    if (!isKernelSetting(key)) throw notSimulated(`the setting ${key}`);
    if (value !== undefined && !privileged) throw new CommandError(`error setting key '${key}': Read-only file system`);
    if (value !== undefined) recorder.perform(`sysctl ${key}`, () => changeKernelSetting(world, node, key, value));
    const current = value ?? proc.fs.read(`/proc/sys/${key.replaceAll('.', '/')}`).trimEnd();
    if (!flags.has('q')) print(proc, flags.has('n') ? `${current}\n` : `${key} = ${current}\n`);
  }
  return 0;
}
