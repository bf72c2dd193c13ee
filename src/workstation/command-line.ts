import { LIMITS } from '../base/limits';
import { checkLength } from '../sh/errors';
import type { Family } from '../sh/family';
import type { Pipe } from '../sh/streams';
import type { Output, ProcessHandle } from '../sh/types';

export interface CommandStreams {
  stdout(text: string): void;
  stderr(text: string): void;
  note(text: string): void;
  /** Whether a person is there. If not, the standard input is empty. */
  terminal: boolean;
}

/** What `clear` and `watch` print. */
const RESET = '\x1bc';

/** A command's two outputs, which between them may print only so much. */
export function boundedOutputs(io: CommandStreams): { stdout: Output; stderr: Output } {
  let printed = 0;
  let hasListed = false;
  const bounded = (stream: 'stdout' | 'stderr'): Output => ({
    isTerminal: io.terminal,
    write: (text, isListing) => {
      if (isListing && !hasListed && text.length > LIMITS.outputCharacters) {
        hasListed = true;
        checkLength(text.length, 'one listing', LIMITS.listingCharacters);
        return io[stream](text);
      }
      const total = text.length + (io.terminal && text.startsWith(RESET) ? 0 : printed);
      // stderr may go a little past the limit, so that the error about the limit can be printed.
      checkLength(stream === 'stderr' ? total - 10_000 : total, "one command's output");
      printed = total;
      if (text) io[stream](text);
    },
  });
  return { stdout: bounded('stdout'), stderr: bounded('stderr') };
}

/** A command line that the learner entered. It moves on as the cluster is stepped. */
export class CommandLine {
  /** Presses of Ctrl-C since anything was typed. */
  private interrupts = 0;
  private isForced = false;

  constructor(
    private readonly process: ProcessHandle,
    private readonly family: Family,
    private readonly keyboard: Pipe,
  ) {}

  get exitCode(): number | undefined {
    return this.isForced && this.process.exitCode !== undefined ? 130 : this.process.exitCode;
  }

  get wantsInput(): boolean {
    return this.exitCode === undefined && this.keyboard.isAwaited;
  }

  /** It is in a wait with a known end, such as `sleep 90` or `kubectl wait --timeout=5m`. */
  get waitsOnTimer(): boolean {
    return this.process.waitsOnTimer;
  }

  /** Whether it has changed anything outside the learner's shell, left a process running, or slept. */
  get hasEffects(): boolean {
    return this.family.hasEffects;
  }

  /** Ends every process that it has started. */
  kill(): void {
    this.family.kill();
  }

  /** Ctrl-C. A command that traps or ignores it ends at the second press, and a nested shell at the third. */
  interrupt(): void {
    if (this.exitCode !== undefined) return;
    const nested = this.keyboard.reader.foreground.at(-1);
    this.isForced = ++this.interrupts > (nested ? 2 : 1);
    if (this.isForced) for (const process of [this.process, nested]) process?.signal('KILL', { group: true });
    else (nested ?? this.process).signal('INT', { group: true });
  }

  /** Typed text, or undefined for Ctrl-D. */
  input(text: string | undefined): void {
    this.interrupts = 0;
    if (text === undefined) this.keyboard.endInput();
    else this.keyboard.writer.write(text.replaceAll('\r\n', '\n'));
  }
}
