import type { OpenOptions, WorkerMessage } from '../protocol/messages';
import { type Method, METHODS, type Request } from '../protocol/methods';
import { openSession, saveOf } from '../session/opening';
import { Publisher } from '../session/publisher';
import type { Session } from '../session/session';
import { Autosave } from './autosave';
import { giveWay } from './give-way';
import { Later, methodsOf, type Methods } from './methods';
import { Pacer } from './pacer';

/** While only time passes, the page gets an update at most this often, in wall milliseconds. */
const FRAME = 25;
/** How long a save may wait, in wall milliseconds. After any other change it is made at once. */
const SAVE_AFTER_TYPING = 250;
const SAVE_WHILE_RUNNING = 1000;
/** Saving a large session is slow, so those two waits grow until saves take at most this share of the worker's time. */
const SAVING_SHARE = 0.05;
/** The page keeps unsaved typing when it is closed, but not when it crashes. */
const LONGEST_SAVE_AFTER_TYPING = 3000;
/** How long the cluster must hold still before the same file is forecast again, in wall milliseconds. */
const REST_BEFORE_FORECAST = 100;
/** In wall milliseconds. */
const BUSY_EVERY = 2000;
const LONGEST_TIMEOUT = 2 ** 31 - 1;

interface Opened {
  session: Session;
  pacer: Pacer;
  publisher: Publisher;
  methods: Methods;
  autosave: Autosave;
}

/** Serves the page's requests and the clock's ticks, one at a time. */
export class Dispatcher {
  private opened: Opened | undefined;
  private turn: Promise<void> = Promise.resolve();
  private tick: ReturnType<typeof setTimeout> | undefined;
  private saving: { at: number; timer: ReturnType<typeof setTimeout> } | undefined;
  /** Sends the results of served requests, which must follow the next update. */
  private unanswered: (() => void)[] = [];
  private edited = false;
  private saidBusyAt = 0;
  /** The id of the last request that the open session has served. */
  private served = 0;

  constructor(
    private readonly post: (message: WorkerMessage) => void,
    private readonly fail: (error: unknown) => void,
  ) {}

  receive(request: Request): void {
    this.inTurn(() => this.serve(request));
  }

  private inTurn(work: () => Promise<void> | void): void {
    this.turn = this.turn.then(work).catch(this.fail);
  }

  private async serve({ id, method, args }: Request): Promise<void> {
    const answer = (value: unknown): void => this.post({ type: 'result', id, value });
    const refuse = (error: unknown): void => this.post({ type: 'error', id, message: (error as Error).message });
    const { effect, runsCommands, replacesCluster, perKeystroke, staysInPast } = METHODS[method];
    const changes = effect !== 'reads';
    const urgent = changes && !perKeystroke;
    await this.opened?.pacer.catchUp();
    // Typing that has not been published yet may have passed the step, and this request may leave the step.
    if (urgent && this.unanswered.length > 0) this.opened?.session.judge();
    if (this.opened && changes && !staysInPast) this.opened.pacer.scrubbedTo = undefined;
    if (replacesCluster) this.opened?.pacer.endJump();
    if (method !== 'open') this.served = id;
    let value: unknown;
    try {
      value = await this.call(method, args);
    } catch (error) {
      this.publish();
      return refuse(error);
    }
    if (runsCommands) await this.opened?.pacer.finishQuickCommands();
    const settled = (result: unknown): void => {
      answer(result);
      if (changes) this.saveWithin(0);
    };
    this.unanswered.push(() => {
      if (value instanceof Later) value.promise.then((result) => this.inTurn(() => settled(result)), refuse);
      else answer(value);
    });
    if (urgent) this.publish();
    else this.publishAfterQueue();
    this.edited ||= effect === 'edits';
    if (changes) this.saveWithin(urgent ? 0 : Math.min(this.spaced(SAVE_AFTER_TYPING), LONGEST_SAVE_AFTER_TYPING));
  }

  private async call(method: Method, args: unknown[]): Promise<unknown> {
    if (method === 'open') return this.open(args[0] as OpenOptions);
    if (!this.opened) throw new Error('No lesson is open.');
    return (this.opened.methods[method] as (...given: unknown[]) => unknown)(...args);
  }

  private async open(options: OpenOptions): Promise<void> {
    const autosave = new Autosave(this.post, this.fail);
    const session = await openSession(options, autosave.cache);
    // The old session's last save must arrive, and before the new session has opened.
    if (this.saving) this.save();
    await this.opened?.autosave.posted;
    this.served = 0;
    this.opened?.session.terminal.abandon();
    this.opened?.session.trials.forget();
    this.opened?.pacer.endJump();
    session.trials.host = { giveWay: () => this.giveWay(), answered: () => this.inTurn(() => this.onAnswer()) };
    const pacer = new Pacer(session);
    pacer.pace = options.pace ?? (session.opensPaused ? 'paused' : 'auto');
    const publisher = new Publisher(session, () => new Promise((resolve) => setTimeout(resolve, REST_BEFORE_FORECAST)));
    this.opened = { session, pacer, publisher, autosave, methods: methodsOf(session, pacer, publisher) };
  }

  private giveWay(): Promise<void> | void {
    if (performance.now() - this.saidBusyAt > BUSY_EVERY) {
      this.saidBusyAt = performance.now();
      this.post({ type: 'busy' });
    }
    return giveWay();
  }

  private async onTick(): Promise<void> {
    // What a command does as time passes is the learner's work too.
    this.edited ||= this.opened?.session.blocked === true;
    await this.opened?.pacer.catchUp();
    this.publish();
    this.saveWithin(this.spaced(SAVE_WHILE_RUNNING));
  }

  /** A trial's answer may pass the step. */
  private onAnswer(): void {
    const before = this.opened?.session.course.progress;
    this.publish();
    if (this.opened?.session.course.progress !== before) this.saveWithin(0);
  }

  /** Lets the requests that are already queued be served first, so that a burst of keystrokes costs one update. */
  private publishAfterQueue(): void {
    if (this.unanswered.length > 1) return;
    setTimeout(() => this.inTurn(() => (this.unanswered.length > 0 ? this.publish() : undefined)));
  }

  private publish(): void {
    if (!this.opened) return;
    const { pacer, publisher } = this.opened;
    this.post({ type: 'update', ...publisher.update(pacer.clock()) });
    for (const send of this.unanswered.splice(0)) send();
    clearTimeout(this.tick);
    const delay = pacer.delay();
    if (delay === Infinity) return;
    const wait = pacer.jumping ? 0 : Math.min(Math.max(delay, FRAME), LONGEST_TIMEOUT);
    this.tick = setTimeout(() => this.inTurn(() => this.onTick()), wait);
  }

  private spaced(wait: number): number {
    return Math.max(wait, (this.opened?.autosave.cost ?? 0) / SAVING_SHARE);
  }

  private saveWithin(ms: number): void {
    const at = performance.now() + ms;
    if (this.saving && this.saving.at <= at) return;
    clearTimeout(this.saving?.timer);
    this.saving = { at, timer: setTimeout(() => this.inTurn(() => this.save()), ms) };
  }

  /** Takes the snapshot now. Later requests do not wait for it to be packed. */
  private save(): void {
    const { opened, edited, served } = this;
    clearTimeout(this.saving?.timer);
    this.saving = undefined;
    this.edited = false;
    opened?.autosave.take({ save: saveOf(opened.session, opened.pacer.pace === 'paused'), edited, upTo: served });
  }
}
