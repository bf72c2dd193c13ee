import { put } from '../base/json';
import { parseQuantity, QuantityError } from '../cluster/api/quantity';
import { StatusError } from '../cluster/api/types';
import type { Cluster } from '../cluster/cluster';
import { CLUSTER_NAME } from '../cluster/constants';
import { apiServerRuns } from '../cluster/control-plane';
import { findMachine, type NodeSpec } from '../cluster/nodes/machine/state';
import { TIMING } from '../cluster/timing';
import type { core } from '../cluster/types';
import { CommandError } from '../sh/errors';
import { print } from '../sh/tools/tool';
import type { Process, Program } from '../sh/types';
import { setPressure } from './lab-pressure';

const HELP = `The lab's own command, for what kind and kubectl cannot do.

Usage:
  lab preview -f FILE [options]   Say what 'kubectl apply -f FILE' would do, and change nothing
  lab import FILE...              Replace the cluster with the one that kubectl printed there
  lab node add [NAME] [options]   Join a new worker node to the cluster
  lab node remove NAME            Destroy a worker's machine and delete its Node
  lab node pressure NAME WHAT...  Make a node short of memory, disk or pid, or of none

Options of 'lab preview':
  -f, --filename FILE             The manifest, or - for standard input
  -n, --namespace NAME            For objects that name none
  -o, --output json               Print JSON in place of sentences

Options of 'lab node add':
  --label KEY=VALUE               Register with this label; may be repeated
  --taint KEY[=VALUE]:EFFECT      Register with this taint; may be repeated
  --cpu QUANTITY                  CPUs (default 2)
  --memory QUANTITY               Memory (default 8Gi)
  --os linux|windows              Operating system (default linux)
`;

const RANGES = { cpu: ['100m', '256'], memory: ['128Mi', '4Ti'] } as const;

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
      return { add, remove, pressure: setPressure }[verb](cluster, proc, rest);
    } catch (error) {
      throw error instanceof StatusError || error instanceof QuantityError ? new CommandError(error.message) : error;
    }
  };
}

function add(cluster: Cluster, proc: Process, args: string[]): number {
  const spec: NodeSpec = { name: '' };
  for (let word; (word = args.shift()) !== undefined;) {
    const [, option, attached] = /^(-[^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (option) setOption(spec, option, attached ?? args.shift());
    else if (spec.name) throw new CommandError(`unexpected argument "${word}": add one node at a time`);
    else spec.name = word;
  }
  spec.name ||= nextWorkerName(cluster);
  cluster.nodes.addNode(spec);
  proc.note('`lab` exists only here. On a real cluster, your cloud provider or `kubeadm join` adds nodes.');
  return print(proc, `node/${spec.name} joined\n`);
}

function setOption(spec: NodeSpec, option: string, value: string | undefined): void {
  const name = option.slice(2);
  if (!['--label', '--taint', '--cpu', '--memory', '--os'].includes(option))
    throw new CommandError(`unknown option ${option}; see 'lab --help'`);
  const refuse = (expected: string): CommandError =>
    new CommandError(`${option} takes ${expected}, not "${value ?? ''}"`);
  if (name === 'label') {
    const [, key, text = ''] = /^([^=]+)=(.*)$/.exec(value ?? '') ?? [];
    if (!key) throw refuse('KEY=VALUE');
    put((spec.labels ??= {}), key, text);
  } else if (name === 'taint') {
    const [, key, text, effect] = /^([^=:]+)(?:=([^:]*))?:(\w+)$/.exec(value ?? '') ?? [];
    if (!key || !effect) throw refuse('KEY[=VALUE]:EFFECT');
    const taint: core.Taint = { key, effect, ...(text && { value: text }) };
    (spec.taints ??= []).push(taint);
  } else if (name === 'cpu' || name === 'memory') {
    const [least, most] = RANGES[name];
    const amount = parseQuantity(value ?? 0);
    if (amount < parseQuantity(least) || amount > parseQuantity(most)) throw refuse(`${least} to ${most}`);
    spec[name] = value;
  } else if (value === 'linux' || value === 'windows') spec.os = value;
  else throw refuse('linux or windows');
}

/** kind names its workers `worker`, `worker2`, `worker3` and so on. */
function nextWorkerName({ api, world }: Cluster): string {
  for (let number = 1; ; number++) {
    const name = `${CLUSTER_NAME}-worker${number === 1 ? '' : number}`;
    if (!findMachine(world, name) && !api.get('Node', undefined, name)) return name;
  }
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
