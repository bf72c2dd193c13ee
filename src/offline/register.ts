import { OFFLINE_META, WORKER_FILE } from './release';

const QUIET_MS = 2000;

/** Resolves once nothing on the page is loading, and no download has ended for a while. */
function pageAtRest(): Promise<void> {
  return new Promise((resolve) => {
    const downloads = new PerformanceObserver(wait);
    let timer: number | undefined;
    function wait(): void {
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        if (document.readyState !== 'complete' || document.querySelector('[aria-busy="true"]')) return wait();
        downloads.disconnect();
        resolve();
      }, QUIET_MS);
    }
    downloads.observe({ type: 'resource' });
    wait();
  });
}

/** Stores the whole lab for use with no network, once the page has what it needs. */
export function startOffline(): void {
  if (!document.querySelector(`meta[name="${OFFLINE_META}"]`)) return;
  pageAtRest()
    .then(() => navigator.serviceWorker.register(WORKER_FILE, { updateViaCache: 'none' }))
    // Plain HTTP, a sandbox or blocked storage forbids service workers, and the lab works without one.
    .catch(() => {});
}
