import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { lookup } from 'mrmime';
import { readSite, type SiteFiles } from '../../src/cli/site';

const PATH = '/some/deep/path/';

/** A static host that sends no caching headers, and can be given another release or cut off. */
export class StaticHost {
  url = '';
  readonly sent: string[] = [];

  private readonly server = createServer((request, response) => {
    const path = new URL(request.url!, this.url).pathname.slice(PATH.length) || 'index.html';
    const content = this.site.get(path);
    if (!content) return void response.writeHead(404).end();
    this.sent.push(path);
    response.writeHead(200, { 'content-type': lookup(path) ?? 'text/plain', 'content-encoding': 'gzip' });
    response.end(gzipSync(content, { level: 1 }));
  });

  constructor(public site: SiteFiles = readSite(process.env.E2E_DIST ?? 'dist')) {}

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${PATH}`;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
