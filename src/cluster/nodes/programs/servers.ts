import { CommandError, notSimulated } from '../../../sh/errors';
import { resolvePath } from '../../../sh/files';
import { parseOptions } from '../../../sh/text/options';
import type { Process } from '../../../sh/types';
import { siteOf } from './installed';
import type { Listener } from '../runtime/pod-runs';
import { request } from './client';
import { serverAt } from '../network/network';

/** Opens a port for as long as the container lives, and gives the function that closes it sooner. */
export function listen(proc: Process, listener: Listener): () => void {
  const { kubelet, container: key = '' } = siteOf(proc);
  const id = kubelet.runs.running(key)?.instance.id;
  const change = (added: Listener[]): void =>
    kubelet.tasks.perform(`listen ${listener.port}`, () => {
      const container = kubelet.runs.running(key);
      if (!container || container.instance.id !== id) return;
      const others = (container.instance.listeners ?? []).filter(({ port }) => port !== listener.port);
      kubelet.runs.updateInstance(container.run, container.spec.name, { listeners: [...others, ...added] });
    });
  change([listener]);
  return () => change([]);
}

function freePort(proc: Process, text: string): number {
  const { kubelet, node, container = '' } = siteOf(proc);
  const port = Number(text.slice(text.lastIndexOf(':') + 1));
  if (!Number.isInteger(port) || port < 1 || port > 65535) throw new CommandError(`bad port '${text}'`);
  const isTaken = (): boolean =>
    serverAt(kubelet, node, kubelet.runs.running(container)?.run.ip ?? '', port) !== undefined;
  if (kubelet.tasks.observe(`bind ${port}`, isTaken)) throw new CommandError('bind: Address already in use');
  return port;
}

async function serveUntilKilled(proc: Process, listener: Listener): Promise<number> {
  const close = listen(proc, listener);
  await proc.sleep(Infinity).finally(close);
  return 0;
}

/** BusyBox's httpd, for static files. */
export async function httpd(proc: Process): Promise<number> {
  const { flags } = parseOptions(proc.argv.slice(1), 'fvp:h:');
  const root = resolvePath(proc.cwd, flags.get('h') ?? '.');
  if (proc.fs.stat(root)?.type !== 'directory')
    throw new CommandError(`can't change directory to '${flags.get('h')}': No such file or directory`);
  const listener = { port: freePort(proc, flags.get('p') ?? '80'), root };
  if (flags.has('f')) return serveUntilKilled(proc, listener);
  listen(proc, listener);
  return 0;
}

/** Tests a port, or listens on one and gives every caller what it read from its input. */
export async function nc(proc: Process): Promise<number> {
  const { flags, operands } = parseOptions(proc.argv.slice(1), 'lkzvnp:w:');
  if (flags.has('l')) {
    const reply = proc.stdin.isTerminal ? '' : await proc.stdin.readAll();
    return serveUntilKilled(proc, { port: freePort(proc, flags.get('p') ?? operands.at(-1) ?? ''), reply });
  }
  const [host, port] = operands;
  if (!host || !port) throw new CommandError('usage: nc [-zv] HOST PORT');
  const { address, failure } = request(proc, { host, port: Number(port) });
  if (!address) throw new CommandError(`bad address '${host}'`);
  const peer = `${host} (${address}:${port})`;
  const why = failure === 'refused' ? 'Connection refused' : 'No route to host';
  if (flags.has('v')) proc.stderr.write(failure ? `nc: ${peer}: ${why}\n` : `${peer} open\n`);
  if (failure) return 1;
  if (!flags.has('z') && (proc.stdin.isTerminal || (await proc.stdin.readAll()).trim()))
    throw notSimulated('sending data');
  return 0;
}
