// A browser tab that runs the page's real code and a real worker, with nothing drawn.

import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import type { Lesson } from '../../src/protocol/lesson';
import { Dispatcher } from '../../src/worker/dispatcher';
import { abort, createStorage, DATABASE_GLOBALS, type Device } from './device';
import type * as Page from './page';

const [bundle] = buildSync({
  entryPoints: ['e2e/saving/page.ts'],
  bundle: true,
  write: false,
  globalName: 'page',
  define: { 'import.meta.url': '"http://lab.test/"', 'process.env.NODE_ENV': '"production"' },
}).outputFiles;
// oxlint-disable-next-line typescript/no-implied-eval -- each tab needs its own copy of the page's modules and globals.
const runPage = new Function('globals', `with (globals) return (() => { ${bundle!.text}; return page; })()`);

const nextTask = () => new Promise((resolve) => setTimeout(resolve));
const ICON = { href: 'logo.svg', hasAttribute: () => false };

export interface TabOptions {
  framed?: boolean;
  /** A course platform's API, on the window above. */
  api?: object;
}

export class Tab {
  page!: typeof Page;
  address!: URL;
  /** The frame's own, which outlasts its page. */
  name = '';
  /** Where the page has asked to go. */
  sentTo?: string;
  private readonly sessionStorage = createStorage();
  private visit!: Visit;

  constructor(
    readonly device: Device,
    public lesson: Lesson,
    readonly options: TabOptions = {},
  ) {
    onTestFinished(() => this.visit.end(false));
  }

  get state() {
    return this.page.useLab.getState();
  }

  get titles(): (string | undefined)[] {
    return this.page.useNotices.getState().map(({ title }) => title);
  }

  get signs(): string[] {
    return Object.entries(this.page.useWarnings.getState()).flatMap(([sign, notice]) => (notice ? [sign] : []));
  }

  get passed(): string[] {
    return this.lesson.scored.filter((id) => this.state.progress[id]?.passed);
  }

  /** Does not wait for the cluster. */
  async begin(address: string, arrival = 'navigate'): Promise<void> {
    this.close();
    this.address = new URL(address, 'http://lab.test/');
    this.visit = new Visit();
    this.page = runPage(this.globals(this.visit, arrival));
    if (this.address.searchParams.has('assignment')) await this.page.startAssignment(async () => this.lesson);
    else await this.page.startLesson(Promise.resolve(this.lesson));
  }

  async go(options = '', arrival?: string): Promise<this> {
    await this.begin(`?lesson=${this.lesson.id}${this.options.api ? '&scorm=1' : ''}${options}`, arrival);
    return this.ready();
  }

  async reload(): Promise<this> {
    await this.begin(this.address.href, 'reload');
    return this.ready();
  }

  async ready(): Promise<this> {
    const { failure } = await this.page.whenStarted();
    if (failure) throw new Error(failure);
    return this;
  }

  /** At once. A transaction that is under way is aborted, unless it `lands`. */
  close(lands = false): void {
    if (!this.visit?.alive) return;
    this.visit.events.dispatchEvent(new Event('pagehide'));
    this.visit.end(lands);
  }

  /** The page gets no chance to do anything. */
  crash(): void {
    this.visit.end(false);
  }

  hide(): void {
    this.visit.document.hidden = true;
    this.visit.document.dispatchEvent(new Event('visibilitychange'));
    this.visit.document.hidden = false;
    this.visit.document.dispatchEvent(new Event('visibilitychange'));
  }

  killWorker(): void {
    this.visit.workers.at(-1)!.dispatchEvent(Object.assign(new Event('error'), { message: 'It was killed.' }));
  }

  /** Waits until all that has been done has been saved, or refused. Timers for another try go off first. */
  async settle(): Promise<void> {
    const { visit } = this;
    for (const retry of visit.retries.splice(0)) retry();
    // Any change is saved at once, and takes the typing before it along.
    void this.page.lab.setAway(false);
    const id = visit.lastRequest;
    while (visit.savedUpTo < id) await nextTask();
    for (let quiet = 0; quiet < 3; quiet = visit.transactions.size > 0 ? 0 : quiet + 1) await nextTask();
  }

  async run(command: string): Promise<string> {
    const { stdout, stderr } = await this.page.lab.run(command);
    return stdout + stderr;
  }

  async pass(id: string): Promise<void> {
    const step = this.lesson.steps.find((each) => each.id === id)!;
    this.page.goToStep(step);
    await this.page.lab.answer(step.body.find(({ type }) => type === 'question')!.question.id, 0);
  }

  /** Presses a button of a notice. */
  async press(label: string): Promise<void> {
    const actions = this.page.useNotices.getState().flatMap((notice) => notice.actions ?? []);
    actions.find((action) => action.label === label)!.run!();
    this.page.useNotices.setState([], true);
    do await nextTask();
    while (this.visit.transactions.size > 0);
    await this.ready();
  }

  private globals(visit: Visit, arrival: string): object {
    const { device, address, options } = this;
    const reach = (storage) => () => {
      if (device.blocked || !visit.alive) throw new DOMException('Denied', 'SecurityError');
      return storage;
    };
    const window = Object.defineProperties({} as Record<string, unknown>, {
      localStorage: { get: reach(device.localStorage) },
      sessionStorage: { get: reach(this.sessionStorage) },
      indexedDB: { get: reach(device.connect(() => visit.alive, visit.transactions)) },
      name: {
        get: () => this.name,
        set: (name) => {
          if (visit.alive) this.name = name;
        },
      },
    });
    const above = { length: 1, 0: window, API: options.api, parent: undefined as unknown };
    above.parent = above;
    const setAddress = (_state, _title, to) => void (address.href = new URL(to, address).href);
    return Object.assign(window, DATABASE_GLOBALS, {
      window,
      parent: options.framed || options.api ? above : window,
      location: Object.assign(address, { replace: (to) => (this.sentTo = to) }),
      history: { pushState: setAddress, replaceState: setAddress },
      document: visit.document,
      addEventListener: visit.events.addEventListener.bind(visit.events),
      performance: { now: () => performance.now(), getEntriesByType: () => [{ type: arrival }] },
      setTimeout: (run) => (visit.retries.push(run), run),
      clearTimeout: (run) => void (visit.retries = visit.retries.filter((each) => each !== run)),
      setInterval: () => 0,
      Worker: function () {
        return visit.startWorker();
      },
    });
  }
}

/** One load of the page. */
class Visit {
  alive = true;
  readonly events = new EventTarget();
  readonly document = Object.assign(new EventTarget(), { hidden: false, querySelector: () => ICON });
  readonly transactions = new Set<IDBTransaction>();
  readonly workers: (EventTarget & { terminate(): void })[] = [];
  retries: (() => void)[] = [];
  lastRequest = 0;
  savedUpTo = 0;

  startWorker() {
    let running = true;
    const deliver = (data) => {
      if (!running) return;
      worker.dispatchEvent(new MessageEvent('message', { data }));
      if (data.type === 'save') this.savedUpTo = data.upTo;
    };
    const dispatcher = new Dispatcher(
      (message) => void setImmediate(deliver, structuredClone(message)),
      (error) => {
        throw error;
      },
    );
    const worker = Object.assign(new EventTarget(), {
      postMessage: (request) => {
        this.lastRequest = request.id;
        if (running) dispatcher.receive(structuredClone(request));
      },
      terminate() {
        running = false;
        // Its clock would go on for ever.
        dispatcher.receive({ id: 0, method: 'setAway', args: [true] });
      },
    });
    this.workers.push(worker);
    return worker;
  }

  end(lands: boolean): void {
    this.alive = false;
    for (const worker of this.workers) worker.terminate();
    if (!lands) for (const tx of this.transactions) if (tx.mode === 'readwrite') abort(tx);
  }
}
