import { notFound } from '../../cluster/api/errors';
import { parseQuantity } from '../../cluster/api/quantity';
import type { Resource } from '../../cluster/api/types';
import { keyOf, type Node, type Pod } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { KubectlError, UsageError } from '../errors';
import { alignColumns } from '../printers/columns';
import { storedResource } from '../resource-names';
import { runQuery } from '../targets';

/** In cores and bytes. */
interface Usage {
  cpu: number;
  memory: number;
}

function checkArguments(call: Invocation, usage: string, selectorWord: string): void {
  const { args, flags } = call;
  if (args.length > 1) throw new UsageError(call, usage);
  if (!['', 'cpu', 'memory'].includes(flags.string('sort-by')))
    throw new KubectlError('--sort-by accepts only cpu or memory');
  if (args[0] && (flags.string('selector') || flags.string('field-selector')))
    throw new KubectlError(`only one of NAME or ${selectorWord} can be provided`);
}

function heaviestFirst<T extends Usage>({ flags }: Invocation, items: T[]): T[] {
  const by = flags.string('sort-by') as keyof Usage | '';
  return by ? items.toSorted((a, b) => b[by] - a[by]) : items;
}

function total(parts: Usage[]): Usage {
  return parts.reduce((sum, part) => ({ cpu: sum.cpu + part.cpu, memory: sum.memory + part.memory }), {
    cpu: 0,
    memory: 0,
  });
}

function amounts({ cpu, memory }: Usage): [cpu: string, memory: string] {
  return [`${Math.ceil(Math.round(cpu * 1e6) / 1000)}m`, `${Math.floor(memory / 2 ** 20)}Mi`];
}

function print({ flags, proc }: Invocation, headers: string[], rows: string[][]): void {
  // Every cell of these tables is padded, the last one too.
  proc.stdout.write(
    alignColumns((flags.bool('no-headers') ? rows : [headers, ...rows]).map((cells) => [...cells, ''])),
  );
  proc.note(
    'These figures are estimates by the lab. A new kind cluster needs metrics-server installed for kubectl top.',
  );
}

function noMetrics(resource: Resource, name: string): Error {
  return notFound({ ...resource, plural: `${resource.singular}metrics`, group: 'metrics.k8s.io' }, name);
}

export const topNode: Command = {
  path: 'top node',
  flags: ['selector', 'sort-by', 'no-headers', 'show-capacity', 'use-protocol-buffers'],
  run(call) {
    const { args, flags, server } = call;
    checkArguments(call, 'node [NAME | -l label]', '--selector');
    const resource = storedResource('nodes');
    const nodes = runQuery(call, { resource, name: args[0], labelSelector: flags.string('selector') }) as Node[];
    const measured = nodes.flatMap((node) => {
      const usage = server.kubelets.nodeUsage(node.metadata.name);
      return usage ? { node, ...usage } : [];
    });
    if (measured.length === 0)
      throw args[0] ? noMetrics(resource, args[0]) : new KubectlError('metrics not available yet');

    const rows = heaviestFirst(call, measured).map(({ node: { metadata, status }, ...usage }) => {
      const room = flags.bool('show-capacity') ? status.capacity : status.allocatable;
      const percent = (name: keyof Usage): string =>
        `${Math.trunc((usage[name] / parseQuantity(room?.[name] ?? 1)) * 100)}%`;
      const [cpu, memory] = amounts(usage);
      return [metadata.name, cpu, percent('cpu'), memory, percent('memory')];
    });
    const reporting = new Set(measured.map(({ node }) => node));
    const silent = nodes.filter((node) => !reporting.has(node));
    rows.push(...silent.map(({ metadata }) => [metadata.name, '<unknown>', '<unknown>', '<unknown>', '<unknown>']));
    print(call, ['NAME', 'CPU(cores)', 'CPU(%)', 'MEMORY(bytes)', 'MEMORY(%)'], rows);
  },
};

export const topPod: Command = {
  path: 'top pod',
  flags: [
    'all-namespaces',
    'selector',
    'field-selector',
    'containers',
    'sort-by',
    'sum',
    'no-headers',
    'use-protocol-buffers',
  ],
  run(call) {
    const { args, flags, proc, server } = call;
    checkArguments(call, 'pod [NAME | -l label]', 'selector');
    const everywhere = flags.bool('all-namespaces');
    const resource = storedResource('pods');
    const pods = runQuery(call, {
      resource,
      namespace: everywhere && !args[0] ? undefined : call.namespace,
      name: args[0],
      labelSelector: flags.string('selector'),
      fieldSelector: flags.string('field-selector'),
    }) as Pod[];
    if (pods.length === 0)
      return proc.stderr.write(
        everywhere ? 'No resources found\n' : `No resources found in ${call.namespace} namespace.\n`,
      );

    const measured = pods.flatMap((pod) => {
      const containers = server.kubelets.usage(pod);
      return containers.length > 0 ? { pod, containers, ...total(containers) } : [];
    });
    if (measured.length === 0)
      throw args[0] ? noMetrics(resource, keyOf(pods[0]!)) : new KubectlError('metrics not available yet');

    const byContainer = flags.bool('containers');
    const rows = heaviestFirst(call, measured).flatMap(({ pod: { metadata }, containers, ...usage }) => {
      const names = everywhere ? [metadata.namespace!, metadata.name] : [metadata.name];
      if (!byContainer) return [[...names, ...amounts(usage)]];
      return heaviestFirst(call, containers).map((container) => [...names, container.name, ...amounts(container)]);
    });
    const labels = [...(everywhere ? ['NAMESPACE'] : []), ...(byContainer ? ['POD'] : []), 'NAME'];
    const blanks = labels.map(() => '');
    if (flags.bool('sum')) rows.push([...blanks, '________', '________'], [...blanks, ...amounts(total(measured))]);
    print(call, [...labels, 'CPU(cores)', 'MEMORY(bytes)'], rows);
  },
};
