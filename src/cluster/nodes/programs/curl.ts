import { CommandError, notSimulated } from '../../../sh/errors';
import { resolvePath } from '../../../sh/files';
import { parseOptions } from '../../../sh/text/options';
import type { Process } from '../../../sh/types';
import { parseUrl, request, statusLine, type ClientNeeds } from './client';

const LONG = {
  silent: 's',
  'show-error': 'S',
  fail: 'f',
  head: 'I',
  include: 'i',
  insecure: 'k',
  location: 'L',
  output: 'o',
  'write-out': 'w',
  'max-time': 'm',
  'connect-timeout': 'm',
  header: 'H',
  ipv4: '4',
  'no-progress-meter': 'N',
  'no-buffer': 'N',
  noproxy: 'H',
};

export function curl(needs: ClientNeeds, proc: Process): number {
  const { flags, operands } = parseOptions(proc.argv.slice(1), '4NsSfIikLo:w:m:H:', { long: LONG });
  if (operands.length === 0) throw new CommandError("try 'curl --help' or 'curl --manual' for more information", 2);
  const fail = (code: number, message: string): number => {
    if (!flags.has('s') || flags.has('S')) proc.stderr.write(`curl: (${code}) ${message}\n`);
    return code;
  };
  const fetchOne = (url: string): number => {
    const target = parseUrl(url);
    const { address, failure, reply } = request(needs, proc, target);
    const refused = reply && reply.status >= 400 && flags.has('f');
    if (reply && !refused) {
      const head = `${statusLine(reply.status)}\r\nContent-Length: ${reply.body.length}\r\n\r\n`;
      const text = flags.has('I') ? head : flags.has('i') ? head + reply.body : reply.body;
      const file = flags.get('o') ?? '-';
      if (file === '-') proc.stdout.write(text);
      else if (file !== '/dev/null') proc.fs.write(resolvePath(proc.cwd, file), text);
    }
    proc.stdout.write(writeOut(flags.get('w') ?? '', reply?.status ?? 0));
    if (!address) return fail(6, `Could not resolve host: ${target.host}`);
    if (failure === 'closed') return fail(52, 'Empty reply from server');
    if (!reply)
      return fail(7, `Failed to connect to ${target.host} port ${target.port} after 0 ms: Couldn't connect to server`);
    return refused ? fail(22, `The requested URL returned error: ${reply.status}`) : 0;
  };
  return operands.map(fetchOne).at(-1) ?? 0;
}

function writeOut(format: string, status: number): string {
  return format.replaceAll('\\n', '\n').replace(/%\{(\w*)\}/g, (whole, name) => {
    if (name !== 'http_code' && name !== 'response_code') throw notSimulated(whole);
    return String(status).padStart(3, '0');
  });
}
