import { StatusError } from '../../cluster/api/types';
import { imageOf } from '../../cluster/nodes/images/catalog';
import type { LogLine } from '../../cluster/nodes/nodes';
import { isPodReady, isPodTerminal } from '../../cluster/pods';
import { keyOf, type core, type Pod } from '../../cluster/types';
import type { Invocation } from '../command';
import { isReportable, KubectlError, PlainError } from '../errors';
import { checkPodAccess } from '../server';
import { deadlineAfter, TIMED_OUT, watchObject } from '../watch';
import { followLogs, lineText } from './log-streams';
import { allocateTerminal, defaultContainer, findContainer } from './pods';

const GREETING = `All commands and output from this session will be recorded in container logs, including credentials and sensitive information passed through the command prompt.
If you don't see a command prompt, try pressing enter.
`;

/** `kubectl run -i`: waits for the Pod to start, joins its container, and fails if that does. */
export async function attachToNewPod(call: Invocation, created: Pod): Promise<void> {
  const pod = await awaitPod(call, created, (current) => isPodReady(current) || isPodTerminal(current));
  const container = defaultContainer(call, pod, call.flags.bool('quiet'));
  await attachOrPrintLogs(call, pod, container);
  if (pod.spec.restartPolicy === 'Always') return;
  const ended = await awaitPod(call, pod, isPodTerminal);
  const { exitCode = 0, reason = '', message = '' } = ended.status.containerStatuses?.[0]?.state?.terminated ?? {};
  if (exitCode !== 0) throw new PlainError(`pod ${keyOf(pod)} terminated (${reason})\n${message}`, exitCode);
}

async function followOutput(call: Invocation, pod: Pod, container: string, tty: boolean): Promise<void> {
  const { flags, proc } = call;
  if (flags.bool('stdin')) proc.note('The lab passes input only to a container that runs a bare shell.');
  const write = (line: LogLine): boolean => {
    (line.stderr && !tty ? proc.stderr : proc.stdout).write(lineText(line));
    return true;
  };
  await followLogs(call, [{ pod, container, write }]);
}

/** The command of a container that has nothing to do but read its input: a bare shell, perhaps in a chroot. */
function interactiveShell(container: core.Container | undefined): string[] | undefined {
  if (!container?.stdin) return undefined;
  const { cmd = ['sh'], unknown } = imageOf(container.image);
  const given = [...(container.command ?? []), ...(container.args ?? [])];
  const argv = given.length > 0 ? given : unknown ? ['sh'] : cmd;
  return /^(chroot \S+|(chroot \S+ )?(\S*\/)?(ba|a|da)?sh( -[il]+)?)$/.test(argv.join(' ')) ? argv : undefined;
}

/** A container that has already ended, or cannot be joined, can only show what it printed. */
export async function attachOrPrintLogs(call: Invocation, pod: Pod, container: string): Promise<void> {
  const { proc, server } = call;
  try {
    if (!isPodTerminal(pod) && server.kubelets.isRunning(pod, container)) return await attachTo(call, pod, container);
  } catch (error) {
    if (!isReportable(error)) throw error;
    proc.stderr.write(
      `warning: couldn't attach to pod/${pod.metadata.name}, falling back to streaming logs: ${error.message}\n`,
    );
  }
  checkPodAccess(server, pod, 'log');
  proc.stdout.write(server.kubelets.logs(pod, container).map(lineText).join(''));
}

export async function attachTo(call: Invocation, pod: Pod, container: string): Promise<void> {
  const { flags, proc, server } = call;
  const quiet = flags.bool('quiet');
  const spec = findContainer(pod, container);
  if (flags.bool('tty') && !spec?.tty && !quiet)
    proc.stderr.write(`error: Unable to use a TTY - container ${container} did not allocate one\n`);
  const tty = Boolean(spec?.tty) && allocateTerminal(call, true);
  if (!quiet) proc.stderr.write(GREETING);
  checkPodAccess(server, pod, 'attach');
  if (!server.kubelets.isRunning(pod, container))
    throw new KubectlError(
      `Internal error occurred: unable to upgrade connection: container ${container} not found in pod ${pod.metadata.name}_${pod.metadata.namespace}`,
    );
  // The runtime has no separate stderr to give for a container with a terminal.
  if (spec?.tty && !tty) throw new KubectlError('error stream protocol error: unknown error');
  const shell = flags.bool('stdin') && interactiveShell(spec);
  if (!shell) return followOutput(call, pod, container, tty);
  await server.kubelets.exec(proc, pod, container, shell, { stdin: true, tty, attach: true });
  if (!tty || quiet || pod.spec.restartPolicy !== 'Always') return;
  const again = `'kubectl attach ${pod.metadata.name} -c ${container} -i -t'`;
  proc.stdout.write(
    pod.spec.ephemeralContainers?.some(({ name }) => name === container)
      ? `Session ended, the ephemeral container will not be restarted but may be reattached using ${again} if it is still running\n`
      : `Session ended, resume using ${again} command when the pod is running\n`,
  );
}

export async function awaitPod(call: Invocation, pod: Pod, done: (pod: Pod) => boolean): Promise<Pod> {
  let latest = pod;
  const reached = await watchObject(
    call,
    pod,
    deadlineAfter(call, call.flags.duration('pod-running-timeout')),
    ({ type, object }) => {
      if (type === 'DELETED') throw new StatusError(404, 'NotFound', 'pods "" not found');
      return done((latest = object as Pod));
    },
  );
  if (!reached) throw new KubectlError(TIMED_OUT);
  return latest;
}
