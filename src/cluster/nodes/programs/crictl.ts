import { CommandError, notSimulated } from '../../../sh/errors';
import { parseOptions } from '../../../sh/text/options';
import { print } from '../../../sh/tools/tool';
import type { Process } from '../../../sh/types';
import { imageOf } from '../images/catalog';
import { digestOf, parseImage } from '../images/reference';
import { locationOf } from '../machine/processes';
import type { Instance, PodRun } from '../runtime/pod-runs';
import { durationInWords } from './durations';
import type { ProgramNeeds } from './needs';

interface Listed {
  run: PodRun;
  name: string;
  instance: Instance;
}

const ID_LENGTH = 13;
const shortImageId = (image: string): string => digestOf(`config of ${parseImage(image).full}`, ID_LENGTH);

function table(rows: string[][]): string {
  const width = (column: number): number => Math.max(17, ...rows.map((row) => row[column]?.length ?? 0)) + 3;
  const widths = (rows[0] ?? []).map((_, column) => width(column));
  return rows
    .map(
      (row) =>
        `${row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join('')
          .trimEnd()}\n`,
    )
    .join('');
}

/** The runtime's own view of a node, which needs neither the API server nor the kubelet. */
export function crictl({ runs, runtime }: Pick<ProgramNeeds, 'runs' | 'runtime'>, proc: Process): number {
  const { node } = locationOf(proc);
  const [, verb = 'with no command', ...args] = proc.argv;
  const containers = runs
    .on(node)
    .flatMap((run) =>
      run.containers.flatMap(({ name, current, previous }) =>
        [current, previous].flatMap((instance): Listed[] => (instance ? [{ run, name, instance }] : [])),
      ),
    );
  if (verb === 'ps') return listContainers(proc, containers, args);
  if (verb === 'logs') {
    const [id] = parseOptions(args, '').operands;
    const found = id ? containers.find(({ instance }) => instance.id.startsWith(id)) : undefined;
    if (!found) throw new CommandError(`an error occurred when try to find container "${id ?? ''}": not found`);
    for (const { text, stderr } of runtime.readLogs(found.instance))
      proc[stderr ? 'stderr' : 'stdout'].write(`${text}\n`);
    return 0;
  }
  if (verb !== 'images' || args.length > 0) throw notSimulated([verb, ...args].join(' '));
  const rows = runtime
    .listImages(node)
    .sort()
    .map((image) => {
      const { registry, repository, tag = '<none>' } = parseImage(image);
      return [
        `${registry}/${repository}`,
        tag,
        shortImageId(image),
        `${Number((imageOf(image).bytes / 1e6).toPrecision(3))}MB`,
      ];
    });
  return print(proc, table([['IMAGE', 'TAG', 'IMAGE ID', 'SIZE'], ...rows]));
}

function listContainers(proc: Process, containers: Listed[], args: string[]): number {
  const { flags } = parseOptions(args, 'aqn:', { long: { all: 'a', quiet: 'q', name: 'n' } });
  const shown = containers
    .filter(({ name, instance }) => (flags.has('a') || !instance.exit) && name.includes(flags.get('n') ?? ''))
    .sort((a, b) => b.instance.startedAt - a.instance.startedAt);
  if (flags.has('q')) return print(proc, shown.map(({ instance }) => `${instance.id}\n`).join(''));
  const rows = shown.map(({ run: { uid, pod }, name, instance }) => [
    instance.id.slice(0, ID_LENGTH),
    shortImageId(instance.image),
    `${durationInWords(proc.now() - (instance.startedAt || (instance.exit?.at ?? 0)))} ago`,
    instance.exit ? 'Exited' : 'Running',
    name,
    String(instance.restartCount),
    digestOf(`${uid} ${instance.sandbox}`, ID_LENGTH),
    pod.metadata.name,
    pod.metadata.namespace ?? '',
  ]);
  return print(
    proc,
    table([['CONTAINER', 'IMAGE', 'CREATED', 'STATE', 'NAME', 'ATTEMPT', 'POD ID', 'POD', 'NAMESPACE'], ...rows]),
  );
}
