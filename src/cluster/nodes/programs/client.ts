import { CommandError } from '../../../sh/errors';
import type { Process } from '../../../sh/types';
import { locationOf } from '../machine/processes';
import type { Connection } from '../network/network';
import type { ProgramNeeds } from './needs';

export interface Target {
  host: string;
  port: number;
  path?: string;
}

const REASONS: Record<number, string> = {
  200: 'OK',
  404: 'Not Found',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
};

export function statusLine(status: number): string {
  return `HTTP/1.1 ${status} ${REASONS[status] ?? ''}`.trimEnd();
}

export function parseUrl(text: string): Required<Target> {
  const [, scheme = 'http', host = '', port, path = '/'] =
    /^(?:(\w+):\/\/)?(\[[^\]]*\]|[^:/?]*)(?::(\d+))?([/?].*)?$/.exec(text) ?? [];
  if (!host) throw new CommandError(`bad URL '${text}'`);
  return { host, port: Number(port ?? (scheme === 'https' ? 443 : 80)), path };
}

export interface ClientNeeds {
  readonly network: Pick<ProgramNeeds['network'], 'connect'>;
  readonly recorder: Pick<ProgramNeeds['recorder'], 'observe'>;
}

export function request({ network, recorder }: ClientNeeds, proc: Process, { host, port, path }: Target): Connection {
  const outcome = recorder.observe(`connect ${host}:${port}${path ?? ''}`, () =>
    network.connect(locationOf(proc), host, port, path),
  );
  if (!outcome.address && host.includes('.'))
    proc.note("Only the simulated cluster's own addresses and names can be reached from the lab.");
  return outcome;
}
