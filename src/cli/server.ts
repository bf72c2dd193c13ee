import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { lookup } from 'mrmime';
import { isImmutable } from '../offline/release';
import { CommandError, systemReason } from './errors';
import { hashOf, PAGE, type SiteFiles } from './site';

const HOST = '127.0.0.1';

/** Answers a request for a path, which has no leading slash. */
export type Handler = (path: string, request: IncomingMessage, response: ServerResponse) => void;

const compressed = new WeakMap<Buffer, Buffer>();

function gzip(content: Buffer): Buffer {
  if (!compressed.has(content)) compressed.set(content, gzipSync(content));
  return compressed.get(content)!;
}

export function sendFile(site: SiteFiles, path: string, { headers }: IncomingMessage, response: ServerResponse): void {
  const content = site.get(path);
  if (!content) return void response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found\n');
  const type = lookup(path) ?? 'application/octet-stream';
  const etag = `W/"${hashOf(content)}"`;
  response.setHeader('content-type', type.startsWith('text/') ? `${type}; charset=utf-8` : type);
  response.setHeader('cache-control', isImmutable(path) ? 'max-age=31536000, immutable' : 'no-cache');
  response.setHeader('etag', etag);
  response.setHeader('vary', 'accept-encoding');
  if (headers['if-none-match'] === etag) response.writeHead(304).end();
  else if (headers['accept-encoding']?.includes('gzip'))
    response.setHeader('content-encoding', 'gzip').end(gzip(content));
  else response.end(content);
}

/** Listens on loopback, and gives the address. */
export async function listen(port: number, handle: Handler): Promise<string> {
  const server = createServer((request, response) => {
    const { method, url = '' } = request;
    if (method !== 'GET' && method !== 'HEAD') response.writeHead(405, { allow: 'GET, HEAD' }).end();
    else handle(url.replace(/^\/|\?.*/g, '') || PAGE, request, response);
  });
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    throw new CommandError(`Cannot listen on port ${port}: ${systemReason(error)}. Choose another with --port.`);
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
