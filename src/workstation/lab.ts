import { QuantityError } from '../cluster/api/quantity';
import { StatusError } from '../cluster/api/types';
import type { Cluster } from '../cluster/cluster';
import { apiServerRuns } from '../cluster/control-plane';
import { findMachine } from '../cluster/nodes/machine/state';
import { TIMING } from '../cluster/timing';
import { CommandError } from '../sh/errors';
import { print } from '../sh/tools/tool';
import type { Process, Program } from '../sh/types';
import { addNodes } from './lab-node-add';
import { setPressure } from './lab-pressure';

const HELP = `The lab's own command, for what kind and kubectl cannot do.

Usage:
  lab preview -f FILE [options]   Say what 'kubectl apply -f FILE' would do, and change nothing
  lab import FILE...              Replace the cluster with the one that kubectl printed there
  lab node add [NAME] [options]   Join a worker node to the cluster, or a pool of them
  lab node remove NAME            Destroy a worker's machine and delete its Node
  lab node pressure NAME WHAT...  Make a node short of memory, disk or pid, or of none

Options of 'lab preview':
  -f, --filename FILE             The manifest, or - for standard input
  -n, --namespace NAME            For objects that name none
  -o, --output json|markdown      Print JSON, or Markdown for a pull request

Options of 'lab node add':
  --count N                       Add N alike. With a NAME, they are NAME-1, NAME-2 and so on
  --size CPUSxMEMORY              Such as 4x16Gi: --cpu and --memory in one
  --pool NAME                     Label them pool=NAME, which the diagram groups by
  --label KEY=VALUE               Register with this label; may be repeated
  --taint KEY[=VALUE]:EFFECT      Register with this taint; may be repeated
  --cpu QUANTITY                  CPUs (default 2)
  --memory QUANTITY               Memory (default 8Gi)
  --os linux|windows              Operating system (default linux)
`;

export interface LabHost {
  /** Runs `lab preview`. It needs a workstation of its own on a copy of the cluster, so it is given from above. */
  preview?: (cluster: Cluster, proc: Process, args: string[]) => Promise<number>;
  import?: LabHost['preview'];
}

export function createLab(cluster: Cluster, host: LabHost): Program {
  return async (proc) => {
    const args = proc.argv.slice(1);
    const [noun, verb, ...rest] = args;
    if (noun === undefined || noun === 'help' || args.includes('--help') || args.includes('-h'))
      return print(proc, HELP);
    if (noun === 'preview' || noun === 'import') {
      const run = host[noun];
      if (!run) throw new CommandError(`there is no ${noun} on a copy of the cluster`);
      return run(cluster, proc, args.slice(1));
    }
    if (noun !== 'node' || (verb !== 'add' && verb !== 'remove' && verb !== 'pressure'))
      throw new CommandError(`unknown command "${args.slice(0, 2).join(' ')}"; see 'lab --help'`);
    await proc.sleep(TIMING.dockerCall);
    if (!apiServerRuns(cluster.world)) throw new CommandError('the API server is not running');
    try {
      return { add: addNodes, remove, pressure: setPressure }[verb](cluster, proc, rest);
    } catch (error) {
      throw error instanceof StatusError || error instanceof QuantityError ? new CommandError(error.message) : error;
    }
  };
}

function remove(cluster: Cluster, proc: Process, [name, ...extra]: string[]): number {
  if (name === undefined || extra.length > 0) throw new CommandError('usage: lab node remove NAME');
  const machine = findMachine(cluster.world, name);
  if (!machine) throw new CommandError(`there is no node "${name}"`);
  if (machine.role === 'control-plane')
    throw new CommandError(`${name} runs the control plane, which the cluster cannot do without`);
  cluster.nodes.removeNode(name);
  proc.note('`lab` exists only here. On a real cluster, you would first empty the node with `kubectl drain`.');
  return print(proc, `node/${name} removed\n`);
}
