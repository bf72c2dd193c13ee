import { notSimulated } from '../../../sh/errors';
import { print } from '../../../sh/tools/tool';
import type { Process } from '../../../sh/types';
import { locationOf } from '../machine/processes';
import { knownMachine } from '../machine/state';
import type { ProgramNeeds } from './needs';

/** The kubelet is the only service that it knows. */
export function systemctl(
  { kubeletService, world }: Pick<ProgramNeeds, 'kubeletService' | 'world'>,
  proc: Process,
): number {
  const { node } = locationOf(proc);
  const [, verb = '', ...units] = proc.argv;
  const known = ['start', 'stop', 'restart', 'is-active', 'status'].includes(verb);
  if (!known || !/^kubelet(\.service)?$/.test(units.join(' ')))
    throw notSimulated(proc.argv.slice(1).join(' ') || 'listing units');
  if (verb === 'stop' || verb === 'restart')
    kubeletService.stop(node, 'its service was stopped, though its containers run on');
  if (verb === 'start' || verb === 'restart') kubeletService.start(node);
  if (verb !== 'is-active' && verb !== 'status') return 0;

  const { running, since } = knownMachine(world, node);
  const state = `${running ? 'active (running)' : 'inactive (dead)'} since ${new Date(since).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
  const unit = `${running ? '●' : '○'} kubelet.service - kubelet: The Kubernetes Node Agent`;
  print(proc, verb === 'status' ? `${unit}\n     Active: ${state}\n` : `${running ? 'active' : 'inactive'}\n`);
  return running ? 0 : 3;
}
