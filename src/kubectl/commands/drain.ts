import { parseLabelSelector, SelectorError } from '../../cluster/api/selectors';
import { aggregate, quote } from '../../cluster/go-format';
import type { Node } from '../../cluster/types';
import type { Command } from '../command';
import { KubectlError } from '../errors';
import { evictPods, podsToDrain } from '../writing/eviction';
import { Writer } from '../writing/writer';
import { findNodes, setUnschedulable } from './cordon';

export const drain: Command = {
  path: 'drain',
  flags: [
    'chunk-size',
    'delete-emptydir-data',
    'disable-eviction',
    'dry-run',
    'force',
    'grace-period',
    'ignore-daemonsets',
    'pod-selector',
    'selector',
    'skip-wait-for-delete-timeout',
    'timeout',
  ],
  async run(call) {
    const { stderr } = call.proc;
    const writer = new Writer(call);
    checkPodSelector(call.flags.string('pod-selector'));
    const nodes = await findNodes(call);
    setUnschedulable(writer, nodes, true);
    const pending: string[] = [];
    const errors: string[] = [];
    for (const node of nodes) {
      const { name } = node.metadata;
      const problems = await drainNode(writer, node);
      if (problems.length === 0) {
        writer.print(node, 'drained');
        continue;
      }
      stderr.write(
        `error: unable to drain node ${quote(name)} due to error: ${aggregate(problems)}, continuing command...\n`,
      );
      pending.push(` ${name}\n`);
      errors.push(...problems);
    }
    if (pending.length === 0) return 0;
    stderr.write(`There are pending nodes to be drained:\n${pending.join('')}`);
    stderr.write(errors.map((message) => `${message}\n`).join(''));
    return 1;
  },
};

function checkPodSelector(text: string): void {
  try {
    parseLabelSelector(text);
  } catch (error) {
    throw error instanceof SelectorError
      ? new KubectlError('--pod-selector=<pod_selector> must be a valid label selector')
      : error;
  }
}

/** Returns the errors that kept it from emptying the node. */
async function drainNode(writer: Writer, node: Node): Promise<string[]> {
  const { call } = writer;
  const { stdout, stderr } = call.proc;
  const { pods, warnings, refusals } = podsToDrain(call, node);
  if (refusals.length > 0) return refusals;
  if (warnings.length > 0) stderr.write(`Warning: ${warnings.join('; ')}\n`);
  if (writer.offline) {
    for (const { metadata } of pods) stdout.write(`evicting pod ${metadata.namespace}/${metadata.name} (dry run)\n`);
    return [];
  }
  const problems = await evictPods(writer, pods);
  const left = problems.length > 0 ? podsToDrain(call, node).pods : [];
  if (left.length > 0) {
    stderr.write(
      `There are pending pods in node ${quote(node.metadata.name)} when an error occurred: ${aggregate(problems)}\n`,
    );
    for (const { metadata } of left) stderr.write(`pod/${metadata.name}\n`);
  }
  return problems;
}
