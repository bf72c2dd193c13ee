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
const OPTIONS = ['lesson', 'step', 'steps', 'panes', 'theme', 'accent', 'nodes'];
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

  attributeChangedCallback(_: string, before: string | null, now: string | null): void {
    if (!this.frame || before === now) return;
    this.unload();
    this.load();
  }

  private get address(): URL {
    const url = new URL(this.getAttribute('src') ?? home, document.baseURI);
    for (const name of OPTIONS) if (this.hasAttribute(name)) url.searchParams.set(name, this.getAttribute(name)!);
    if (!url.searchParams.has('lesson')) url.searchParams.set('lesson', 'playground');
    const place = this.id || [...document.querySelectorAll(TAG)].indexOf(this);
    url.searchParams.set('id', this.getAttribute('storage-id') ?? `${location.pathname} ${place} ${url.searchParams}`);
    if (this.hasAttribute('state')) url.hash = `state=${this.getAttribute('state')}`;
    return url;
  }

  private load(): void {
    if (this.frame || !this.isConnected) return;
    const frame = (this.frame = document.createElement('iframe'));
    frame.title = this.title || 'DaemonSet Lab';
    frame.allow = 'clipboard-write; fullscreen';
    frame.src = this.address.href;
    frame.addEventListener('load', () => {
      frame.dataset.loaded = '';
      // Any message tells the lab this page's origin, where the browser does not.
      this.post({ protocol: PROTOCOL, version: PROTOCOL_VERSION, id: 0, method: 'getResult' });
      for (const { message } of this.calls.values()) this.post(message);
    });
    this.shadowRoot!.append(frame);
  }

  private unload(): void {
    this.frame?.remove();
    this.frame = this.failure = undefined;
    this.rejectAll(new Error('The lab was closed.'));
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
    if (!('event' in data)) {
      const call = this.calls.get(data.id);
      this.calls.delete(data.id);
      return data.error === undefined ? call?.resolve(data.result) : call?.reject(new Error(data.error));
    }
    if (data.event === 'resize') this.sizing.textContent = `:host{--lab-height:${Number(data.detail.height)}px}`;
    else this.dispatchEvent(new CustomEvent(data.event, { detail: data.detail, bubbles: true }));
    if (data.event === 'failed') this.rejectAll((this.failure = new Error(data.detail.message)));
  };
}

declare global {
  interface HTMLElementTagNameMap {
    [TAG]: DaemonSetLabElement;
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, DaemonSetLabElement);
