// One browser's storage, which can be full or blocked.

import * as fakes from 'fake-indexeddb';

/** Its keys are its own properties, as with the real one. */
export function createStorage(isFull: () => boolean = () => false): Storage {
  const items = Object.create({
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key],
    setItem(key, text) {
      if (isFull() && text.length > (items[key]?.length ?? 0)) throw new DOMException('Full', 'QuotaExceededError');
      items[key] = text;
    },
  });
  return items;
}

export const DATABASE_GLOBALS = Object.fromEntries(Object.entries(fakes).filter(([name]) => name.startsWith('IDB')));

export class Device {
  full = { database: false, localStorage: false };
  blocked = false;
  readonly localStorage = createStorage(() => this.full.localStorage);
  /** The characters that have been written to the database. */
  written = 0;
  private readonly factory = new fakes.IDBFactory();

  /** The database as one page reaches it. `open` holds the page's transactions until they end. */
  connect(isAlive: () => boolean, open: Set<IDBTransaction>) {
    const watch = (tx: IDBTransaction) => {
      open.add(tx);
      for (const end of ['complete', 'abort']) tx.addEventListener(end, () => open.delete(tx));
      const objectStore = tx.objectStore.bind(tx);
      tx.objectStore = (name) =>
        Object.assign(objectStore(name), { put: (...args) => this.put(objectStore(name), args) });
      return tx;
    };
    return {
      open: (name, version) => {
        const request = this.factory.open(name, version);
        request.addEventListener('success', () => {
          const db = request.result;
          const transaction = db.transaction.bind(db);
          db.transaction = (...args) => {
            if (!isAlive()) throw new DOMException('Closed', 'InvalidStateError');
            return watch(transaction(...args));
          };
        });
        return request;
      },
    };
  }

  /** A browser finds that it is full only after it has taken the request. */
  private put(store: IDBObjectStore, args: unknown[]): IDBRequest {
    const request = fakes.IDBObjectStore.prototype.put.apply(store, args);
    this.written += JSON.stringify(args).length;
    if (this.full.database) request.addEventListener('success', () => abort(store.transaction));
    return request;
  }
}

export function abort(tx: IDBTransaction): void {
  try {
    tx.abort();
  } catch {
    // It has ended already.
  }
}
