import { LIMITS } from '../base/limits';
import type { Budget } from './budget';
import { CommandError, FileError, Killed, LimitError, SIGNAL_NUMBERS } from './errors';
import type { Family, Member } from './family';
import { noteAlternative } from './instead';
import type { Alarm, Kernel, ProcessTable } from './kernel';
import { findProgram, type Executable } from './lookup';
import { baseName } from './paths';
import { Reader, type Writer } from './streams';
import type { FileSystem, Machine, Output, Process, Signal, SpawnOptions } from './types';

export type Body = (task: Task) => number | Promise<number>;
type Subscribe = (wake: () => void) => () => void;

/** What a process inherits from its parent. */
interface Lineage {
  budget: Budget;
  family: Family;
  job?: string;
  parent?: Task;
  /** The processes that Ctrl-C reaches together. */
  group?: Set<Task>;
}

export interface ForkOptions extends Partial<SpawnOptions> {
  argv?: readonly string[];
  newGroup?: boolean;
  /** Starts it in the background, as this command with `&` does. */
  job?: string;
}

/** What starting a process, or letting others run, costs in shell commands. */
const WORK = { fork: 2, yield: 25 };

/** Looks the task's first word up on its machine, and runs that. */
export const programBody: Body = (task) => {
  const found = findProgram(task.machine, task.argv[0] ?? '', task.cwd, task.env.get('PATH'));
  if (found === 'missing' || found === 'interpreter') throw new CommandError(new FileError('ENOENT').message, 127);
  if (typeof found === 'string') throw new CommandError(new FileError('EACCES').message, 126);
  return task.enter(found);
};

/** The shell and the tools that manage processes need more than `Process` shows. */
export function taskOf(proc: Process): Task {
  return proc as Task;
}

/** A process. Its own program sees it as a `Process`, and whoever started it as a `ProcessHandle`. */
export class Task implements Process, Member {
  readonly pid: number;
  readonly parentPid: number;
  readonly machine: Machine;
  readonly startedAt: number;
  env: ReadonlyMap<string, string>;
  cwd: string;
  /** The machine's files, and any that process substitution has added. */
  fs: FileSystem;
  stdin!: Reader;
  /** The streams behind `stdout` and `stderr`, which children inherit. */
  outputs!: [Writer, Writer];
  stdout!: Output;
  stderr!: Output;
  exitCode: number | undefined;
  /** The signal that has ended it, or is about to. */
  killedBy: Signal | undefined;
  /** Signals that do not end it. */
  readonly dispositions = new Map<Signal, 'ignore' | 'catch'>();
  /** Caught signals that it has yet to act on. */
  readonly caught: Signal[] = [];
  readonly note: (text: string) => void;
  readonly family: Family;
  readonly job: string | undefined;
  memory: (() => string) | undefined;

  private readonly table: ProcessTable;
  private readonly isInit: boolean;
  private readonly budget: Budget;
  private group: Set<Task>;
  private readonly serial: number;
  /** The live processes that have declared a deadline. A process shares this set with all of its descendants. */
  private readonly timed: Set<Task>;
  private readonly exitListeners = new Set<(exitCode: number) => void>();
  private inputDeadline = Infinity;
  private releases: ((() => void) | undefined)[] = [];
  private blocked: { wake: () => void; interruptible: boolean; alarm: Alarm | undefined } | undefined;
  /** The error of a write that was made for it while another process was running. */
  private failure: unknown;

  constructor(
    readonly kernel: Kernel,
    public argv: readonly string[],
    options: SpawnOptions,
    { budget, family, job, parent, group }: Lineage,
    body: Body,
  ) {
    this.machine = options.machine;
    this.env = options.env;
    this.cwd = options.cwd;
    this.fs = parent?.machine === this.machine ? parent.fs : this.machine.fs;
    this.note = options.note ?? (() => {});
    // In a namespace that it has joined, PID 1 is another's.
    this.isInit = (options.init ?? false) && !this.machine.pidNamespace;
    this.startedAt = kernel.now();
    this.budget = budget;
    this.family = family;
    this.job = job;
    this.serial = ++family.lastSerial;
    family.members.set(this.serial, this);
    this.timed = parent?.timed ?? new Set();
    this.group = (group ?? new Set()).add(this);
    this.table = kernel.processesOf(this.machine);
    this.pid = this.isInit && !this.table.tasks.has(1) ? 1 : this.nextPid();
    this.parentPid = parent?.machine === this.machine ? parent.pid : 0;
    this.table.tasks.set(this.pid, this);
    for (const [signal, action] of parent?.dispositions ?? [])
      if (action === 'ignore') this.dispositions.set(signal, action);
    this.connect(Reader.from(options.stdin), options.stdout, options.stderr);
    kernel.makeReady(this, () => void this.live(body));
    if (job !== undefined) family.onJob?.(this);
  }

  /** The live processes of its machine. */
  get neighbours(): ReadonlyMap<number, Task> {
    return this.table.tasks;
  }

  now(): number {
    return this.kernel.now();
  }

  get wakesAt(): number {
    return this.blocked?.alarm?.at ?? Infinity;
  }

  get waitsOnTimer(): boolean {
    return this.timed.size > 0;
  }

  declareDeadline(at: number): void {
    if (at < Infinity) this.timed.add(this);
    else this.timed.delete(this);
  }

  async sleep(ms: number): Promise<void> {
    await this.block(undefined, ms >= 1 ? ms : this.budget.spend(WORK.yield, this.now()));
  }

  waitFor(subscribe: Subscribe, timeoutMs = Infinity): Promise<boolean> {
    return this.block(subscribe, timeoutMs);
  }

  waitForInput(subscribe: Subscribe): Promise<boolean> {
    return this.block(subscribe, this.inputDeadline - this.now(), true);
  }

  /** Within `read`, inputs seem to end at `deadline`. */
  async readingUntil<T>(deadline: number, read: () => Promise<T>): Promise<T> {
    this.inputDeadline = deadline;
    try {
      return await read();
    } finally {
      this.inputDeadline = Infinity;
    }
  }

  trap(signal: Signal): void {
    this.dispositions.set(signal, 'catch');
  }

  async nextSignal(timeoutMs = Infinity): Promise<Signal | undefined> {
    await this.block(undefined, timeoutMs, true);
    return this.caught.shift();
  }

  async run(argv: readonly string[], options: Partial<SpawnOptions> = {}): Promise<number> {
    const child = this.fork(programBody, { ...options, argv, newGroup: true });
    try {
      await this.join(child);
      return child.exitCode as number;
    } catch (error) {
      child.signal('KILL', { group: true });
      throw error;
    }
  }

  fork(body: Body, options: ForkOptions = {}): Task {
    const machine = options.machine ?? this.machine;
    const { tasks } = this.kernel.processesOf(machine);
    if (tasks.size >= LIMITS.processes) {
      // Refusing one fork would not stop a fork bomb: the rest would take each place that came free.
      for (const task of tasks.values()) if (task.family === this.family && task !== this) task.signal('KILL');
      throw new LimitError(`${LIMITS.processes} processes`);
    }
    const spawn: SpawnOptions = {
      machine,
      env: options.env ?? this.env,
      cwd: options.cwd ?? this.cwd,
      stdin: 'stdin' in options ? options.stdin : this.stdin,
      stdout: this.unguarded(options.stdout ?? this.stdout),
      stderr: this.unguarded(options.stderr ?? this.stderr),
      note: options.note ?? this.note,
      init: options.init,
    };
    const { job } = options;
    const budget = job === undefined ? this.budget : this.budget.copy();
    const group = options.newGroup ? undefined : this.group;
    return new Task(
      this.kernel,
      options.argv ?? this.argv,
      spawn,
      { budget, family: this.family, job, parent: this, group },
      body,
    );
  }

  /** Waits for a process to end. */
  async join(other: Task, timeoutMs = Infinity): Promise<void> {
    if (other.exitCode === undefined) await this.block(Task.exitOf([other]), timeoutMs);
  }

  /** Waits for the first of some processes to end, or for a caught signal. */
  async joinAny(others: Task[]): Promise<void> {
    if (others.every((other) => other.exitCode === undefined)) await this.block(Task.exitOf(others), Infinity, true);
  }

  /** Becomes another program, as `exec` does. */
  enter({ program, path, interpreter }: Executable): number | Promise<number> {
    if (interpreter) this.argv = [...interpreter, path, ...this.argv.slice(1)];
    for (const [signal, action] of this.dispositions) if (action === 'catch') this.dispositions.delete(signal);
    this.memory = undefined;
    return program(this);
  }

  connect(stdin: Reader, stdout: Writer, stderr: Writer): void {
    const earlier = this.releases;
    this.releases = [stdin.hold?.(), stdout.hold?.(), stderr.hold?.()];
    for (const release of earlier) release?.();
    this.stdin = stdin;
    this.outputs = [stdout, stderr];
    this.stdout = this.guarded(stdout);
    this.stderr = this.guarded(stderr);
  }

  /** Leaves its process group for one of its own, as an interactive shell does. */
  leadGroup(): void {
    this.group.delete(this);
    this.group = new Set([this]);
  }

  sharesGroupWith(other: Task): boolean {
    return this.group === other.group;
  }

  /** Counts work done. Gives a pause to await once the budget is used up. */
  spend(work: number): Promise<unknown> | undefined {
    if (this.killedBy) throw new Killed(this.killedBy);
    this.family.work += work;
    const pause = this.budget.spend(work, this.now());
    return pause > 0 ? this.block(undefined, pause, true) : undefined;
  }

  signal(signal: Signal, options?: { group?: boolean }): void {
    if (options?.group) return this.group.forEach((task) => task.signal(signal));
    if (this.exitCode !== undefined || this.killedBy) return;
    const action = signal === 'KILL' ? 'die' : (this.dispositions.get(signal) ?? (this.isInit ? 'ignore' : 'die'));
    const sender = this.kernel.current;
    if (sender && sender.family !== this.family && action !== 'ignore') {
      if (sender.family.replay) return;
      sender.family.hasEffects = true;
      if (sender.machine === this.machine) this.family.onSignal?.(this.serial, signal);
    }
    if (action === 'die') this.killedBy = signal;
    if (action === 'catch' && !this.caught.includes(signal)) this.caught.push(signal);
    if (action === 'die' || (action === 'catch' && this.blocked?.interruptible)) this.blocked?.wake();
  }

  onExit(listener: (exitCode: number) => void): void {
    if (this.exitCode === undefined) this.exitListeners.add(listener);
    else listener(this.exitCode);
  }

  private static exitOf(tasks: Task[]): Subscribe {
    return (wake) => {
      for (const task of tasks) task.exitListeners.add(wake);
      return () => tasks.forEach((task) => task.exitListeners.delete(wake));
    };
  }

  private nextPid(): number {
    const { table } = this;
    const recorded = this.family.replay?.get(this.serial);
    const pid = recorded === undefined || table.tasks.has(recorded) ? table.lastPid + 1 : recorded;
    table.lastPid = Math.max(table.lastPid, pid);
    return pid;
  }

  private block(subscribe: Subscribe | undefined, timeoutMs: number, interruptible = false): Promise<boolean> {
    if (this.killedBy) return Promise.reject(new Killed(this.killedBy));
    if (this.kernel.current !== this) return Promise.reject(new Error('a process may await only one thing at once'));
    if (interruptible && this.caught.length > 0) return Promise.resolve(false);
    return new Promise((resolve, reject) => {
      let isAwake = false;
      const wake = (notified: boolean): void => {
        if (isAwake) return;
        isAwake = true;
        this.kernel.makeReady(this, () => {
          this.blocked = undefined;
          if (alarm) alarm.ring = undefined;
          unsubscribe?.();
          if (this.killedBy) reject(new Killed(this.killedBy));
          else resolve(notified);
        });
      };
      const unsubscribe = subscribe?.(() => wake(true));
      const interrupt = (): void => wake(false);
      const alarm = timeoutMs < Infinity ? this.kernel.setAlarm(timeoutMs, interrupt) : undefined;
      this.blocked = { wake: interrupt, interruptible, alarm };
      this.kernel.runNext();
    });
  }

  private async live(body: Body): Promise<void> {
    let exitCode: number;
    try {
      // Starts on a fresh stack, however long the chain of processes that ran before it.
      await (this.spend(WORK.fork) ?? Promise.resolve());
      exitCode = await body(this);
    } catch (error) {
      exitCode = this.report(error);
      if (error instanceof CommandError)
        await noteAlternative(this, `${baseName(this.argv[0] ?? '')}: ${error.message}`);
    }
    if (this.failure) exitCode = this.report(this.failure);
    else if (this.killedBy) exitCode = 128 + SIGNAL_NUMBERS[this.killedBy];
    this.exitCode = exitCode & 255;
    this.table.tasks.delete(this.pid);
    this.family.members.delete(this.serial);
    this.timed.delete(this);
    this.group.delete(this);
    for (const release of this.releases) release?.();
    if (this.isInit) for (const task of this.table.tasks.values()) task.signal('KILL');
    try {
      for (const listener of this.exitListeners) listener(this.exitCode);
    } finally {
      this.kernel.runNext();
    }
  }

  private report(thrown: unknown): number {
    const overflowed = thrown instanceof RangeError && thrown.message.includes('call stack');
    const error = overflowed ? new LimitError('nesting') : thrown;
    if (error instanceof Killed) return 128 + SIGNAL_NUMBERS[error.signal];
    const isExpected = error instanceof CommandError || error instanceof LimitError || error instanceof FileError;
    const message = isExpected ? error.message : `the lab could not run this command (${String(error)})`;
    try {
      this.outputs[1].write(`${baseName(this.argv[0] ?? '')}: ${message}\n`);
    } catch {
      this.note(message);
    }
    return error instanceof CommandError ? error.exitCode : 1;
  }

  /** A watch may write from a callback while another process runs. A failure then ends this process, not that one. */
  private guarded(stream: Writer): Output {
    const write: Output['write'] = (text, isListing) => {
      if (this.killedBy) return;
      if (this.kernel.current === this) return stream.write(text, isListing);
      try {
        stream.write(text);
      } catch (error) {
        this.failure = error;
        this.signal('KILL');
      }
    };
    return { isTerminal: stream.isTerminal, write };
  }

  private unguarded(stream: Output): Writer {
    return stream === this.stdout ? this.outputs[0] : stream === this.stderr ? this.outputs[1] : stream;
  }
}
