import { directoryOf, Link, type Directory, type GeneratedEntry } from '../machine/generated-files';
import type { LogLine } from '../scripts/types';
import type { Logs } from './logs';
import type { Instance, PodRun, PodRuns } from './pod-runs';

/** The directories in which a node's containers' logs appear, by path. */
export function logDirectories(runs: PodRuns, logs: Logs, node: string): Record<string, GeneratedEntry> {
  return {
    '/var/log/pods': cachedDirectory(runs, node, (here) => podLogs(here, logs)),
    '/var/log/containers': cachedDirectory(runs, node, containerLinks),
  };
}

/** A directory that is built again only when the node's Pods have changed. */
function cachedDirectory(podRuns: PodRuns, node: string, build: (runs: PodRun[]) => Directory): GeneratedEntry {
  let built: { runs: readonly PodRun[]; directory: Directory } | undefined;
  return () => {
    const runs = podRuns.on(node);
    if (built?.runs.length !== runs.length || built.runs.some((run, index) => run !== runs[index]))
      built = { runs, directory: build(runs) };
    return built.directory;
  };
}

const podDirectory = ({ uid, pod: { metadata } }: PodRun): string => `${metadata.namespace}_${metadata.name}_${uid}`;

const logPath = (run: PodRun, container: string, instance: Instance): string =>
  `${podDirectory(run)}/${container}/${instance.restartCount}.log`;

function instancesOf(runs: PodRun[]): [PodRun, string, Instance][] {
  return runs.flatMap((run) =>
    run.containers.flatMap(({ name, previous, current }) =>
      [previous, current].flatMap((instance): [PodRun, string, Instance][] =>
        instance ? [[run, name, instance]] : [],
      ),
    ),
  );
}

function podLogs(runs: PodRun[], logs: Logs): Directory {
  return directoryOf([
    ...runs.filter(({ sandbox }) => sandbox > 0).map((run) => [podDirectory(run), {}] as const),
    ...instancesOf(runs).map(
      ([run, name, instance]) =>
        [logPath(run, name, instance), () => logs.read(instance).map(criLine).join('')] as const,
    ),
  ]);
}

function containerLinks(runs: PodRun[]): Directory {
  return directoryOf(
    instancesOf(runs).map(([run, name, instance]) => [
      `${run.pod.metadata.name}_${run.pod.metadata.namespace}_${name}-${instance.id}.log`,
      new Link(`/var/log/pods/${logPath(run, name, instance)}`),
    ]),
  );
}

function criLine({ at, text, stderr }: LogLine): string {
  return `${new Date(at).toISOString().replace('Z', '000000Z')} ${stderr ? 'stderr' : 'stdout'} F ${text}\n`;
}
