import type { Cluster } from '../cluster/cluster';
import { findMachine, SHORTAGES } from '../cluster/nodes/machine/state';
import { CommandError } from '../sh/errors';
import { print } from '../sh/tools/tool';
import type { Process } from '../sh/types';

/** `lab node pressure NAME RESOURCE...` */
export function setPressure(cluster: Cluster, proc: Process, [name, ...words]: string[]): number {
  if (name === undefined || words.length === 0)
    throw new CommandError(`usage: lab node pressure NAME ${SHORTAGES.join('|')}|none`);
  const machine = findMachine(cluster.world, name);
  if (!machine) throw new CommandError(`there is no node "${name}"`);
  const shortOf = SHORTAGES.filter((shortage) => words.includes(shortage));
  if (words.join(' ') !== 'none' && shortOf.length !== new Set(words).size)
    throw new CommandError(`name one or more of ${SHORTAGES.join(', ')}, or just none, not "${words.join(' ')}"`);

  cluster.nodes.setShortages(name, shortOf);
  if (machine.shortOf?.some((shortage) => !shortOf.includes(shortage)))
    proc.note('A kubelet goes on reporting pressure for five minutes after the shortage has ended.');
  else if (shortOf.length > 0)
    proc.note(
      `\`lab\` exists only here. It acts like a runaway program on the node, so evicting Pods does not help. To end it, run \`lab node pressure ${name} none\`.`,
    );
  return print(proc, `node/${name} is short of ${shortOf.join(' and ') || 'nothing'}\n`);
}
