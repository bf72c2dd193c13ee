import { LIMITS } from '../base/limits';
import type { CommandResult } from '../protocol/messages';
import type { ShellState } from '../protocol/state';
import type { Job, Workstation } from '../workstation/workstation';
import type { Transcript } from './transcript';

interface Queued {
  command: string;
  finish(result: CommandResult): void;
}

interface Running extends Queued {
  job: Job;
  printed: { stdout: string; stderr: string };
}

/** What `clear` prints. */
const RESET = '\x1bc';
const INTERRUPTED: CommandResult = { stdout: '', stderr: '', exitCode: 130 };

/** Runs the learner's commands one after another, and writes what they print to the transcript. */
export class Terminal {
  private queue: Queued[] = [];
  private running: Running | undefined;

  constructor(
    private readonly workstation: () => Workstation,
    private readonly transcript: Transcript,
    public history: string[] = [],
  ) {}

  get directory(): string {
    const { cwd, home } = this.workstation();
    return `${cwd}/`.startsWith(`${home}/`) ? `~${cwd.slice(home.length)}` : cwd;
  }

  get job(): Job | undefined {
    return this.running?.job;
  }

  /** The command that would start now. */
  get next(): string | undefined {
    return this.running ? undefined : this.queue[0]?.command;
  }

  state(): ShellState {
    const { directory, job, history } = this;
    const queued = this.queue.map(({ command }) => command);
    return { directory, running: job !== undefined, wantsInput: job?.wantsInput ?? false, queued, history };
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
      this.history = [...this.history, command].slice(-LIMITS.historyEntries);
    this.transcript.begin(this.directory, command);
    const printed = { stdout: '', stderr: '' };
    const print = (stream: keyof typeof printed) => (text: string) => {
      if (printed[stream].length < LIMITS.outputCharacters) printed[stream] += text;
      const reset = text.lastIndexOf(RESET);
      if (reset >= 0) this.transcript.clear();
      this.transcript.write(stream, reset < 0 ? text : text.slice(reset + RESET.length));
    };
    const note = (text: string): void => this.transcript.write('note', text);
    const job = this.workstation().start(command, {
      stdout: print('stdout'),
      stderr: print('stderr'),
      note,
      terminal: true,
    });
    this.running = { ...next, job, printed };
  }

  /** Closes the running command if it has ended, and gives its text. */
  collect(): string | undefined {
    const { running } = this;
    if (running?.job.exitCode === undefined) return undefined;
    this.end(running, running.job.exitCode);
    return running.command;
  }

  input(text: string | null): void {
    if (!this.job) return;
    const line = text === null || text.endsWith('\n') ? text : `${text}\n`;
    if (line !== null) this.transcript.write('input', line);
    this.job.input(line ?? undefined);
  }

  interrupt(): void {
    for (const { finish } of this.queue.splice(0)) finish(INTERRUPTED);
    if (!this.job) return;
    this.transcript.write('input', '^C\n');
    this.job.interrupt();
  }

  /** Lets go of every command, because the world that they ran in is being replaced. */
  abandon(): void {
    this.interrupt();
    if (this.running) this.end(this.running, INTERRUPTED.exitCode);
  }

  private end(running: Running, exitCode: number): void {
    this.running = undefined;
    this.transcript.end(exitCode);
    running.finish({ ...running.printed, exitCode });
  }
}
