import { withOffer } from '../../base/offered-command';
import { shellWord } from '../../base/shell-word';
import { generateUid } from '../../cluster/api/identity';
import { StatusError } from '../../cluster/api/types';
import { LOOPBACK } from '../../cluster/nodes/network/dns';
import { runUidOf } from '../../cluster/nodes/runtime/pod-runs';
import type { Pod } from '../../cluster/types';
import { taskOf } from '../../sh/task';
import type { Command, Invocation } from '../command';
import { asPodReference, bestToEnter, podsFor } from '../containers/pods';
import { KubectlError, throwAll, UsageError } from '../errors';
import { listenersOn, type Accept } from '../forwarding/listeners';
import { resolvePort, type ForwardedPort } from '../forwarding/ports';
import { logLine } from '../log-line';
import { checkPodAccess } from '../server';
import { findTargets } from '../targets';

const FIRST_UNPRIVILEGED_PORT = 1024;
const FIRST_FREE_PORT = 40_000;

export const portForward: Command = {
  path: 'port-forward',
  flags: ['address', 'pod-running-timeout'],
  async run(call) {
    const [name, ...words] = call.args;
    if (name === undefined || words.length === 0)
      throw new UsageError(call, 'TYPE/NAME and list of ports are required for port-forward');
    const { objects, errors } = await findTargets(call, [asPodReference(name)]);
    throwAll(errors);
    const pod = bestToEnter(await podsFor(call, objects[0]!, 'cannot attach to'));
    const ports = words.map((word) => resolvePort(word, objects[0]!, pod));
    if (pod.status.phase !== 'Running')
      throw new KubectlError(`unable to forward port because pod is not running. Current status=${pod.status.phase}`);
    const addresses = addressesOf(call);
    try {
      checkPodAccess(call.server, pod, 'portforward');
      call.server.kubelets.dial(pod);
    } catch (error) {
      throw error instanceof StatusError ? new KubectlError(`error upgrading connection: ${error.message}`) : error;
    }
    await forward(call, pod, ports, addresses);
  },
};

function addressesOf({ flags }: Invocation): string[] {
  const addresses = flags.list('address').flatMap((address) => {
    if (address === 'localhost') return [LOOPBACK, '[::1]'];
    if (/^\d+(\.\d+){3}$/.test(address)) return address;
    if (/^[\da-f]*(:[\da-f]*){2,7}$/.test(address)) return `[${address}]`;
    throw new KubectlError(`${address} is not a valid IP`);
  });
  return [...new Set(addresses)];
}

function bindFailure({ proc }: Invocation, address: string, port: number): string | undefined {
  if (!/^(127\.|0\.0\.0\.0$|\[::1?\]$)/.test(address)) return 'cannot assign requested address';
  if (port < FIRST_UNPRIVILEGED_PORT && proc.machine.user.uid !== 0) return 'permission denied';
  return listenersOn(proc.machine).has(port) ? 'address already in use' : undefined;
}

/** Says where it listens, or why it cannot. */
function announce(call: Invocation, { local, remote }: ForwardedPort, addresses: string[]): boolean {
  const { stdout, stderr } = call.proc;
  const failures = addresses.flatMap((address) => {
    const why = bindFailure(call, address, local);
    if (!why) stdout.write(`Forwarding from ${address}:${local} -> ${remote}\n`);
    const network = address.startsWith('[') ? 'tcp6' : 'tcp4';
    return why ? `unable to create listener: Error listen ${network} ${address}:${local}: bind: ${why}` : [];
  });
  if (failures.length < addresses.length) return true;
  stderr.write(
    `Unable to listen on port ${local}: Listeners failed to create with the following errors: [${failures.join(' ')}]\n`,
  );
  return false;
}

/** The runtime's error for a port that nothing listens on, or for a Pod that has gone. */
function forwardingError(
  { server: { random } }: Invocation,
  { local, remote }: ForwardedPort,
  isRefused: boolean,
): string {
  const sandbox = random.hex(64);
  const refused = (network: string, address: string): string =>
    `dial ${network} ${address}:${remote}: connect: connection refused`;
  const why = isRefused
    ? `failed to execute portforward in network namespace "/var/run/netns/cni-${generateUid(random)}": failed to connect to localhost:${remote} inside namespace "${sandbox}", IPv4: ${refused('tcp4', LOOPBACK)} IPv6 ${refused('tcp6', '[::1]')} `
    : `network namespace for sandbox "${sandbox}" is closed`;
  return `an error occurred forwarding ${local} -> ${remote}: error forwarding port ${remote} to pod ${sandbox}, uid : ${why}`;
}

/** Until Ctrl-C, or until a connection fails in the Pod. */
async function forward(call: Invocation, pod: Pod, ports: ForwardedPort[], addresses: string[]): Promise<void> {
  const { proc, server } = call;
  const task = taskOf(proc);
  const listeners = listenersOn(proc.machine);
  let isLost = false;
  let wake: (() => void) | undefined;
  const acceptFor =
    (port: ForwardedPort): Accept =>
    (path) => {
      proc.stdout.write(`Handling connection for ${port.local}\n`);
      const connection = server.kubelets.network.connectInPod(runUidOf(pod), port.remote, path);
      if (!connection.failure) return connection;
      const error = JSON.stringify(forwardingError(call, port, connection.failure === 'refused'));
      proc.stderr.write(logLine('E', proc.now(), 'portforward.go:424', `"Unhandled Error" err=${error}`));
      isLost = true;
      wake?.();
      return { address: LOOPBACK, failure: 'closed' };
    };

  const opened: number[] = [];
  try {
    for (const { local: wanted, remote } of ports) {
      let local = wanted || FIRST_FREE_PORT;
      while (!wanted && listeners.has(local)) local++;
      if (!announce(call, { local, remote }, addresses)) continue;
      listeners.set(local, acceptFor({ local, remote }));
      opened.push(local);
    }
    if (opened.length === 0) {
      const list = ports.map(({ local, remote }) => `{${local} ${remote}}`).join(' ');
      throw new KubectlError(`unable to listen on any of the requested ports: [${list}]`);
    }
    if (proc.stdin.isTerminal && task.job === undefined) offerBackground(call);
    proc.trap('INT');
    await task.waitForInput((listener) => {
      wake = listener;
      return () => (wake = undefined);
    });
  } finally {
    for (const port of opened) listeners.delete(port);
  }
  if (isLost) throw new KubectlError('lost connection to pod');
}

function offerBackground({ proc }: Invocation): void {
  const note = 'This holds the terminal. To use curl beside it, press Ctrl-C and start it again in the background:';
  proc.note(withOffer(note, `kubectl ${proc.argv.slice(1).map(shellWord).join(' ')} &`));
}
