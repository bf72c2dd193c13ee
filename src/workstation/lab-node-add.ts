import { put } from '../base/json';
import { LIMITS } from '../base/limits';
import { parseQuantity } from '../cluster/api/quantity';
import type { Cluster } from '../cluster/cluster';
import { CLUSTER_NAME } from '../cluster/constants';
import { allMachines, findMachine, type NodeSpec } from '../cluster/nodes/machine/state';
import { CommandError } from '../sh/errors';
import { print } from '../sh/tools/tool';
import type { Process } from '../sh/types';

export const ADD_OPTIONS = ['--count', '--cpu', '--label', '--memory', '--os', '--pool', '--size', '--taint'];

const RANGES = { cpu: ['100m', '256'], memory: ['128Mi', '4Ti'] } as const;
/** A node's name is also the value of a label. */
const LONGEST_NAME = 63;

interface Order {
  spec: NodeSpec;
  count?: number;
}

export function addNodes(cluster: Cluster, proc: Process, args: string[]): number {
  const order: Order = { spec: { name: '' } };
  const { spec } = order;
  for (let word; (word = args.shift()) !== undefined;) {
    const [, option, attached] = /^(-[^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (option) setOption(order, option, attached ?? args.shift());
    else if (spec.name)
      throw new CommandError(`unexpected argument "${word}": give one name, and --count for more nodes`);
    else spec.name = word;
  }
  const names = namesFor(cluster, order);
  // The nodes differ only in their names, so if the first is accepted then all are.
  for (const name of names) cluster.nodes.addNode({ ...spec, name });
  proc.note('`lab` exists only here. On a real cluster, your cloud provider or `kubeadm join` adds nodes.');
  return print(proc, names.map((name) => `node/${name} joined\n`).join(''));
}

function setOption(order: Order, option: string, value = ''): void {
  const { spec } = order;
  const name = option.slice(2);
  if (!ADD_OPTIONS.includes(option)) throw new CommandError(`unknown option ${option}; see 'lab --help'`);
  const refuse = (expected: string): CommandError => new CommandError(`${option} takes ${expected}, not "${value}"`);
  const setAmount = (resource: keyof typeof RANGES, text: string, of = ''): void => {
    const [least, most] = RANGES[resource];
    const amount = parseQuantity(text || 0);
    if (amount < parseQuantity(least) || amount > parseQuantity(most)) throw refuse(`${least} to ${most}${of}`);
    spec[resource] = text;
  };
  if (name === 'count') {
    if (!/^[1-9]\d*$/.test(value)) throw refuse(`a number from 1 to ${LIMITS.nodes}`);
    order.count = Number(value);
  } else if (name === 'pool') {
    if (!value || value.startsWith('-')) throw refuse('a name');
    put((spec.labels ??= {}), 'pool', value);
  } else if (name === 'label') {
    const [, key, text = ''] = /^([^=]+)=(.*)$/.exec(value) ?? [];
    if (!key) throw refuse('KEY=VALUE');
    put((spec.labels ??= {}), key, text);
  } else if (name === 'taint') {
    const [, key, text, effect] = /^([^=:]+)(?:=([^:]*))?:(\w+)$/.exec(value) ?? [];
    if (!key || !effect) throw refuse('KEY[=VALUE]:EFFECT');
    (spec.taints ??= []).push({ key, effect, ...(text && { value: text }) });
  } else if (name === 'size') {
    const [, cpu, memory] = /^([\d.]+m?)x([\d.]+[MGT]i?)$/.exec(value) ?? [];
    if (!cpu || !memory) throw refuse('CPUS and MEMORY, such as 4x16Gi');
    setAmount('cpu', cpu, ' CPUs');
    setAmount('memory', memory, ' of memory');
  } else if (name === 'cpu' || name === 'memory') setAmount(name, value);
  else if (value === 'linux' || value === 'windows') spec.os = value;
  else throw refuse('linux or windows');
}

/** The first free ones. kind names its workers `worker`, `worker2`, `worker3` and so on. */
function namesFor({ api, world }: Cluster, { spec: { name: stem }, count }: Order): string[] {
  if (stem && count === undefined) return [stem];
  const room = LIMITS.nodes - Math.max(allMachines(world).length, api.list('Node').length);
  if ((count ?? 1) > room)
    throw new CommandError(
      `this lab holds at most ${LIMITS.nodes} nodes${room > 0 ? `, so there is room for ${room} more` : ''}`,
    );
  const names: string[] = [];
  for (let number = 1; names.length < (count ?? 1); number++) {
    const name = stem ? `${stem}-${number}` : `${CLUSTER_NAME}-worker${number === 1 ? '' : number}`;
    if (name.length > LONGEST_NAME) throw new CommandError(`the name "${name}" is over ${LONGEST_NAME} characters`);
    if (!findMachine(world, name) && !api.get('Node', undefined, name)) names.push(name);
  }
  return names;
}
