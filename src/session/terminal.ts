import { LIMITS } from '../base/limits';
import type { CommandResult } from '../protocol/messages';
import type { ShellState } from '../protocol/state';
import type { CommandLine } from '../workstation/command-line';
import type { Workstation } from '../workstation/workstation';
import type { Transcript } from './transcript';

interface Queued {
  command: string;
  finish(result: CommandResult): void;
}

interface Running extends Queued {
  commandLine: CommandLine;
  printed: { stdout: string; stderr: string };
}

/** What `clear` prints. */
const RESET = '\x1bc';
const INTERRUPTED: CommandResult = { stdout: '', stderr: '', exitCode: 130 };

/** Runs the learner's commands one after another, and writes what they print to the transcript. */
export class Terminal {
  private queue: Queued[] = [];
  private running: Running | undefined;
  #history: string[] = [];

  constructor(
    private readonly workstation: () => Workstation,
    private readonly transcript: Transcript,
  ) {}

  get directory(): string {
    const { cwd, home } = this.workstation();
    return `${cwd}/`.startsWith(`${home}/`) ? `~${cwd.slice(home.length)}` : cwd;
  }

  /** The commands that the Up key goes through. */
  get history(): string[] {
    return this.#history;
  }

  /** The command that is running. */
  get commandLine(): CommandLine | undefined {
    return this.running?.commandLine;
  }

  /** The command that would start now. */
  get next(): string | undefined {
    return this.running ? undefined : this.queue[0]?.command;
  }

  state(): ShellState {
    const { directory, commandLine, history } = this;
    const queued = this.queue.map(({ command }) => command);
    return {
      directory,
      running: commandLine !== undefined,
      wantsInput: commandLine?.wantsInput ?? false,
      queued,
      history,
    };
  }

  restoreHistory(history: string[]): void {
    this.#history = history;
  }

  /** Prints a lab note that belongs to no command. It goes among the output of one that is running. */
  remark(text: string): void {
    if (this.running) return this.transcript.write('note', text);
    this.transcript.begin(this.directory);
    this.transcript.write('note', text);
    this.transcript.end(0);
  }

  enqueue(command: string): Promise<CommandResult> {
    if (command.length > LIMITS.fileBytes)
      throw new Error(`A command may be ${LIMITS.fileBytes} characters long at most.`);
    return new Promise((finish) => this.queue.push({ command, finish }));
  }

  startNext(): void {
    const next = this.queue.shift();
    if (!next) return;
    const { command } = next;
    if (command.trim() && command !== this.history.at(-1) && command.length < LIMITS.scrollbackCharacters / 20)
      this.#history = [...this.history, command].slice(-LIMITS.historyEntries);
    this.transcript.begin(this.directory, command);
    const printed = { stdout: '', stderr: '' };
    const print = (stream: keyof typeof printed) => (text: string) => {
      if (printed[stream].length < LIMITS.outputCharacters) printed[stream] += text;
      const reset = text.lastIndexOf(RESET);
      if (reset >= 0) this.transcript.clear();
      this.transcript.write(stream, reset < 0 ? text : text.slice(reset + RESET.length));
    };
    const note = (text: string): void => this.transcript.write('note', text);
    const commandLine = this.workstation().start(command, {
      stdout: print('stdout'),
      stderr: print('stderr'),
      note,
      terminal: true,
    });
    this.running = { ...next, commandLine, printed };
  }

  /** Closes the running command if it has ended, and gives it. */
  collect(): Pick<Running, 'command' | 'commandLine'> | undefined {
    const { running } = this;
    if (running?.commandLine.exitCode === undefined) return undefined;
    this.end(running, running.commandLine.exitCode);
    return running;
  }

  input(text: string | null): void {
    if (!this.commandLine) return;
    const line = text === null || text.endsWith('\n') ? text : `${text}\n`;
    if (line !== null) this.transcript.write('input', line);
    this.commandLine.input(line ?? undefined);
  }

  interrupt(): void {
    for (const { finish } of this.queue.splice(0)) finish(INTERRUPTED);
    if (!this.commandLine) return;
    this.transcript.write('input', '^C\n');
    this.commandLine.interrupt();
  }

  /** Stops every command without waiting for it, and without letting it run a trap. */
  abandon(): void {
    this.commandLine?.kill();
    this.interrupt();
    if (this.running) this.end(this.running, INTERRUPTED.exitCode);
  }

  private end(running: Running, exitCode: number): void {
    this.running = undefined;
    this.transcript.end(exitCode);
    running.finish({ ...running.printed, exitCode });
  }
}
