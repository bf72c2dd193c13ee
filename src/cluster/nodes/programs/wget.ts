import { CommandError } from '../../../sh/errors';
import { baseName, resolvePath } from '../../../sh/files';
import { parseOptions } from '../../../sh/text/options';
import type { Process } from '../../../sh/types';
import { parseUrl, request, statusLine, type ClientNeeds } from './client';

const LONG = {
  quiet: 'q',
  'server-response': 'S',
  spider: 's',
  'no-check-certificate': 'k',
  'output-document': 'O',
  timeout: 'T',
  tries: 't',
  'user-agent': 'U',
  header: 'H',
};

/** BusyBox's wget. */
export function wget(needs: ClientNeeds, proc: Process): number {
  const { flags, operands } = parseOptions(proc.argv.slice(1), 'qSskO:T:t:U:H:', { long: LONG });
  if (operands.length === 0) throw new CommandError('missing URL');
  const progress = (text: string): void => {
    if (!flags.has('q')) proc.stderr.write(`${text}\n`);
  };
  for (const url of operands) {
    const target = parseUrl(url);
    const { address, failure, reply } = request(needs, proc, target);
    const authority = target.port === 80 ? target.host : `${target.host}:${target.port}`;
    if (!address) throw new CommandError(`bad address '${authority}'`);
    progress(`Connecting to ${authority} (${address}:${target.port})`);
    const why = failure === 'refused' ? 'Connection refused' : 'No route to host';
    if (!reply) throw new CommandError(`can't connect to remote host (${address}): ${why}`);
    if (flags.has('S')) proc.stderr.write(`  ${statusLine(reply.status)}\n`);
    if (reply.status >= 400) throw new CommandError(`server returned error: ${statusLine(reply.status)}`);
    if (flags.has('s')) {
      progress('remote file exists');
      continue;
    }
    const file = flags.get('O') ?? (target.path.endsWith('/') ? 'index.html' : baseName(target.path));
    progress(file === '-' ? 'writing to stdout' : `saving to '${file}'`);
    if (file === '-') proc.stdout.write(reply.body);
    else if (file !== '/dev/null') proc.fs.write(resolvePath(proc.cwd, file), reply.body);
    progress(`${file.padEnd(20)} 100% |${'*'.repeat(32)}| ${String(reply.body.length).padStart(5)}  0:00:00 ETA`);
    progress(file === '-' ? 'written to stdout' : `'${file}' saved`);
  }
  return 0;
}
