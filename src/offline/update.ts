/** On a network that drops requests, the stored release is better than a long wait. */
const LONGEST_CHECK_MS = 4000;

/** The lab tidies its address as it starts, which drops a link's state. */
const firstAddress = location.href;

/** The worker that gave this page its code. Another may take the page over at any moment. */
const servedBy = Promise.resolve()
  .then(() => navigator.serviceWorker.controller)
  // Plain HTTP, a sandbox or blocked storage forbids service workers.
  .catch(() => null);

/** Resolves once a worker has taken over, or has given up on a release that is incomplete. */
async function settled(worker: ServiceWorker): Promise<void> {
  while (worker.state !== 'activated' && worker.state !== 'redundant')
    await new Promise((changed) => worker.addEventListener('statechange', changed, { once: true }));
}

/** Stores the site's latest release, and gives whether that is another than this page's. */
async function storeNewRelease(): Promise<boolean> {
  const controller = await servedBy;
  if (!controller) return false;
  const registration = await navigator.serviceWorker.ready;
  await Promise.race([registration.update(), new Promise((resolve) => setTimeout(resolve, LONGEST_CHECK_MS))]);
  const coming = registration.installing ?? registration.waiting;
  if (coming) {
    // The element is gone once the lesson is on show.
    document.getElementById('updating')?.removeAttribute('hidden');
    await settled(coming);
  }
  return registration.active !== controller;
}

/** If this page is from an offline copy that is out of date, loads it again from the new release and never resolves. */
export async function moveToNewRelease(): Promise<void> {
  // Where there is no network, the page carries on with what it has.
  if (!(await storeNewRelease().catch(() => false))) return;
  history.replaceState(null, '', firstAddress);
  location.reload();
  await new Promise(() => {});
}
