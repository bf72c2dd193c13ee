import { isKind, type Node } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { KubectlError, throwAll, UsageError } from '../errors';
import { findTargets } from '../targets';
import { resourceOf } from '../writing/objects';
import { Writer } from '../writing/writer';

function command(path: string, unschedulable: boolean): Command {
  return {
    path,
    flags: ['dry-run', 'selector'],
    async run(call) {
      const nodes = await findNodes(call);
      setUnschedulable(new Writer(call), nodes, unschedulable);
    },
  };
}

export const cordon = command('cordon', true);
export const uncordon = command('uncordon', false);

export async function findNodes(call: Invocation): Promise<Node[]> {
  const { args, flags } = call;
  if (args.length === 0 && !flags.has('selector')) throw new UsageError(call, `USAGE: ${call.path} NODE [flags]`);
  if (args.length > 0 && flags.string('selector'))
    throw new UsageError(call, 'error: cannot specify both a node name and a --selector option');
  const words = args.map((word) => (word.includes('/') ? word : `nodes/${word}`));
  const { objects, errors } = await findTargets(call, words.length > 0 ? words : ['nodes'], { singleType: true });
  throwAll(errors.slice(0, 1));
  return objects.map((object) => {
    if (isKind(object, 'Node')) return object;
    const { group, version, plural } = resourceOf(call, object);
    throw new KubectlError(`expected resource of type node, got "${group}/${version}, Resource=${plural}"`);
  });
}

export function setUnschedulable(writer: Writer, nodes: Node[], unschedulable: boolean): void {
  const operation = unschedulable ? 'cordoned' : 'uncordoned';
  for (const node of nodes) {
    const changes = Boolean(node.spec.unschedulable) !== unschedulable;
    const { name } = node.metadata;
    const sends = changes && !writer.offline;
    const refusal = sends && writer.call.server.refusal({ verb: 'patch', kind: 'Node', name });
    if (refusal) {
      const verb = unschedulable ? 'cordon' : 'uncordon';
      writer.call.proc.stderr.write(`error: unable to ${verb} node "${name}": ${refusal.message}\n`);
      continue;
    }
    if (sends) writer.patch(node, 'strategic', { spec: { unschedulable: unschedulable || null } });
    writer.print(node, changes ? operation : `already ${operation}`);
  }
}
