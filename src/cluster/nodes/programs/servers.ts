import { CommandError, notSimulated } from '../../../sh/errors';
import { resolvePath } from '../../../sh/files';
import { parseOptions } from '../../../sh/text/options';
import type { Process } from '../../../sh/types';
import { locationOf } from '../machine/processes';
import type { Listener } from '../runtime/pod-runs';
import { request } from './client';
import type { ProgramNeeds } from './needs';

type ServerNeeds = Pick<ProgramNeeds, 'network' | 'recorder' | 'runs'>;

/** Opens a port until the container exits. Returns a function that closes it sooner. */
export function listen(
  { recorder, runs }: Pick<ProgramNeeds, 'recorder' | 'runs'>,
  proc: Process,
  listener: Listener,
): () => void {
  const { container: key = '' } = locationOf(proc);
  const id = runs.running(key)?.instance.id;
  const change = (added: Listener[]): void =>
    recorder.perform(`listen ${listener.port}`, () => {
      const container = runs.running(key);
      if (!container || container.instance.id !== id) return;
      const others = (container.instance.listeners ?? []).filter(({ port }) => port !== listener.port);
      runs.updateInstance(container.run, container.spec.name, { listeners: [...others, ...added] });
    });
  change([listener]);
  return () => change([]);
}

function freePort({ network, recorder, runs }: ServerNeeds, proc: Process, text: string): number {
  const { node, container = '' } = locationOf(proc);
  const port = Number(text.slice(text.lastIndexOf(':') + 1));
  if (!Number.isInteger(port) || port < 1 || port > 65535) throw new CommandError(`bad port '${text}'`);
  const isTaken = (): boolean => network.serverAt(node, runs.running(container)?.run.ip ?? '', port) !== undefined;
  if (recorder.observe(`bind ${port}`, isTaken)) throw new CommandError('bind: Address already in use');
  return port;
}

async function serveUntilKilled(needs: ServerNeeds, proc: Process, listener: Listener): Promise<number> {
  const close = listen(needs, proc, listener);
  await proc.sleep(Infinity).finally(close);
  return 0;
}

/** BusyBox's httpd, for static files. */
export async function httpd(needs: ServerNeeds, proc: Process): Promise<number> {
  const { flags } = parseOptions(proc.argv.slice(1), 'fvp:h:');
  const root = resolvePath(proc.cwd, flags.get('h') ?? '.');
  if (proc.fs.stat(root)?.type !== 'directory')
    throw new CommandError(`can't change directory to '${flags.get('h')}': No such file or directory`);
  const listener = { port: freePort(needs, proc, flags.get('p') ?? '80'), root };
  if (flags.has('f')) return serveUntilKilled(needs, proc, listener);
  listen(needs, proc, listener);
  return 0;
}

/** Tests a port, or listens on one and gives every caller what it read from its input. */
export async function nc(needs: ServerNeeds, proc: Process): Promise<number> {
  const { flags, operands } = parseOptions(proc.argv.slice(1), 'lkzvnp:w:');
  if (flags.has('l')) {
    const reply = proc.stdin.isTerminal ? '' : await proc.stdin.readAll();
    return serveUntilKilled(needs, proc, {
      port: freePort(needs, proc, flags.get('p') ?? operands.at(-1) ?? ''),
      reply,
    });
  }
  const [host, port] = operands;
  if (!host || !port) throw new CommandError('usage: nc [-zv] HOST PORT');
  const { address, failure } = request(needs, proc, { host, port: Number(port) });
  if (!address) throw new CommandError(`bad address '${host}'`);
  const peer = `${host} (${address}:${port})`;
  const why = failure === 'refused' ? 'Connection refused' : 'No route to host';
  if (flags.has('v')) proc.stderr.write(failure ? `nc: ${peer}: ${why}\n` : `${peer} open\n`);
  if (failure) return 1;
  if (!flags.has('z') && (proc.stdin.isTerminal || (await proc.stdin.readAll()).trim()))
    throw notSimulated('sending data');
  return 0;
}
