import { withEphemeralContainers } from '../../cluster/api/pod-resources';
import { StatusError } from '../../cluster/api/types';
import { quote } from '../../cluster/go-format';
import type { LogLine } from '../../cluster/nodes/nodes';
import type { Pod } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { isNotFound, KubectlError, throwAll, UsageError } from '../errors';
import { checkPodAccess } from '../server';
import { findTargets } from '../targets';
import { followLogs, lineText, type LogStream } from '../containers/log-streams';
import { asPodReference, DEFAULT_CONTAINER, defaultContainer, findContainer, podsFor } from '../containers/pods';

const USAGE =
  "expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\nPOD or TYPE/NAME is a required argument for the logs command";
const TAIL_WITH_SELECTOR = 10;

export const logs: Command = {
  path: 'logs',
  flags: [
    'all-containers',
    'all-pods',
    'container',
    'follow',
    'ignore-errors',
    'insecure-skip-tls-verify-backend',
    'limit-bytes',
    'max-log-requests',
    'pod-running-timeout',
    'prefix',
    'previous',
    'selector',
    'since',
    'since-time',
    'tail',
    'timestamps',
  ],
  async run(call) {
    const { args, flags, proc } = call;
    if (args.length > 2 || (args.length === 0 && !flags.string('selector'))) throw new UsageError(call, USAGE);
    if (args.length === 1 && flags.string('selector'))
      throw new UsageError(call, 'only a selector (-l) or a POD name is allowed');
    const container = args[1] ?? flags.string('container');
    checkFlags(call, container);
    const streams = (await findPods(call)).flatMap((pod) =>
      containersOf(call, pod, container).map((name) => openStream(call, pod, name)),
    );
    const most = flags.int('max-log-requests');
    if (flags.bool('follow') && streams.length > Math.max(most, 1))
      throw new KubectlError(
        `you are attempting to follow ${streams.length} log streams, but maximum allowed concurrency is ${most}, use --max-log-requests to increase the limit`,
      );
    const notes = streams.flatMap(({ pod, container: name }) => call.server.kubelets.standInNote(pod, name) ?? []);
    const unfinished = streams.filter((stream) => printStored(call, stream));
    for (const note of new Set(notes)) proc.note(note);
    if (flags.bool('follow') && !flags.bool('previous')) await followLogs(call, unfinished);
  },
};

function checkFlags({ args, flags }: Invocation, container: string): void {
  const time = flags.string('since-time');
  if (time && !(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/.test(time) && Date.parse(time))) {
    const failure = /^\d{4}-\d\d-\d\d$/.test(time) ? '"" as "T"' : `${quote(time)} as "2006"`;
    throw new KubectlError(`parsing time ${quote(time)} as "2006-01-02T15:04:05Z07:00": cannot parse ${failure}`);
  }
  if (time && flags.duration('since'))
    throw new KubectlError('at most one of `sinceTime` or `sinceSeconds` may be specified');
  if (flags.bool('all-containers') && container)
    throw new KubectlError(`--all-containers=true should not be specified with container name ${container}`);
  if (flags.has('container') && args.length === 2)
    throw new KubectlError('only one of -c or an inline [CONTAINER] arg is allowed');
  if (flags.int('limit-bytes') < 0) throw new KubectlError('--limit-bytes must be greater than 0');
  if (flags.duration('since') < 0) throw new KubectlError('--since must be greater than 0');
  if (flags.int('tail') < -1) throw new KubectlError('--tail must be greater than or equal to -1');
}

async function findPods(call: Invocation): Promise<Pod[]> {
  const {
    args: [name],
    flags,
    namespace,
    proc,
  } = call;
  const { objects, errors } = await findTargets(call, [name === undefined ? 'pods' : asPodReference(name)]);
  const missing = errors.find(isNotFound);
  if (missing)
    throw new KubectlError(`error from server (NotFound): ${missing.message} in namespace ${quote(namespace)}`);
  throwAll(errors);
  if (objects.length === 0) proc.stderr.write(`No resources found in ${namespace} namespace.\n`);
  if (name === undefined) return objects as Pod[];
  const pods = await podsFor(call, objects[0]!, 'cannot get the logs from');
  if (pods.length === 1 || flags.bool('all-pods')) return pods;
  proc.stderr.write(`Found ${pods.length} pods, using pod/${pods[0].metadata.name}\n`);
  return [pods[0]];
}

function containersOf(call: Invocation, pod: Pod, named: string): string[] {
  if (call.flags.bool('all-containers')) return withEphemeralContainers(pod.spec).map(({ name }) => name);
  if (named && !findContainer(pod, named))
    throw new KubectlError(`container ${named} is not valid for pod ${pod.metadata.name}`);
  const annotated = pod.metadata.annotations?.[DEFAULT_CONTAINER];
  if (!named && annotated && !findContainer(pod, annotated))
    call.proc.stderr.write(`Default container name ${quote(annotated)} not found in pod ${pod.metadata.name}\n`);
  return [named || defaultContainer(call, pod, call.flags.bool('all-pods'))];
}

function openStream({ flags, proc }: Invocation, pod: Pod, container: string): LogStream {
  const prefix = flags.bool('prefix') || flags.bool('all-pods') ? `[pod/${pod.metadata.name}/${container}] ` : '';
  let room = flags.int('limit-bytes') || Infinity;
  const write = (line: LogLine): boolean => {
    // The runtime stamps nanoseconds, and the lab's clock has only milliseconds.
    const stamp = flags.bool('timestamps') ? new Date(line.at).toISOString().replace('Z', '000000Z ') : '';
    const bytes = new TextEncoder().encode(stamp + lineText(line));
    proc.stdout.write(prefix + new TextDecoder().decode(bytes.slice(0, room)));
    room -= bytes.length;
    return room > 0;
  };
  return { pod, container, write };
}

/** Prints what the container has logged so far. Returns false if the stream wants no more lines. */
function printStored({ flags, proc, server, host }: Invocation, stream: LogStream): boolean {
  try {
    checkPodAccess(server, stream.pod, 'log');
    const lines = server.kubelets.logs(stream.pod, stream.container, { previous: flags.bool('previous') });
    host.read?.(stream.pod, 'logs');
    const tail = flags.string('selector') && !flags.has('tail') ? TAIL_WITH_SELECTOR : flags.int('tail');
    const since = flags.duration('since')
      ? proc.now() - flags.duration('since')
      : Date.parse(flags.string('since-time')) || 0;
    return lines
      .slice(tail < 0 ? 0 : Math.max(0, lines.length - tail))
      .every((line) => line.at < since || stream.write(line));
  } catch (error) {
    if (!(error instanceof StatusError) || !flags.bool('ignore-errors')) throw error;
    proc.stdout.write(`error: ${error.message}\n`);
    return false;
  }
}
