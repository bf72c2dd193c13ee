// These run in the page, so they can use no import.

/** The last command of each piece of work in the database. */
export async function lastStoredCommands(): Promise<(string | undefined)[]> {
  const result = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const db = await result(indexedDB.open('daemonset-lab'));
  const tx = db.transaction(['work', 'parts']);
  const stored = (await result(tx.objectStore('work').getAll())).filter(({ content }) => content?.index);
  const indexes = await Promise.all(
    stored.map(({ work, content }) => result<string>(tx.objectStore('parts').get([work.id, content.index]))),
  );
  db.close();
  const unpack = (packed: string) =>
    new Blob([Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))])
      .stream()
      .pipeThrough(new DecompressionStream('gzip'));
  return Promise.all(indexes.map(async (packed) => (await new Response(unpack(packed)).json()).history.at(-1)));
}

/** Leaves the site as a browser that has never been there would find it. */
export function clearStorage(): Promise<unknown> {
  localStorage.clear();
  sessionStorage.clear();
  return new Promise((resolve) => indexedDB.deleteDatabase('daemonset-lab').addEventListener('success', resolve));
}
