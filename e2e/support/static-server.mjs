// Serves a folder at a URL as a plain static host would: node static-server.mjs FOLDER URL
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ttf': 'font/ttf',
};

const [folder, address] = process.argv.slice(2);
const base = new URL(address);

async function respond(request, response) {
  // Parsing as a URL resolves any `..`, so a path that keeps the prefix stays inside the folder.
  const { pathname } = new URL(request.url, base);
  const name = pathname.slice(base.pathname.length) + (pathname.endsWith('/') ? 'index.html' : '');
  const body = pathname.startsWith(base.pathname) && (await readFile(join(folder, name)).catch(() => undefined));
  if (body) response.writeHead(200, { 'content-type': TYPES[extname(name)] ?? 'application/octet-stream' }).end(body);
  else response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
}

createServer((request, response) => void respond(request, response)).listen(Number(base.port), base.hostname);
