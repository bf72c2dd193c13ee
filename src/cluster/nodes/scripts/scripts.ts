import { z } from 'zod/mini';
import { equal } from '../../../base/json';
import type { Table } from '../../../base/table';
import { Family } from '../../../sh/family';
import { DISCARD } from '../../../sh/streams';
import type { Machine, Output } from '../../../sh/types';
import { trackJob } from '../../background-jobs';
import type { Context } from '../../component';
import { defineTable } from '../../table-definition';
import { checkpointOf, CHECKPOINTS, type Checkpoint } from './checkpoint';
import { Restorer, type LiveScript, type RestorerHost } from './restorer';
import { Tape, TAPES } from './tape';
import {
  idOf,
  ROLES,
  scriptRecordSchema,
  type LogLine,
  type Recorder,
  type Role,
  type ScriptOwner,
  type ScriptRecord,
  type SentSignal,
} from './types';

const orderSchema = z.object({ id: z.string(), order: z.enum(['start', 'terminate']) });

const SCRIPTS = defineTable({ name: 'scripts', row: scriptRecordSchema });
const SCRIPT_ORDERS = defineTable({ name: 'script-orders', row: orderSchema });

const LONGEST_LINE = 16_384;
const LONGEST_PROBE_OUTPUT = 10_240;
const MOST_SIGNALS = 50;

/**
 * The scripts that run in containers, which are the only state of a cluster that is not data. An order to start or
 * signal one is stored until the kernel's next run carries it out, so a snapshot shows whether it has taken effect.
 */
export class Scripts implements Recorder {
  private readonly records: Table<ScriptRecord>;
  private readonly orders: Table<z.infer<typeof orderSchema>>;
  private readonly live = new Map<string, LiveScript>();
  private readonly checkpoints: Table<Checkpoint>;
  private readonly ids = new WeakMap<Family, string>();
  private readonly containers = new WeakMap<Machine, string>();
  private restorer: Restorer | undefined;
  private areOrdersScheduled = false;

  constructor(
    private readonly context: Pick<Context, 'kernel' | 'world'>,
    private readonly owner: ScriptOwner,
  ) {
    this.records = context.world.table(SCRIPTS);
    this.orders = context.world.table(SCRIPT_ORDERS);
    this.checkpoints = context.world.table(CHECKPOINTS);
    context.kernel.onIdle = (machines) => machines.forEach((machine) => this.checkpoint(machine));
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
    this.checkpoints.delete(id);
    if (role === 'main') this.restorer?.forget(container);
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

  /** Begins to bring every script back to where it was. `note` is told, now or later, of any that comes out wrong. */
  async resume(note: (text: string) => void): Promise<void> {
    const begun = this.records.entries().flatMap(([id, record]) => (this.orders.has(`${id} start`) ? [] : [record]));
    const host: RestorerHost = {
      respawn: (record, pids) => this.spawn(record, pids),
      replayed: (record, live) => this.endReplay(record, live),
      nameOf: (container) => this.owner.nameOf(container),
      note,
    };
    this.restorer = new Restorer(this.context, host, begun);
    await this.restorer.start();
    if (this.orders.size > 0) this.scheduleOrders();
  }

  /** When a script that has yet to be replayed is due to wake, or Infinity. */
  nextReplay(): number {
    return this.restorer?.nextAt() ?? Infinity;
  }

  async replayNext(): Promise<void> {
    await this.restorer?.replayNext();
  }

  /** Must be awaited before another process starts in the container. */
  async catchUp(container: string): Promise<void> {
    for (const key of new Set([...this.owner.sharersOf(container), container])) await this.restorer?.catchUp(key);
  }

  /** Undefined for a process that `kubectl exec` started, since those are not replayed. */
  private currentTape(): Tape | undefined {
    const { current } = this.context.kernel;
    const live = current && this.live.get(this.ids.get(current.family) ?? '');
    return live?.family === current?.family ? live?.tape : undefined;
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
        if (record && order === 'start') this.spawn(record);
        else if (record) {
          this.records.set(id, { ...record, terminatedAt: this.context.world.now });
          this.live.get(id)?.handle.signal('TERM');
        }
      }
    });
  }

  /** Calls `action` during the kernel's next run, once the scripts that orders are waiting for have been replayed. */
  private inKernel(action: () => void): void {
    const options = { machine: {} as Machine, env: new Map(), cwd: '/', stdout: DISCARD, stderr: DISCARD };
    const catchUp = async (): Promise<number> => {
      for (const { id } of this.orders.values()) await this.catchUp(this.records.get(id)?.container ?? '');
      return 0;
    };
    this.context.kernel.start(['containerd'], options, catchUp).onExit(action);
  }

  /** With `pids`, it is a replay. */
  private spawn(record: ScriptRecord, pids?: Family['replay']): LiveScript {
    const { kernel, world } = this.context;
    const { container, role, command } = record;
    const id = idOf(container, role);
    const tape = new Tape(world, id, pids !== undefined);
    const family = new Family();
    family.replay = pids;
    family.onSignal = (serial, signal) =>
      this.live.get(id) === live && this.noteSignal(id, { at: world.now, serial, signal });
    const output = (stream: 0 | 1): Output => ({
      isTerminal: false,
      write: (text) => this.live.get(id) === live && this.print(record, live, stream, text),
    });
    const options = { ...this.owner.spawnOptions(container, role), stdout: output(0), stderr: output(1) };
    const handle =
      typeof command === 'number'
        ? kernel.start(['sleep'], options, (task) => task.sleep(command).then(() => 0), family)
        : kernel.spawn(command, { ...options, init: role === 'main' }, family);
    const live: LiveScript = { handle, family, machine: options.machine, tape, held: ['', ''] };
    this.ids.set(family, id);
    this.containers.set(options.machine, container);
    this.live.set(id, live);
    handle.onExit(() => tape.isReplaying || this.reportExit(id, live));
    return live;
  }

  private endReplay({ container, role }: ScriptRecord, live: LiveScript): void {
    live.tape.isReplaying = false;
    live.family.replay = undefined;
    // A replay that skipped ahead may have reached the script's end. That exit is reported now.
    if (live.handle.exitCode !== undefined) this.inKernel(() => this.reportExit(idOf(container, role), live));
  }

  private noteSignal(id: string, sent: SentSignal): void {
    const record = this.records.get(id);
    const { signals = [] } = record ?? {};
    if (record && signals.length < MOST_SIGNALS) this.records.set(id, { ...record, signals: [...signals, sent] });
  }

  /** Records where the scripts stand on a machine on which a process has just run. */
  private checkpoint(machine: Machine): void {
    const container = this.containers.get(machine);
    if (container === undefined) return;
    const { lastPid } = this.context.kernel.processesOf(machine);
    for (const role of ROLES) {
      const id = idOf(container, role);
      const live = this.live.get(id);
      if (live?.machine !== machine) continue;
      const checkpoint = checkpointOf(live.family, lastPid, live.held.some(Boolean));
      if (!equal(checkpoint, this.checkpoints.get(id))) this.checkpoints.set(id, checkpoint);
    }
  }

  private reportExit(id: string, live: LiveScript): void {
    const record = this.records.get(id);
    if (!record || this.live.get(id) !== live) return;
    // Forgetting a probe or hook first keeps `drop` from killing what it left in the background.
    if (record.role !== 'main') {
      this.live.delete(id);
      for (const member of live.family.members.values())
        if (member.job !== undefined) trackJob(this.context.world, member);
    }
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
