// Each release has a cache of its own. A new one takes over as soon as it is whole, and reloads nothing:
// open pages go on finding their chunks in the older caches, which stay until no page is open.

import { isImmutable, type Release } from './release';
import type { FetchEvent, ServiceWorkerScope } from './scope';

declare const self: ServiceWorkerScope;
declare const RELEASE: Release;

const { scope } = self.registration;
/** Several labs may share an origin. */
const PREFIX = `daemonset-lab ${scope} `;
const CACHE = PREFIX + RELEASE.id;

async function download(path: string): Promise<Response> {
  // What the page has just loaded comes from the browser's cache. The query gets the rest past a CDN's old copy.
  const response = isImmutable(path)
    ? await fetch(path, { cache: 'force-cache', priority: 'low' }).then((found) =>
        isSound(path, found) ? found : fetch(path, { cache: 'reload', priority: 'low' }),
      )
    : await fetch(`${path}?release=${RELEASE.id}`, { cache: 'no-cache', priority: 'low' });
  if (!isSound(path, response)) throw new Error(`${path} is missing.`);
  // Some hosts redirect index.html to its folder, and a page cannot be answered with a redirected response.
  return response.redirected ? new Response(response.body, response) : response;
}

/** Some hosts answer for a missing file with their index page. */
function isSound(path: string, { ok, headers }: Response): boolean {
  return ok && (path.endsWith('.html') || !headers.get('content-type')?.includes('text/html'));
}

/** One file at a time, to leave the network to the learner. An attempt that is cut short resumes at the next visit. */
async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const path of RELEASE.files) {
    if (await cache.match(path)) continue;
    const unchanged = isImmutable(path) ? await caches.match(path) : undefined;
    await cache.put(path, unchanged ?? (await download(path)));
  }
  await self.skipWaiting();
}

async function dropOldReleases({ resultingClientId }: FetchEvent): Promise<void> {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const open = (await self.clients.matchAll()).filter(({ id }) => id !== resultingClientId);
  if (open.length > 0 || self.registration.installing || self.registration.waiting) return;
  // Caches are listed oldest first, and a later one is a download to resume.
  for (const name of names.slice(0, Math.max(names.indexOf(CACHE), 0))) await caches.delete(name);
}

async function respond(path: string, request: Request): Promise<Response> {
  const options = { ignoreVary: true, cacheName: isImmutable(path) ? undefined : CACHE };
  return (await caches.match(path, options).catch(() => undefined)) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const [address = ''] = request.url.split(/[?#]/);
  if (request.method !== 'GET' || !address.startsWith(scope)) return;
  const path = address.slice(scope.length) || 'index.html';
  if (!isImmutable(path) && !RELEASE.files.includes(path)) return;
  event.respondWith(respond(path, request));
  if (request.mode === 'navigate') event.waitUntil(dropOldReleases(event));
});
