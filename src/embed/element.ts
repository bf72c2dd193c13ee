import {
  type HostMessage,
  type LabCalls,
  type LabEvents,
  type LabMessage,
  type LabResult,
  PROTOCOL,
  PROTOCOL_VERSION,
} from '../protocol/embed';

export type { LabEvents, LabResult };

/** The attributes that become the URL options of the same name. */
const OPTIONS = ['lesson', 'step', 'steps', 'panes', 'theme', 'accent', 'nodes', 'assignment'];
/** The options that change how the lab looks, and nothing else. */
const STYLES = ['theme', 'accent'];
/** The ids of calls start at 1. */
const RESTYLE_ID = 0;
/** How long a lab may be silent. Not every browser tells of a frame that could not load. */
const PATIENCE_MS = { loading: 60_000, loaded: 5000 };
const TAG = 'daemonset-lab';
const STYLE =
  ':host{display:block;height:var(--lab-height,680px)}:host([hidden]){display:none}iframe{display:block;width:100%;height:100%;border:0}';

/** The lab is beside this script, unless `src` says otherwise. */
const home = new URL('.', (document.currentScript as HTMLScriptElement | null)?.src || location.href).href;

type Answer<M extends keyof LabCalls> = Promise<ReturnType<LabCalls[M]>>;
type EventMap = HTMLElementEventMap & { [E in Exclude<keyof LabEvents, 'resize'>]: CustomEvent<LabEvents[E]> };

interface Call {
  message: HostMessage;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

export class DaemonSetLabElement extends HTMLElement {
  static observedAttributes = [...OPTIONS, 'src', 'state', 'storage-id'];

  declare addEventListener: (<E extends keyof EventMap>(
    type: E,
    listener: (event: EventMap[E]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement['addEventListener'];

  private readonly calls = new Map<HostMessage['id'], Call>();
  private readonly sizing = document.createElement('style');
  private readonly watcher = new IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.load(),
    { rootMargin: '200px' },
  );
  private frame: HTMLIFrameElement | undefined;
  private failure: Error | undefined;
  private silence: number | undefined;
  private isFirstRelease = false;
  private lastId = 0;

  constructor() {
    super();
    const style = Object.assign(document.createElement('style'), { textContent: STYLE });
    this.attachShadow({ mode: 'open' }).append(style, this.sizing);
  }

  run(command: string): Answer<'run'> {
    return this.call('run', command);
  }

  goToStep(step: string): Answer<'goToStep'> {
    return this.call('goToStep', step);
  }

  reset(): Answer<'reset'> {
    return this.call('reset');
  }

  getResult(): Answer<'getResult'> {
    return this.call('getResult');
  }

  getState(): Answer<'getState'> {
    return this.call('getState');
  }

  setState(state: string): Answer<'setState'> {
    return this.call('setState', state);
  }

  connectedCallback(): void {
    addEventListener('message', this.receive);
    this.watcher.observe(this);
    if (this.calls.size > 0) this.load();
  }

  disconnectedCallback(): void {
    removeEventListener('message', this.receive);
    this.watcher.disconnect();
    this.unload();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (!(this.frame || this.failure) || before === now) return;
    if (STYLES.includes(name) && !this.isFirstRelease) return this.restyle();
    this.unload();
    this.load();
  }

  /** The lab's address, with the options that the attributes give. */
  private get options(): URL {
    const url = new URL(this.getAttribute('src') ?? home, document.baseURI);
    for (const name of OPTIONS) if (this.hasAttribute(name)) url.searchParams.set(name, this.getAttribute(name)!);
    if (!url.searchParams.has('lesson') && !url.searchParams.has('assignment'))
      url.searchParams.set('lesson', 'playground');
    return url;
  }

  private get address(): string {
    const url = this.options;
    const place = this.id || [...document.querySelectorAll(TAG)].indexOf(this);
    const idOf = (query: URLSearchParams): string =>
      this.getAttribute('storage-id') ?? `${location.pathname} ${place} ${query}`;
    const unstyled = new URLSearchParams(url.search);
    for (const name of STYLES) unstyled.delete(name);
    // The first release stored work under an id that had the theme and accent in it.
    const formerId = idOf(url.searchParams);
    const id = this.isFirstRelease ? formerId : idOf(unstyled);
    url.searchParams.set('id', id);
    if (id !== formerId) url.searchParams.set('formerId', formerId);
    if (this.hasAttribute('state')) url.hash = `state=${this.getAttribute('state')}`;
    return url.href;
  }

  private load(): void {
    if (this.frame || !this.isConnected) return;
    const frame = document.createElement('iframe');
    frame.title = this.title || 'DaemonSet Lab';
    frame.allow = 'clipboard-write; fullscreen';
    try {
      frame.src = this.address;
    } catch {
      return this.fail('The attribute src is not an address.');
    }
    frame.addEventListener('load', () => {
      frame.dataset.loaded = '';
      this.expectAnswer(PATIENCE_MS.loaded);
      // Any message also tells the lab this page's origin, where the browser does not.
      this.restyle();
      for (const { message } of this.calls.values()) this.post(message);
    });
    this.frame = frame;
    this.expectAnswer(PATIENCE_MS.loading);
    this.shadowRoot!.append(frame);
  }

  private removeFrame(): void {
    clearTimeout(this.silence);
    this.frame?.remove();
    this.frame = this.failure = undefined;
  }

  private unload(): void {
    this.removeFrame();
    this.isFirstRelease = false;
    this.rejectAll(new Error('The lab was closed.'));
  }

  /** A page cannot see the status of another origin's frame, so only silence shows that there is no lab in it. */
  private expectAnswer(ms: number): void {
    clearTimeout(this.silence);
    // The lab cannot address a local file, so there it is always silent.
    if (location.protocol === 'file:' || this.frame!.dataset.heard !== undefined) return;
    const [site] = this.frame!.src.split('?');
    this.silence = window.setTimeout(() => this.fail(`No lab answered at ${site}`), ms);
  }

  private fail(message: string): void {
    if (this.failure?.message === message) return;
    this.rejectAll((this.failure = new Error(message)));
    this.emit('failed', { message });
  }

  private emit(name: keyof LabEvents, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }

  private restyle(): void {
    if (!this.frame) return;
    const args = STYLES.map((name) => this.options.searchParams.get(name) ?? '');
    this.post({ protocol: PROTOCOL, version: PROTOCOL_VERSION, id: RESTYLE_ID, method: 'setStyle', args });
  }

  /** The first release knows neither `setStyle` nor `formerId`. A browser may hold an offline copy of it. */
  private adaptToFirstRelease(): void {
    this.isFirstRelease = true;
    if (this.frame!.src === this.address) return;
    this.removeFrame();
    this.load();
  }

  private rejectAll(error: Error): void {
    for (const { reject } of this.calls.values()) reject(error);
    this.calls.clear();
  }

  private post(message: HostMessage): void {
    if (this.frame?.dataset.loaded !== undefined)
      this.frame.contentWindow?.postMessage(message, new URL(this.frame.src).origin);
  }

  private call<M extends keyof LabCalls>(method: M, ...args: string[]): Answer<M> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const message: HostMessage = { protocol: PROTOCOL, version: PROTOCOL_VERSION, id: ++this.lastId, method, args };
      this.calls.set(message.id, { message, resolve, reject });
      this.load();
      this.post(message);
    });
  }

  private readonly receive = ({ source, origin, data }: MessageEvent<LabMessage | undefined>): void => {
    const { frame } = this;
    if (!frame || source !== frame.contentWindow || origin !== new URL(frame.src).origin) return;
    if (data?.protocol !== PROTOCOL) return;
    frame.dataset.heard = '';
    clearTimeout(this.silence);
    if (!('event' in data)) {
      if (data.id === RESTYLE_ID && data.error !== undefined) return this.adaptToFirstRelease();
      const call = this.calls.get(data.id);
      this.calls.delete(data.id);
      return data.error === undefined ? call?.resolve(data.result) : call?.reject(new Error(data.error));
    }
    // A lab that was only slow takes calls after all.
    if (data.event === 'ready') this.failure = undefined;
    if (data.event === 'resize') this.sizing.textContent = `:host{--lab-height:${Number(data.detail.height)}px}`;
    else if (data.event === 'failed') this.fail(data.detail.message);
    else this.emit(data.event, data.detail);
  };
}

declare global {
  interface HTMLElementTagNameMap {
    [TAG]: DaemonSetLabElement;
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, DaemonSetLabElement);
