import { z } from 'zod/mini';
import { anyNumberSchema, stringsSchema, timeSchema } from '../../../base/schemas';
import type { Table } from '../../../base/table';
import { DISCARD } from '../../../sh/streams';
import type { Machine, Output, ProcessHandle, SpawnOptions } from '../../../sh/types';
import type { Context } from '../../component';
import { defineTable } from '../../table-definition';
import type { LogLine } from '../runtime/logs';
import { replay } from './replay';
import type { ContainerKey } from '../runtime/pod-runs';
import { Tape, TAPES } from './tape';

const ROLES = ['main', 'postStart', 'preStop', 'startupProbe', 'readinessProbe', 'livenessProbe'] as const;
export type Role = (typeof ROLES)[number];

/** A process that the kubelet runs in a container, as data from which it can be run again. */
const taskRecordSchema = z.object({
  container: z.string(),
  role: z.enum(ROLES),
  /** A hook that only sleeps has the milliseconds in place of a command. */
  command: z.union([stringsSchema, anyNumberSchema]),
  startedAt: timeSchema,
  terminatedAt: z.optional(timeSchema),
});
export type TaskRecord = z.infer<typeof taskRecordSchema>;

const orderSchema = z.object({ id: z.string(), order: z.enum(['start', 'terminate']) });

const SCRIPTS = defineTable({ name: 'scripts', row: taskRecordSchema });
const SCRIPT_ORDERS = defineTable({ name: 'script-orders', row: orderSchema });

export interface TaskHost {
  setting(container: ContainerKey, role: Role): Pick<SpawnOptions, 'machine' | 'env' | 'cwd' | 'stdin'>;
  log(container: ContainerKey, lines: LogLine[]): void;
  /** `output` is what a probe or hook printed. */
  exited(container: ContainerKey, role: Role, code: number, output: string): void;
}

interface Live {
  handle: ProcessHandle;
  tape: Tape;
  /** Text that is not yet a whole line, or all that a probe or hook printed. */
  held: [stdout: string, stderr: string];
}

const LONGEST_LINE = 16_384;
const LONGEST_PROBE_OUTPUT = 10_240;
const idOf = (container: ContainerKey, role: Role): string => `${container} ${role}`;

/**
 * The only state of a cluster that is not data: its running scripts. An order to start or to signal one is
 * carried out inside the kernel's next run, so a snapshot never has to guess whether it has taken effect.
 */
export class Tasks {
  private readonly records: Table<TaskRecord>;
  private readonly orders: Table<z.infer<typeof orderSchema>>;
  private readonly live = new Map<string, Live>();
  /** Children inherit `note`, so it tells which task a running process belongs to. */
  private readonly tapes = new WeakMap<object, () => Tape | undefined>();
  private isClerkDue = false;

  constructor(
    private readonly context: Context,
    private readonly host: TaskHost,
  ) {
    this.records = context.world.table(SCRIPTS);
    this.orders = context.world.table(SCRIPT_ORDERS);
  }

  /** A look at the world by the process that is running now. */
  observe<T>(question: string, look: () => T): T {
    const tape = this.currentTape();
    return tape ? tape.observe(question, look) : look();
  }

  /** A change to the world by the process that is running now. */
  perform(question: string, action: () => void): void {
    const tape = this.currentTape();
    if (tape) tape.perform(question, action);
    else action();
  }

  /** Whether the process that is running now is one of the kubelet's. */
  isScripted(): boolean {
    return this.currentTape() !== undefined;
  }

  start(container: ContainerKey, role: Role, command: string[] | number): void {
    const id = idOf(container, role);
    this.records.set(id, { container, role, command, startedAt: this.context.world.now });
    this.order(id, 'start');
  }

  /** Sends SIGTERM to the container's PID 1. */
  terminate(container: ContainerKey): void {
    this.order(idOf(container, 'main'), 'terminate');
  }

  /** Kills a task without reporting its exit. */
  drop(container: ContainerKey, role: Role): void {
    const id = idOf(container, role);
    if (!this.records.delete(id)) return;
    const live = this.live.get(id);
    for (const order of ['start', 'terminate']) this.orders.delete(`${id} ${order}`);
    this.context.world.table(TAPES).delete(id);
    this.live.delete(id);
    if (!live) return;
    live.handle.signal('KILL', { group: true });
    if (role !== 'main') return;
    for (const [stream, text] of live.held.entries())
      if (text) this.host.log(container, [{ ...this.line(text, stream), unterminated: true }]);
  }

  dropAll(container: ContainerKey): void {
    for (const role of ROLES) this.drop(container, role);
  }

  async resume(): Promise<void> {
    const begun = this.records.entries().filter(([id]) => !this.orders.has(`${id} start`));
    const lives: [string, Live][] = [];
    for (const [id, record] of begun)
      await replay(this.context, record, begun.length, () => {
        const live = this.spawn(id, record, true);
        lives.push([id, live]);
        return live.handle;
      });
    for (const [id, live] of lives) {
      live.tape.isReplaying = false;
      // A script too long to replay exactly may end early. It then ends now.
      if (live.handle.exitCode !== undefined) this.inKernel(() => this.conclude(id, live));
    }
    if (this.orders.size > 0) this.callClerk();
  }

  /** Only the kubelet's own tasks are replayed, and not those of `kubectl exec`. */
  private currentTape(): Tape | undefined {
    const { current } = this.context.kernel;
    return current && this.tapes.get(current.note)?.();
  }

  private order(id: string, order: 'start' | 'terminate'): void {
    this.orders.set(`${id} ${order}`, { id, order });
    this.callClerk();
  }

  private callClerk(): void {
    if (this.isClerkDue) return;
    this.isClerkDue = true;
    this.inKernel(() => {
      this.isClerkDue = false;
      for (const [key, { id, order }] of this.orders.entries()) {
        this.orders.delete(key);
        const record = this.records.get(id);
        if (record && order === 'start') this.spawn(id, record, false);
        else if (record) {
          this.records.set(id, { ...record, terminatedAt: this.context.world.now });
          this.live.get(id)?.handle.signal('TERM');
        }
      }
    });
  }

  private inKernel(action: () => void): void {
    const options = { machine: {} as Machine, env: new Map(), cwd: '/', stdout: DISCARD, stderr: DISCARD };
    this.context.kernel.start(['containerd'], options, () => 0).onExit(action);
  }

  private spawn(id: string, record: TaskRecord, isReplay: boolean): Live {
    const { kernel, world } = this.context;
    const { container, role, command } = record;
    const tape = new Tape(world, id, isReplay);
    const note = (): void => {};
    this.tapes.set(note, () => (this.live.get(id) === live ? tape : undefined));
    const output = (stream: 0 | 1): Output => ({
      isTerminal: false,
      write: (text) => this.live.get(id) === live && this.print(record, live, stream, text),
    });
    const options = { ...this.host.setting(container, role), stdout: output(0), stderr: output(1), note };
    const handle =
      typeof command === 'number'
        ? kernel.start(['sleep'], options, (task) => task.sleep(command).then(() => 0))
        : kernel.spawn(command, { ...options, init: role === 'main' });
    const live: Live = { handle, tape, held: ['', ''] };
    this.live.set(id, live);
    handle.onExit(() => tape.isReplaying || this.conclude(id, live));
    return live;
  }

  private conclude(id: string, live: Live): void {
    const record = this.records.get(id);
    if (!record || this.live.get(id) !== live) return;
    // What a hook left running in the background stays.
    if (record.role !== 'main') this.live.delete(id);
    this.drop(record.container, record.role);
    this.host.exited(record.container, record.role, live.handle.exitCode ?? 0, live.held.join(''));
  }

  private print({ container, role }: TaskRecord, { held, tape }: Live, stream: 0 | 1, text: string): void {
    if (role !== 'main') {
      held[stream] = (held[stream] + text).slice(0, LONGEST_PROBE_OUTPUT);
      return;
    }
    const lines = (held[stream] + text).split('\n');
    held[stream] = (lines.pop() ?? '').slice(0, LONGEST_LINE);
    if (!tape.isReplaying && lines.length > 0)
      this.host.log(
        container,
        lines.map((line) => this.line(line, stream)),
      );
  }

  private line(text: string, stream: number): LogLine {
    // A slice would keep the whole of a longer line in memory.
    const kept = text.length > LONGEST_LINE ? structuredClone(text.slice(0, LONGEST_LINE)) : text;
    const line = { at: this.context.world.now, text: kept };
    return stream === 0 ? line : { ...line, stderr: true };
  }
}
