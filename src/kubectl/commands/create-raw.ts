import { isObject } from '../../base/json';
import { badRequest } from '../../cluster/api/errors';
import { quote } from '../../cluster/go-format';
import type { Invocation } from '../command';
import { KubectlError, NotSimulatedError } from '../errors';
import { readFile } from '../files';
import { JsonSyntaxError, parseJson } from '../manifests/json-syntax';

const EVICTION_PATH = /^\/api\/v1\/namespaces\/([^/]+)\/pods\/([^/]+)\/eviction$/;

function nameIn(body: string): unknown {
  try {
    const eviction = parseJson(body);
    return isObject(eviction) && isObject(eviction.metadata) ? eviction.metadata.name : undefined;
  } catch (error) {
    throw error instanceof JsonSyntaxError ? new NotSimulatedError('a request body that is not JSON') : error;
  }
}

/** `create --raw` is simulated only for evictions, since no other command can evict a DaemonSet's Pod. */
export async function createRaw({ api, flags, proc }: Invocation): Promise<void> {
  const [file, ...others] = flags.list('filename');
  if (file === undefined || others.length > 0)
    throw new KubectlError('--raw can only use a single local file or stdin');
  const [, namespace, name] = EVICTION_PATH.exec(flags.string('raw')) ?? [];
  if (!namespace || !name) throw new NotSimulatedError(`posting to the API path ${quote(flags.string('raw'))}`);
  const body = file === '-' ? await proc.stdin.readAll() : readFile(proc.fs, proc.cwd, file);
  if (nameIn(body) !== name) throw badRequest('name in URL does not match name in Eviction object');
  api.evict(namespace, name, {});
  proc.stdout.write('{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Success","code":201}\n');
}
