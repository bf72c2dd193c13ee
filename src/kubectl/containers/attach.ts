import { StatusError } from '../../cluster/api/types';
import type { LogLine } from '../../cluster/nodes/nodes';
import { isPodReady, isPodTerminal } from '../../cluster/pods';
import { keyOf, type core, type Pod } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError, PlainError } from '../errors';
import { deadlineAfter, TIMED_OUT, watchObject } from '../watch';
import { followLogs, lineText } from './log-streams';
import { allocateTerminal, defaultContainer, findContainer } from './pods';

const GREETING = `All commands and output from this session will be recorded in container logs, including credentials and sensitive information passed through the command prompt.
If you don't see a command prompt, try pressing enter.
`;

/** `kubectl run -i`: waits for the Pod to start, joins its container, and fails if that does. */
export async function attachToNewPod(call: Invocation, created: Pod): Promise<void> {
  const { flags, proc, server } = call;
  const quiet = flags.bool('quiet');
  const pod = await awaitPod(call, created, (current) => isPodReady(current) || isPodTerminal(current));
  const container = defaultContainer(call, pod, quiet);
  if (isPodTerminal(pod) || !server.kubelets.isRunning(pod, container))
    proc.stdout.write(server.kubelets.logs(pod, container).map(lineText).join(''));
  else {
    const tty = allocateTerminal(call);
    if (!quiet) proc.stderr.write(GREETING);
    const shell = interactiveShell(findContainer(pod, container));
    await (shell ? runShell(call, pod, container, shell, tty) : followOutput(call, pod, container, tty));
  }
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

/** The shell that a container runs with nothing to do but read its input. */
function interactiveShell(container: core.Container | undefined): string | undefined {
  const [program = 'sh', ...args] = [...(container?.command ?? []), ...(container?.args ?? [])];
  return container?.stdin && args.length === 0 && /(^|\/)(ba|a|da)?sh$/.test(program) ? program : undefined;
}

async function runShell(
  { flags, proc, server }: Invocation,
  pod: Pod,
  container: string,
  shell: string,
  tty: boolean,
): Promise<void> {
  await server.kubelets.exec(proc, pod, container, [shell], { stdin: true, tty, attach: true });
  const { restartPolicy } = pod.spec;
  if (tty && restartPolicy === 'Always' && !flags.bool('quiet'))
    proc.stdout.write(
      `Session ended, resume using 'kubectl attach ${pod.metadata.name} -c ${container} -i -t' command when the pod is running\n`,
    );
}

async function awaitPod(call: Invocation, pod: Pod, done: (pod: Pod) => boolean): Promise<Pod> {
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
