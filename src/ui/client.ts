import { LIFE_LOCK, type WorkerMessage } from '../protocol/messages';
import { type Lab, type Method, METHODS, type Request } from '../protocol/methods';

export type WorkerEvent = Extract<WorkerMessage, { type: 'update' | 'save' }> | { type: 'failure'; reason: string };

export interface Client {
  lab: Lab;
  /** Starts a worker, also after a failure. Until `release`, every call but `open` is held back. */
  start(listener: (event: WorkerEvent) => void): void;
  release(): void;
  /** The listener hears of each call as it is made. */
  onCall(listener: (request: Request) => void): void;
}

/** What every call is refused with once the worker has stopped. */
export class WorkerFailure extends Error {}

/** Seconds of silence after a request, past which the worker counts as hung. */
const LONGEST_SILENCE = { usual: 15, slow: 90 };

/** Turns the worker's messages into calls and events. */
export function createClient(): Client {
  const waiting = new Map<number, { method: Method; resolve(value: unknown): void; reject(error: Error): void }>();
  let held: Request[] | undefined = [];
  let send: ((request: Request) => void) | undefined;
  let failure: WorkerFailure | undefined;
  let lastId = 0;
  let called: ((request: Request) => void) | undefined;

  function call(method: Method, args: unknown[]): Promise<unknown> {
    if (failure) return Promise.reject(failure);
    const request = { id: ++lastId, method, args };
    called?.(request);
    if (held && method !== 'open') held.push(request);
    else send?.(request);
    return new Promise((resolve, reject) => waiting.set(request.id, { method, resolve, reject }));
  }

  function start(listener: (event: WorkerEvent) => void): void {
    const name = Math.random().toString(36).slice(2);
    let worker: Worker | undefined;
    let watchdog: ReturnType<typeof setInterval> | undefined;
    let dead = false;
    failure = undefined;
    held ??= [];

    function heard(): void {
      clearInterval(watchdog);
      watchdog = undefined;
    }

    function fail(reason: string): void {
      if (dead) return;
      dead = true;
      heard();
      worker?.terminate();
      failure = new WorkerFailure(reason);
      for (const caller of waiting.values()) caller.reject(failure);
      waiting.clear();
      held = [];
      listener({ type: 'failure', reason });
    }

    // Counts ticks and does not read the clock, so that time in which a laptop sleeps is not taken for silence.
    function expectAnswer(): void {
      let silence = 0;
      watchdog ??= setInterval(() => {
        const slow = [...waiting.values()].some(({ method }) => METHODS[method].slow);
        if (++silence > LONGEST_SILENCE[slow ? 'slow' : 'usual']) fail('It stopped answering.');
      }, 1000);
    }

    function receive({ data }: MessageEvent<WorkerMessage>): void {
      if (dead) return;
      if (data.type === 'alive') return void navigator.locks.request(LIFE_LOCK + name, () => fail('It was shut down.'));
      heard();
      if (data.type === 'busy') return;
      if (data.type === 'update' || data.type === 'save') return listener(data);
      const caller = waiting.get(data.id);
      waiting.delete(data.id);
      if (data.type === 'result') caller?.resolve(data.value);
      else caller?.reject(new Error(data.message));
    }

    try {
      worker = new Worker(new URL('../worker/main.ts', import.meta.url), /* @vite-ignore */ { type: 'module', name });
    } catch {
      return fail('This page is not allowed to start a web worker.');
    }
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      fail(event.message || 'Its code could not be loaded.');
    });
    worker.addEventListener('message', receive);
    send = (request) => {
      worker.postMessage(request);
      expectAnswer();
    };
  }

  function release(): void {
    for (const request of held ?? []) send?.(request);
    held = undefined;
  }

  const lab = new Proxy({} as Lab, {
    get:
      (_, method) =>
      (...args: unknown[]) =>
        call(method as Method, args),
  });
  return { lab, start, release, onCall: (listener) => void (called = listener) };
}
