import { WORKER_FILE } from '../../offline/release';
import { withFiles, withoutOffline, type SiteFiles } from '../site';

const RETIRING_WORKER = `oninstall = () => skipWaiting();
onactivate = (event) => event.waitUntil(
  registration.unregister().then(() => clients.matchAll()).then((pages) => pages.forEach((page) => page.navigate(page.url))),
);`;

/** Turns offline use off, and replaces the service worker of an earlier `serve` on this port, which would go on showing its own site. */
export const withRetiringWorker = (site: SiteFiles): SiteFiles =>
  withFiles(withoutOffline(site), { [WORKER_FILE]: RETIRING_WORKER });
