import type { Lab, Method, Request, WorkerMessage } from '../protocol/messages';

export type WorkerEvent = Exclude<WorkerMessage, { id: number }> | { type: 'failure'; reason: string };

export interface Client {
  lab: Lab;
  /** Starts the worker. Only `open` reaches it until `release`. */
  start(listener: (event: WorkerEvent) => void): void;
  release(): void;
}

/** What every call is refused with once the worker has stopped. */
export class WorkerFailure extends Error {}

/** Turns the worker's messages into calls and events. */
export function createClient(): Client {
  const waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  let held: Request[] | undefined = [];
  let worker: Worker | undefined;
  let failure: WorkerFailure | undefined;
  let lastId = 0;

  function call(method: Method, args: unknown[]): Promise<unknown> {
    if (failure) return Promise.reject(failure);
    const request = { id: ++lastId, method, args };
    if (held && method !== 'open') held.push(request);
    else worker?.postMessage(request);
    return new Promise((resolve, reject) => waiting.set(request.id, { resolve, reject }));
  }

  function start(listener: (event: WorkerEvent) => void): void {
    function fail(reason: string): void {
      worker?.terminate();
      failure = new WorkerFailure(reason);
      for (const caller of waiting.values()) caller.reject(failure);
      waiting.clear();
      listener({ type: 'failure', reason });
    }

    try {
      worker = new Worker(new URL('../worker/main.ts', import.meta.url), { type: 'module' });
    } catch {
      return fail('This page is not allowed to start a web worker.');
    }
    worker.addEventListener('error', (event) => fail(event.message || 'Its code could not be loaded.'));
    worker.addEventListener('message', ({ data }: MessageEvent<WorkerMessage>) => {
      if (data.type !== 'result' && data.type !== 'error') return listener(data);
      const caller = waiting.get(data.id);
      waiting.delete(data.id);
      if (data.type === 'result') caller?.resolve(data.value);
      else caller?.reject(new Error(data.message));
    });
  }

  function release(): void {
    for (const request of held ?? []) worker?.postMessage(request);
    held = undefined;
  }

  const lab = new Proxy({} as Lab, {
    get:
      (_, method) =>
      (...args: unknown[]) =>
        call(method as Method, args),
  });
  return { lab, start, release };
}
