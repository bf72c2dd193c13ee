import type { OpenOptions, WorkerMessage } from '../protocol/messages';
import { type Method, METHODS, type Request } from '../protocol/methods';
import { Publisher } from '../session/publisher';
import { Session } from '../session/session';
import { Later, methodsOf, type Methods } from './methods';
import { Pacer } from './pacer';

/** The shortest wall time between two turns that nobody asked for. */
const FRAME = 25;
/** The same between two saves: short after something the learner did, long while only time passes. */
const SAVE_AFTER_TYPING = 250;
const SAVE_WHILE_RUNNING = 1000;
/** Of the worker's time, the most that saves of a large cluster take while only time passes. */
const SAVING_SHARE = 0.05;
const LONGEST_TIMEOUT = 2 ** 31 - 1;

interface Opened {
  session: Session;
  pacer: Pacer;
  publisher: Publisher;
  methods: Methods;
}

/** Serves the page's requests and the clock's ticks, one at a time. */
export class Dispatcher {
  private opened: Opened | undefined;
  private turn: Promise<void> = Promise.resolve();
  private tick: ReturnType<typeof setTimeout> | undefined;
  private saving: { at: number; timer: ReturnType<typeof setTimeout> } | undefined;
  private edited = false;
  private saveCost = 0;
  private saves: Promise<void> = Promise.resolve();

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
    await this.opened?.pacer.catchUp();
    if (this.opened && changes && !staysInPast) this.opened.pacer.scrubbedTo = undefined;
    if (replacesCluster) this.opened?.pacer.endJump();
    let value: unknown;
    try {
      value = await this.call(method, args);
    } catch (error) {
      this.publish();
      return refuse(error);
    }
    if (runsCommands) await this.opened?.pacer.finishQuickCommands();
    this.publish();
    this.edited ||= effect === 'edits';
    if (changes) this.saveWithin(perKeystroke ? SAVE_AFTER_TYPING : 0);
    if (!(value instanceof Later)) return answer(value);
    const settled = (result: unknown): void => {
      answer(result);
      if (changes) this.saveWithin(0);
    };
    value.promise.then((result) => this.inTurn(() => settled(result)), refuse);
  }

  private async call(method: Method, args: unknown[]): Promise<unknown> {
    if (method === 'open') return this.open(args[0] as OpenOptions);
    if (!this.opened) throw new Error('No lesson is open.');
    return (this.opened.methods[method] as (...given: unknown[]) => unknown)(...args);
  }

  private async open(options: OpenOptions): Promise<void> {
    const session = await Session.open(options);
    // A save of the old session must not arrive after the new one has opened.
    await this.saves;
    this.edited = false;
    this.opened?.session.terminal.abandon();
    this.opened?.pacer.endJump();
    const pacer = new Pacer(session);
    const publisher = new Publisher(session);
    this.opened = { session, pacer, publisher, methods: methodsOf(session, pacer, publisher) };
  }

  private async onTick(): Promise<void> {
    await this.opened?.pacer.catchUp();
    this.publish();
    this.saveWithin(Math.max(SAVE_WHILE_RUNNING, this.saveCost / SAVING_SHARE));
  }

  private publish(): void {
    if (!this.opened) return;
    const { pacer, publisher } = this.opened;
    this.post({ type: 'update', ...publisher.update(pacer.clock()) });
    clearTimeout(this.tick);
    const delay = pacer.delay();
    if (delay === Infinity) return;
    const wait = pacer.jumping ? 0 : Math.min(Math.max(delay, FRAME), LONGEST_TIMEOUT);
    this.tick = setTimeout(() => this.inTurn(() => this.onTick()), wait);
  }

  private saveWithin(ms: number): void {
    const at = performance.now() + ms;
    if (this.saving && this.saving.at <= at) return;
    clearTimeout(this.saving?.timer);
    this.saving = { at, timer: setTimeout(() => this.inTurn(() => this.save()), ms) };
  }

  /** The moment is taken in turn; compressing it goes on beside the next turns, and saves arrive in order. */
  private save(): void {
    this.saving = undefined;
    const start = performance.now();
    const text = this.opened?.session.save();
    this.saveCost = performance.now() - start;
    const { edited } = this;
    this.edited = false;
    if (text)
      this.saves = this.saves.then(async () => this.post({ type: 'save', saved: await text, edited })).catch(this.fail);
  }
}
