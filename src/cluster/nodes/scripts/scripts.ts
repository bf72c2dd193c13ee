import { z } from 'zod/mini';
import type { Table } from '../../../base/table';
import { DISCARD } from '../../../sh/streams';
import type { Machine, Output, ProcessHandle } from '../../../sh/types';
import type { Context } from '../../component';
import { defineTable } from '../../table-definition';
import { replay } from './replay';
import { Tape, TAPES } from './tape';
import {
  ROLES,
  scriptRecordSchema,
  type LogLine,
  type Recorder,
  type Role,
  type ScriptOwner,
  type ScriptRecord,
} from './types';

const orderSchema = z.object({ id: z.string(), order: z.enum(['start', 'terminate']) });

const SCRIPTS = defineTable({ name: 'scripts', row: scriptRecordSchema });
const SCRIPT_ORDERS = defineTable({ name: 'script-orders', row: orderSchema });

interface LiveScript {
  handle: ProcessHandle;
  tape: Tape;
  /** Text that is not yet a whole line, or all that a probe or hook printed. */
  held: [stdout: string, stderr: string];
}

const LONGEST_LINE = 16_384;
const LONGEST_PROBE_OUTPUT = 10_240;
const idOf = (container: string, role: Role): string => `${container} ${role}`;

/**
 * The scripts that run in containers, which are the only state of a cluster that is not data. An order to start or
 * signal one is stored until the kernel's next run carries it out, so a snapshot shows whether it has taken effect.
 */
export class Scripts implements Recorder {
  private readonly records: Table<ScriptRecord>;
  private readonly orders: Table<z.infer<typeof orderSchema>>;
  private readonly live = new Map<string, LiveScript>();
  /** Keyed by a script's `note` function. Child processes inherit it, so it tells which script they belong to. */
  private readonly tapes = new WeakMap<object, () => Tape | undefined>();
  private areOrdersScheduled = false;

  constructor(
    private readonly context: Pick<Context, 'kernel' | 'world'>,
    private readonly owner: ScriptOwner,
  ) {
    this.records = context.world.table(SCRIPTS);
    this.orders = context.world.table(SCRIPT_ORDERS);
  }

  observe<T>(question: string, look: () => T): T {
    const tape = this.currentTape();
    return tape ? tape.observe(question, look) : look();
  }

  perform(question: string, action: () => void): void {
    const tape = this.currentTape();
    if (tape) tape.perform(question, action);
    else action();
  }

  isRecording(): boolean {
    return this.currentTape() !== undefined;
  }

  start(container: string, role: Role, command: string[] | number): void {
    const id = idOf(container, role);
    this.records.set(id, { container, role, command, startedAt: this.context.world.now });
    this.order(id, 'start');
  }

  /** Sends SIGTERM to the container's PID 1. */
  terminate(container: string): void {
    this.order(idOf(container, 'main'), 'terminate');
  }

  /** Kills a script without reporting its exit. */
  drop(container: string, role: Role): void {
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
      if (text) this.owner.log(container, [{ ...this.line(text, stream), unterminated: true }]);
  }

  dropAll(container: string): void {
    for (const role of ROLES) this.drop(container, role);
  }

  /** Replays every script up to the moment at which the world was saved. */
  async resume(): Promise<void> {
    const begun = this.records.entries().filter(([id]) => !this.orders.has(`${id} start`));
    const lives: [string, LiveScript][] = [];
    for (const [id, record] of begun)
      await replay(this.context, record, begun.length, () => {
        const live = this.spawn(id, record, true);
        lives.push([id, live]);
        return live.handle;
      });
    for (const [id, live] of lives) {
      live.tape.isReplaying = false;
      // A replay that skipped ahead may have reached the script's end. That exit is reported now.
      if (live.handle.exitCode !== undefined) this.inKernel(() => this.reportExit(id, live));
    }
    if (this.orders.size > 0) this.scheduleOrders();
  }

  /** Undefined for a process that `kubectl exec` started, since those are not replayed. */
  private currentTape(): Tape | undefined {
    const { current } = this.context.kernel;
    return current && this.tapes.get(current.note)?.();
  }

  private order(id: string, order: 'start' | 'terminate'): void {
    this.orders.set(`${id} ${order}`, { id, order });
    this.scheduleOrders();
  }

  private scheduleOrders(): void {
    if (this.areOrdersScheduled) return;
    this.areOrdersScheduled = true;
    this.inKernel(() => {
      this.areOrdersScheduled = false;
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

  /** Calls `action` during the kernel's next run. */
  private inKernel(action: () => void): void {
    const options = { machine: {} as Machine, env: new Map(), cwd: '/', stdout: DISCARD, stderr: DISCARD };
    this.context.kernel.start(['containerd'], options, () => 0).onExit(action);
  }

  private spawn(id: string, record: ScriptRecord, isReplay: boolean): LiveScript {
    const { kernel, world } = this.context;
    const { container, role, command } = record;
    const tape = new Tape(world, id, isReplay);
    const note = (): void => {};
    this.tapes.set(note, () => (this.live.get(id) === live ? tape : undefined));
    const output = (stream: 0 | 1): Output => ({
      isTerminal: false,
      write: (text) => this.live.get(id) === live && this.print(record, live, stream, text),
    });
    const options = { ...this.owner.spawnOptions(container, role), stdout: output(0), stderr: output(1), note };
    const handle =
      typeof command === 'number'
        ? kernel.start(['sleep'], options, (task) => task.sleep(command).then(() => 0))
        : kernel.spawn(command, { ...options, init: role === 'main' });
    const live: LiveScript = { handle, tape, held: ['', ''] };
    this.live.set(id, live);
    handle.onExit(() => tape.isReplaying || this.reportExit(id, live));
    return live;
  }

  private reportExit(id: string, live: LiveScript): void {
    const record = this.records.get(id);
    if (!record || this.live.get(id) !== live) return;
    // Forgetting a probe or hook first keeps `drop` from killing what it left in the background.
    if (record.role !== 'main') this.live.delete(id);
    this.drop(record.container, record.role);
    this.owner.exited(record.container, record.role, live.handle.exitCode ?? 0, live.held.join(''));
  }

  private print({ container, role }: ScriptRecord, { held, tape }: LiveScript, stream: 0 | 1, text: string): void {
    if (role !== 'main') {
      held[stream] = (held[stream] + text).slice(0, LONGEST_PROBE_OUTPUT);
      return;
    }
    const lines = (held[stream] + text).split('\n');
    held[stream] = (lines.pop() ?? '').slice(0, LONGEST_LINE);
    if (!tape.isReplaying && lines.length > 0)
      this.owner.log(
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
