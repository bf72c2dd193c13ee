import { Budget } from './budget';
import { Pipe } from './streams';
import { programBody, Task, type Body } from './task';
import type { Machine, ProcessHandle, SpawnOptions } from './types';

export { Killed } from './errors';

/** The live processes of one machine, by PID. */
export interface ProcessTable {
  readonly tasks: Map<number, Task>;
  lastPid: number;
}

interface Alarm {
  at: number;
  ring: (() => void) | undefined;
}

/** How long a busy process runs at full speed. Containers get less than the learner, because there are many. */
const FULL_SPEED_SLICES = { container: 20, other: 400 };

/** Runs processes on the virtual clock, strictly one at a time, in the order in which they became ready. */
export class Kernel {
  /** The one process that is running. */
  current: Task | undefined;
  private readonly ready: { task: Task; resume: () => void }[] = [];
  /** Latest first. Cancelled ones are skipped when they come up. */
  private readonly alarms: Alarm[] = [];
  private readonly tables = new WeakMap<Machine, ProcessTable>();
  private running: Promise<void> | undefined;
  private finish: (() => void) | undefined;

  constructor(readonly now: () => number) {}

  /** Starts a program, which first runs in the next `run`. Processes with the same `Machine` object see each other. */
  spawn(argv: readonly string[], options: SpawnOptions): ProcessHandle {
    return this.start(argv, options, programBody);
  }

  /** Starts a process that runs `body` in place of a program. */
  start(argv: readonly string[], options: SpawnOptions, body: Body): Task {
    const budget = new Budget(options.init ? FULL_SPEED_SLICES.container : FULL_SPEED_SLICES.other);
    return new Task(this, argv, options, { budget }, body);
  }

  pipe(isTerminal = false): Pipe {
    return new Pipe((subscribe) => (this.current as Task).waitForInput(subscribe), isTerminal);
  }

  processesOf(machine: Machine): ProcessTable {
    let table = this.tables.get(machine);
    if (!table) this.tables.set(machine, (table = { tasks: new Map(), lastPid: 6 }));
    return table;
  }

  /** When a process next wants to run, or Infinity if all wait for something else. */
  nextWake(): number {
    return this.ready.length > 0 ? this.now() : (this.nextAlarm()?.at ?? Infinity);
  }

  /** Runs everything that is due now, until each has blocked or ended. */
  run(): Promise<void> {
    if (this.running) return this.running;
    const running = new Promise<void>((resolve) => (this.finish = resolve));
    this.running = running;
    this.runNext();
    return running;
  }

  /** Called by the current process as it blocks or ends. */
  runNext(): void {
    for (let alarm; this.ready.length === 0 && (alarm = this.nextAlarm()) && alarm.at <= this.now();) {
      this.alarms.pop();
      alarm.ring?.();
    }
    const next = this.ready.shift();
    this.current = next?.task;
    if (next) return next.resume();
    this.running = undefined;
    this.finish?.();
  }

  makeReady(task: Task, resume: () => void): void {
    this.ready.push({ task, resume });
  }

  /** Gives the function that cancels it. */
  setAlarm(ms: number, ring: () => void): () => void {
    const alarm: Alarm = { at: this.now() + Math.max(0, Math.round(ms)), ring };
    let [low, high] = [0, this.alarms.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.alarms[middle] as Alarm).at > alarm.at) low = middle + 1;
      else high = middle;
    }
    this.alarms.splice(low, 0, alarm);
    return () => (alarm.ring = undefined);
  }

  private nextAlarm(): Alarm | undefined {
    while (this.alarms.length > 0 && !this.alarms.at(-1)?.ring) this.alarms.pop();
    return this.alarms.at(-1);
  }
}
