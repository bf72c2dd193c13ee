import { LIMITS } from '../base/limits';
import { checkLength, Killed } from './errors';
import type { Input, Output, ProcessHandle } from './types';

/** An end of a pipe stays open while anybody holds it. `hold` gives the function that lets go. */
export interface Holdable {
  hold?: () => () => void;
}

export type Writer = Output & Holdable;

export const DISCARD: Writer = { isTerminal: false, write: () => {} };

/** An input that can also be read by lines, keeping the rest for whoever reads next. */
export class Reader implements Input, Holdable {
  hold?: () => () => void;
  /** On a terminal: the interactive shells that have taken over Ctrl-C, innermost last. */
  readonly foreground: ProcessHandle[] = [];

  constructor(
    private readonly next: () => Promise<string | undefined> | undefined,
    readonly isTerminal = false,
    private buffer = '',
  ) {}

  static of(text: string): Reader {
    return new Reader(() => undefined, false, text);
  }

  static from(input: Input | undefined): Reader {
    if (!input) return Reader.of('');
    return input instanceof Reader ? input : new Reader(() => input.read(), input.isTerminal);
  }

  async read(): Promise<string | undefined> {
    const text = this.buffer;
    this.buffer = '';
    return text || this.next();
  }

  async readAll(): Promise<string> {
    let text = '';
    for (let chunk; (chunk = await this.read()) !== undefined;) checkLength((text += chunk).length, 'one input');
    return text;
  }

  /** The next line with its terminator, which the last one may lack. */
  async readLine(terminator = '\n'): Promise<string | undefined> {
    let line = '';
    for (let chunk; (chunk = await this.read()) !== undefined;) {
      const end = chunk.indexOf(terminator) + 1;
      if (end > 0) {
        this.unread(chunk.slice(end));
        return line + chunk.slice(0, end);
      }
      checkLength((line += chunk).length, 'one line');
    }
    return line || undefined;
  }

  unread(text: string): void {
    this.buffer = text + this.buffer;
  }
}

/** Blocks the running process until `wake` is called. False if something else woke it. */
export type Wait = (subscribe: (wake: () => void) => () => void) => Promise<boolean>;

/** A pipe, or with `isTerminal` a keyboard, which stays open and can end any number of inputs. */
export class Pipe {
  readonly reader: Reader;
  readonly writer: Writer;
  private text = '';
  private ends = 0;
  private readers = 0;
  private writers = 0;
  private isBroken = false;
  private readonly waiting = new Set<() => void>();

  constructor(
    private readonly wait: Wait,
    private readonly isTerminal = false,
  ) {
    this.reader = new Reader(() => this.take(), isTerminal);
    this.reader.hold = () => {
      this.readers++;
      return () => (this.isBroken = --this.readers === 0 && !isTerminal);
    };
    this.writer = {
      isTerminal: false,
      write: (text, isListing) => this.put(text, isListing),
      hold: () => {
        this.writers++;
        return () => --this.writers === 0 && this.wake();
      },
    };
  }

  get isAwaited(): boolean {
    return this.waiting.size > 0;
  }

  /** What Ctrl-D does. */
  endInput(): void {
    this.ends++;
    this.wake();
  }

  private put(text: string, isListing = false): void {
    if (this.isBroken) throw new Killed('PIPE');
    if (isListing && this.text.length <= LIMITS.outputCharacters)
      checkLength(text.length, 'one listing', LIMITS.listingCharacters);
    else checkLength(this.text.length + text.length, 'one pipe');
    this.text += text;
    if (text) this.wake();
  }

  private async take(): Promise<string | undefined> {
    while (!this.text) {
      if (this.ends > 0) {
        this.ends--;
        return undefined;
      }
      if (this.writers === 0 && !this.isTerminal) return undefined;
      const woken = await this.wait((wake) => {
        this.waiting.add(wake);
        return () => this.waiting.delete(wake);
      });
      if (!woken) return undefined;
    }
    const { text } = this;
    this.text = '';
    return text;
  }

  private wake(): void {
    for (const wake of this.waiting) wake();
  }
}
