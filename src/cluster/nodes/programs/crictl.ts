import { CommandError, notSimulated } from '../../../sh/errors';
import { parseOptions } from '../../../sh/text/options';
import { print } from '../../../sh/tools/tool';
import type { Process } from '../../../sh/types';
import { knownHost } from '../kubelet/context';
import { imageOf } from '../images/catalog';
import { imagesOn } from '../kubelet/image-pulls';
import { digestOf, parseImage } from '../images/reference';
import { siteOf } from './installed';
import type { Instance, PodRun } from '../runtime/pod-runs';
import { durationInWords } from './durations';
import { bootKubelet, stopKubelet } from '../fleet';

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
export function crictl(proc: Process): number {
  const { kubelet, node } = siteOf(proc);
  const [, verb = 'with no command', ...args] = proc.argv;
  const containers = kubelet.runs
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
    for (const { text, stderr } of kubelet.logs.read(found.instance))
      proc[stderr ? 'stderr' : 'stdout'].write(`${text}\n`);
    return 0;
  }
  if (verb !== 'images' || args.length > 0) throw notSimulated([verb, ...args].join(' '));
  const rows = imagesOn(kubelet, node)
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

/** For the kubelet's service alone. */
export function systemctl(proc: Process): number {
  const { kubelet, node } = siteOf(proc);
  const [, verb = '', ...units] = proc.argv;
  const known = ['start', 'stop', 'restart', 'is-active', 'status'].includes(verb);
  if (!known || !/^kubelet(\.service)?$/.test(units.join(' ')))
    throw notSimulated(proc.argv.slice(1).join(' ') || 'listing units');
  if (verb === 'stop' || verb === 'restart')
    stopKubelet(kubelet, node, 'its service was stopped, though its containers run on');
  if (verb === 'start' || verb === 'restart') bootKubelet(kubelet, node);
  if (verb !== 'is-active' && verb !== 'status') return 0;

  const { running, since } = knownHost(kubelet, node);
  const state = `${running ? 'active (running)' : 'inactive (dead)'} since ${new Date(since).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
  const unit = `${running ? '●' : '○'} kubelet.service - kubelet: The Kubernetes Node Agent`;
  print(proc, verb === 'status' ? `${unit}\n     Active: ${state}\n` : `${running ? 'active' : 'inactive'}\n`);
  return running ? 0 : 3;
}
