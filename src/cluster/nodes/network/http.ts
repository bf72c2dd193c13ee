import { own } from '../../../base/json';
import { resolvePath } from '../../../sh/files';
import type { FileSystem } from '../../../sh/types';
import { imageOf } from '../images/catalog';
import type { MachineStats } from '../machine/stats';
import type { Listener, RunningContainer } from '../runtime/pod-runs';

export interface Reply {
  status: number;
  body: string;
}

export interface Server {
  container: RunningContainer;
  listener: Listener;
}

export interface HttpNeeds {
  readonly filesOf: (container: RunningContainer) => FileSystem;
  readonly statsOf: (node: string) => MachineStats;
}

const NOT_FOUND = '<html><head><title>404 Not Found</title></head><body><h1>404 Not Found</h1></body></html>\n';
const HTTPD_NOT_FOUND =
  '<HTML><HEAD><TITLE>404 Not Found</TITLE></HEAD>\n<BODY><H1>404 Not Found</H1>\nThe requested URL was not found\n</BODY></HTML>\n';

/** A server's answer to a GET of `target`. */
export function respond({ filesOf, statsOf }: HttpNeeds, { container, listener }: Server, target: string): Reply {
  const [path = '/'] = target.split('?');
  if (listener.reply !== undefined) {
    const [, status = '200', body = listener.reply] =
      /^HTTP\/\S+ (\d+)[^]*?\r?\n\r?\n([^]*)/.exec(listener.reply) ?? [];
    return { status: Number(status), body };
  }
  const { daemon, unknown } = imageOf(container.instance.image);
  const root = listener.root ?? daemon?.root;
  const missing = listener.root ? HTTPD_NOT_FOUND : NOT_FOUND;
  if (root) return serveFile(filesOf(container), resolvePath(root, `.${resolvePath('/', path)}`), missing);
  const page = own(daemon?.routes, path) ?? (unknown || !daemon?.routes ? '' : undefined);
  if (page === undefined) return { status: 404, body: '404 page not found\n' };
  return { status: 200, body: typeof page === 'string' ? page : page(statsOf(container.run.node)) };
}

function serveFile(fs: FileSystem, path: string, missing: string): Reply {
  const entry = fs.stat(fs.stat(path)?.type === 'directory' ? resolvePath(path, 'index.html') : path);
  if (entry?.type === 'file') return { status: 200, body: entry.text };
  return { status: 404, body: missing };
}
