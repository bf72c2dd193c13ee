import { Budget } from './budget';
import { Family } from './family';
import { Pipe } from './streams';
import { programBody, Task, type Body } from './task';
import type { Machine, ProcessHandle, SpawnOptions } from './types';

export { Killed } from './errors';

/** The live processes of one machine, by PID. */
export interface ProcessTable {
  readonly tasks: Map<number, Task>;
  lastPid: number;
}

export interface Alarm {
  at: number;
  /** Of two that are due together, the one that was set first rings first. */
  readonly setAt: number;
  /** Clear it to cancel the alarm. */
  ring: (() => void) | undefined;
}

const later = (a: Alarm, b: Alarm): number => b.at - a.at || b.setAt - a.setAt;

/** How long a busy process runs at full speed. Containers get less than the learner, because there are many. */
const FULL_SPEED_SLICES = { container: 20, other: 400 };

/** Runs processes on the virtual clock, strictly one at a time, in the order in which they became ready. */
export class Kernel {
  /** The one process that is running. */
  current: Task | undefined;
  /** Told at the end of each run on which machines a process ran. */
  onIdle: ((machines: ReadonlySet<Machine>) => void) | undefined;
  private ready: { task: Task; resume: () => void }[] = [];
  /** Latest first. Cancelled ones are skipped when they come up. */
  private alarms: Alarm[] = [];
  /** The machines on which a process has run in this run. */
  private active = new Set<Machine>();
  private readonly tables = new WeakMap<object, ProcessTable>();
  private running: Promise<void> | undefined;
  private finish: (() => void) | undefined;

  constructor(readonly now: () => number) {}

  /** Starts a program, which first runs in the next `run`. Processes with the same `Machine` object see each other. */
  spawn(argv: readonly string[], options: SpawnOptions, family?: Family): ProcessHandle {
    return this.start(argv, options, programBody, family);
  }

  /** Starts a process that runs `body` in place of a program. */
  start(argv: readonly string[], options: SpawnOptions, body: Body, family = new Family()): Task {
    const budget = new Budget(options.init ? FULL_SPEED_SLICES.container : FULL_SPEED_SLICES.other);
    return new Task(this, argv, options, { budget, family }, body);
  }

  pipe(isTerminal = false): Pipe {
    return new Pipe((subscribe) => (this.current as Task).waitForInput(subscribe), isTerminal);
  }

  processesOf(machine: Machine): ProcessTable {
    const namespace = machine.pidNamespace ?? machine;
    let table = this.tables.get(namespace);
    if (!table) this.tables.set(namespace, (table = { tasks: new Map(), lastPid: 6 }));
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
    if (next) {
      this.active.add(next.task.machine);
      return next.resume();
    }
    this.running = undefined;
    this.finish?.();
    this.onIdle?.(this.active);
    this.active.clear();
  }

  /**
   * Sets every process aside, the current one too, while `action` starts and runs others. Those then join the rest.
   */
  async aside(action: () => Promise<void>): Promise<void> {
    const { current, onIdle, ready, alarms, active, running, finish } = this;
    this.current = this.onIdle = this.running = undefined;
    [this.ready, this.alarms, this.active] = [[], [], new Set()];
    try {
      await action();
    } finally {
      const added = this.alarms.filter(({ ring }) => ring).reverse();
      ready.push(...this.ready);
      Object.assign(this, { current, onIdle, ready, alarms, active, running, finish });
      for (const alarm of added) this.insert(alarm);
    }
  }

  /** Moves the alarms that are due before `limit` on by `ms`. */
  postpone(limit: number, ms: number): void {
    for (const alarm of this.alarms) if (alarm.at < limit) alarm.at += ms;
    this.alarms.sort(later);
  }

  makeReady(task: Task, resume: () => void): void {
    this.ready.push({ task, resume });
  }

  setAlarm(ms: number, ring: () => void): Alarm {
    const alarm = { at: this.now() + Math.max(0, Math.round(ms)), setAt: this.now(), ring };
    this.insert(alarm);
    return alarm;
  }

  private insert(alarm: Alarm): void {
    let [low, high] = [0, this.alarms.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (later(this.alarms[middle] as Alarm, alarm) < 0) low = middle + 1;
      else high = middle;
    }
    this.alarms.splice(low, 0, alarm);
  }

  private nextAlarm(): Alarm | undefined {
    while (this.alarms.length > 0 && !this.alarms.at(-1)?.ring) this.alarms.pop();
    return this.alarms.at(-1);
  }
}
