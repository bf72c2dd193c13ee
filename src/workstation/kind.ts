import type { Cluster } from '../cluster/cluster';
import { CLUSTER_NAME } from '../cluster/constants';
import { allMachines } from '../cluster/nodes/machine/state';
import { notSimulated } from '../sh/errors';
import { parseOptions } from '../sh/text/options';
import { print } from '../sh/tools/tool';
import type { Process, Program } from '../sh/types';

const VERSION = '0.31.0';
const OTHER_COMMANDS = ['build', 'completion', 'create', 'delete', 'export', 'get', 'help', 'load'];

export function createKind(cluster: Cluster): Program {
  return (proc) => {
    const [, verb = 'help', noun, ...args] = proc.argv;
    if (verb === 'version') return print(proc, `kind v${VERSION} go1.25.5 linux/amd64\n`);
    if (verb === '--version') return print(proc, `kind version ${VERSION}\n`);
    if (verb === 'get' && noun === 'clusters') return print(proc, `${CLUSTER_NAME}\n`);
    if (verb === 'get' && noun === 'nodes') return listNodes(cluster, proc, args);
    if (verb.startsWith('-') || OTHER_COMMANDS.includes(verb)) {
      proc.note(
        'The lab has one cluster, and its kind knows get clusters, get nodes and version. To add a node, use `lab node add`.',
      );
      throw notSimulated(proc.argv.slice(1, 3).join(' ') || verb);
    }
    proc.stderr.write(`ERROR: unknown command "${verb}" for "kind"\n`);
    return 1;
  };
}

function listNodes({ world }: Cluster, proc: Process, args: string[]): number {
  const { flags } = parseOptions(args, 'An:', { long: { 'all-clusters': 'A', name: 'n' } });
  const name = flags.get('n') ?? proc.env.get('KIND_CLUSTER_NAME') ?? 'kind';
  if (flags.has('A') || name === CLUSTER_NAME)
    return print(
      proc,
      allMachines(world)
        .map((machine) => `${machine.name}\n`)
        .join(''),
    );
  proc.stderr.write(`No kind nodes found for cluster "${name}".\n`);
  proc.note(`This cluster has a name of its own: kind get nodes --name ${CLUSTER_NAME}`);
  return 0;
}
