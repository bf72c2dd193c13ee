export interface PreviewState {
  /** Changes with any change to the lessons. */
  version: string;
  /** By lesson id. One changes when work that was saved earlier no longer fits its lesson. */
  revisions: Record<string, string>;
  /** The lessons' mistakes, one after another. */
  mistakes: string;
}

/** Runs in the author's page before the lab does. It is sent as its own source text, so it can use no import. */
export function pageScript(loaded: PreviewState, statePath: string): void {
  function forgetStaleWork(): void {
    for (const [id, revision] of Object.entries(loaded.revisions)) {
      const marker = `daemonset-lab-preview:${id}`;
      if (localStorage.getItem(marker) === revision) continue;
      for (const storage of [localStorage, sessionStorage])
        for (const key of Object.keys(storage))
          if (key.startsWith('daemonset-lab:') && isOfLesson(key, storage.getItem(key)!, id)) storage.removeItem(key);
      deleteStored(id);
      localStorage.setItem(marker, revision);
    }
  }

  function isOfLesson(key: string, text: string, id: string): boolean {
    return key.includes(`:${id}:`) || (key.includes(':stash:') && text.includes(`"lesson":"${id}"`));
  }

  // The browser serves this before the lab's own request for the database, which is made later.
  function deleteStored(id: string): void {
    const opening = indexedDB.open('daemonset-lab');
    // Only the lab may create it.
    opening.addEventListener('upgradeneeded', () => opening.transaction!.abort());
    opening.addEventListener('success', () => {
      const tx = opening.result.transaction(['work', 'parts'], 'readwrite');
      const listing = tx.objectStore('work').getAll();
      listing.addEventListener('success', () => {
        for (const { work } of listing.result as { work: { id: string; lesson: string } }[]) {
          if (work.lesson !== id) continue;
          tx.objectStore('work').delete(work.id);
          tx.objectStore('parts').delete(IDBKeyRange.bound([work.id], [work.id, []]));
        }
      });
      opening.result.close();
    });
  }

  const banner = Object.assign(document.createElement('pre'), { role: 'alert', tabIndex: 0 });
  banner.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1000; max-height: 45vh; margin: 0; padding: 16px 20px;
    overflow: auto; white-space: pre-wrap; font: 13px/1.6 ui-monospace, monospace;
    color: #fff; background: #5c1116; border-top: 3px solid #ff8a8a`;

  function show(mistakes: string): void {
    if (!mistakes) return banner.remove();
    const text = `The lesson has mistakes. This page updates once they are put right.\n\n${mistakes}`;
    if (banner.textContent !== text) banner.textContent = text;
    if (!banner.isConnected) document.body.append(banner);
  }

  // It asks again and again, since a stream for each open tab would use up the browser's six connections to a host.
  async function follow(): Promise<void> {
    for (;;) {
      const state = document.hidden
        ? undefined
        : await fetch(statePath)
            .then((response) => response.json() as Promise<PreviewState>)
            .catch(() => undefined);
      if (state && state.version !== loaded.version) return location.reload();
      if (state) show(state.mistakes);
      await new Promise((resolve) => setTimeout(resolve, 700));
    }
  }

  try {
    forgetStaleWork();
  } catch {
    // Where storage is blocked, nothing was saved.
  }
  addEventListener('DOMContentLoaded', () => void follow());
}
