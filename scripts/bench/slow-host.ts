// Serves the built site gzipped, over a line of limited speed. The browser's own throttling would miss the worker's downloads.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { lookup } from 'mrmime';
import { DIST } from '../../e2e/support/site';
import { readSite } from '../../src/cli/site';

const ROUND_TRIP_MS = 20;
const PIECE_BYTES = 16_384;

export async function withSlowHost<T>(megabitsPerSecond: number, work: (url: string) => Promise<T>): Promise<T> {
  const files = new Map([...readSite(DIST)].map(([path, bytes]) => [path, gzipSync(bytes)]));
  let lineFreeAt = 0;

  /** All downloads take turns on the one line, a piece at a time. */
  function send(bytes: number): Promise<void> {
    lineFreeAt = Math.max(lineFreeAt, performance.now()) + (bytes * 8) / (megabitsPerSecond * 1000);
    return setTimeout(lineFreeAt - performance.now());
  }

  const server = createServer((request, response) => {
    const path = new URL(request.url!, 'http://host').pathname.slice(1) || 'index.html';
    const body = files.get(path);
    async function respond(bytes: Buffer): Promise<void> {
      await setTimeout(ROUND_TRIP_MS);
      response.writeHead(200, { 'content-type': lookup(path), 'content-encoding': 'gzip' });
      for (let start = 0; start < bytes.length && !response.destroyed; start += PIECE_BYTES) {
        const piece = bytes.subarray(start, start + PIECE_BYTES);
        await send(piece.length);
        response.write(piece);
      }
      response.end();
    }
    if (body) void respond(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await work(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  } finally {
    server.close();
  }
}
