import type { Api } from '../cluster/api/types';
import { quote } from '../cluster/go-format';
import type { Invocation } from './command';
import { KubectlError, NotSimulatedError, PlainError } from './errors';
import { DurationError, parseDuration } from './flags/duration';
import { kubeconfigPath, readKubeconfig, SERVER, type Kubeconfig } from './kubeconfig';

/** The global flags that every command honours. The last four change nothing that a real run prints. */
export const CONNECTION_FLAGS = [
  'namespace',
  'context',
  'cluster',
  'user',
  'server',
  'kubeconfig',
  'as',
  'as-group',
  'as-uid',
  'request-timeout',
  'cache-dir',
  'disable-compression',
  'insecure-skip-tls-verify',
  'match-server-version',
];

/** Where kubectl goes when no context names a cluster. */
const FALLBACK_SERVER = 'http://localhost:8080';

export function loadKubeconfig(call: Invocation): Kubeconfig {
  const path = kubeconfigPath(call);
  const named = call.flags.string('kubeconfig');
  if (named && !call.proc.fs.stat(path)) throw new KubectlError(`stat ${named}: no such file or directory`);
  return readKubeconfig(call.proc.fs, path);
}

/** The kubeconfig's current context, with the global flags laid over it. */
export function currentContext(call: Invocation): { namespace: string; server: string; authenticated: boolean } {
  const { flags } = call;
  const config = loadKubeconfig(call);
  const name = flags.string('context') || config['current-context'];
  const context = config.contexts.find((entry) => entry.name === name)?.context;
  if (name && !context)
    throw new PlainError(`Error in configuration: context was not found for specified context: ${name}`);

  const clusterName = flags.string('cluster') || context?.cluster;
  const cluster = config.clusters.find((entry) => entry.name === clusterName)?.cluster;
  if (flags.string('cluster') && !cluster) throw new KubectlError(`no server found for cluster ${quote(clusterName!)}`);

  // Some commands have a --user of their own, which is a list.
  const userFlag = /^(create|set) /.test(call.path) ? '' : flags.string('user');
  const authenticated = config.users.some((entry) => entry.name === (userFlag || context?.user));
  if (userFlag && !authenticated) throw new KubectlError(`auth info ${quote(userFlag)} does not exist`);

  return {
    namespace: flags.string('namespace') || context?.namespace || 'default',
    server: flags.string('server') || cluster?.server || FALLBACK_SERVER,
    authenticated,
  };
}

/** In milliseconds, and Infinity if there is none. */
export function requestTimeout({ flags }: Invocation): number {
  const text = flags.string('request-timeout');
  try {
    return parseDuration(/^\d+$/.test(text) ? `${text}s` : text || '0') || Infinity;
  } catch (error) {
    if (!(error instanceof DurationError)) throw error;
    throw new KubectlError(
      'Invalid timeout value. Timeout must be a single integer in seconds, or an integer followed by a corresponding time unit (e.g. 1s | 2m | 3h)',
    );
  }
}

/** The API, if the server is there to answer. */
export function connect(call: Invocation): Api {
  const { server, authenticated } = currentContext(call);
  requestTimeout(call);
  if (server !== SERVER && server !== FALLBACK_SERVER) throw new NotSimulatedError(`a server at ${server}`);
  if (server !== SERVER || !call.server.isUp())
    throw new PlainError(
      `The connection to the server ${new URL(server).host} was refused - did you specify the right host or port?`,
    );
  if (!authenticated) throw new NotSimulatedError('a context without a user');
  return call.server.userApi;
}
