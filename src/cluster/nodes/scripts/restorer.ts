import type { Family } from '../../../sh/family';
import type { Machine, ProcessHandle } from '../../../sh/types';
import { briefly } from '../../background-jobs';
import type { Context } from '../../component';
import { CHECKPOINTS, isAt, type Checkpoint } from './checkpoint';
import { Replay } from './replay';
import type { Tape } from './tape';
import { idOf, type ScriptRecord } from './types';

export interface LiveScript {
  handle: ProcessHandle;
  family: Family;
  machine: Machine;
  tape: Tape;
  /** Text that is not yet a whole line, or all that a probe or hook printed. */
  held: [stdout: string, stderr: string];
}

export interface RestorerHost {
  /** Starts the script again, with these PIDs. */
  respawn(record: ScriptRecord, pids: ReadonlyMap<number, number>): LiveScript;
  /** Its replay is over, and it runs on as any other. */
  replayed(record: ScriptRecord, live: LiveScript): void;
  nameOf(container: string): string;
  note(text: string): void;
}

const textOf = ({ command }: ScriptRecord): string =>
  typeof command === 'number' ? `sleep ${command / 1000}` : command.join(' ');

/**
 * Brings back the scripts of a restored world. Replaying thousands takes seconds, so a container's turn comes only
 * when its script is due to wake, or another process is to run beside it.
 */
export class Restorer {
  /** The scripts that have yet to be replayed, by container. */
  private readonly waiting = new Map<string, ScriptRecord[]>();
  /** Latest first. Containers that no longer wait are skipped when they come up. */
  private readonly due: { at: number; container: string }[] = [];
  /** How many scripts run each command. One note speaks for them all, and takes the command out. */
  private readonly copies = new Map<string, number>();

  constructor(
    private readonly context: Pick<Context, 'kernel' | 'world'>,
    private readonly host: RestorerHost,
    private readonly records: readonly ScriptRecord[],
  ) {
    for (const record of records) {
      this.waiting.set(record.container, [...(this.waiting.get(record.container) ?? []), record]);
      this.copies.set(textOf(record), (this.copies.get(textOf(record)) ?? 0) + 1);
    }
  }

  /** Replays the scripts that cannot wait, and the first to run each command, so that a note about it comes at once. */
  async start(): Promise<void> {
    const seen = new Set<string>();
    for (const record of this.records) {
      const { container, role } = record;
      const checkpoint = this.checkpointOf(record);
      const canWait = checkpoint && !checkpoint.midLine && role === 'main' && seen.has(textOf(record));
      seen.add(textOf(record));
      if (!canWait) await this.catchUp(container);
      else if (checkpoint.wakesAt !== undefined) this.due.push({ at: checkpoint.wakesAt, container });
    }
    this.due.reverse().sort((a, b) => b.at - a.at);
  }

  /** When the next replay is due, or Infinity. */
  nextAt(): number {
    while (this.due.length > 0 && !this.waiting.has(this.due.at(-1)!.container)) this.due.pop();
    return this.due.at(-1)?.at ?? Infinity;
  }

  async replayNext(): Promise<void> {
    if (this.nextAt() < Infinity) await this.catchUp(this.due.at(-1)!.container);
  }

  /** The container has stopped. */
  forget(container: string): void {
    this.waiting.delete(container);
  }

  /** Replays the container's scripts, unless that has been done. */
  async catchUp(container: string): Promise<void> {
    const records = this.waiting.get(container);
    if (!records) return;
    this.waiting.delete(container);
    const lives: LiveScript[] = [];
    for (const record of records)
      await this.context.kernel.aside(async () => void lives.push(await this.replay(record)));
    for (const [index, record] of records.entries()) {
      const live = lives[index] as LiveScript;
      const processes = this.context.kernel.processesOf(live.machine);
      processes.lastPid = Math.max(processes.lastPid, this.checkpointOf(record)?.lastPid ?? 0);
      this.host.replayed(record, live);
    }
  }

  private async replay(record: ScriptRecord): Promise<LiveScript> {
    const { world } = this.context;
    const checkpoint = this.checkpointOf(record);
    const present = world.now;
    world.now = record.startedAt;
    const live = this.host.respawn(record, new Map(checkpoint?.pids));
    const replay = new Replay(this.context, live, this.records.length);
    // A wake-up that is due at this very instant has not happened yet.
    await replay.run(record, Math.min(present, (checkpoint?.wakesAt ?? Infinity) - 1));
    world.now = present;
    if (checkpoint ? !isAt(live.family, checkpoint) : replay.fellBehind) this.tell(record, replay.fellBehind);
    return live;
  }

  private tell(record: ScriptRecord, fellBehind: boolean): void {
    const command = textOf(record);
    const copies = this.copies.get(command);
    if (!this.copies.delete(command)) return;
    const what = fellBehind
      ? 'It had run too long for the lab to repeat it all, so a counter in it has gone back.'
      : 'The lab ran it again from its start, and its variables, child processes or timing came out differently.';
    const others = copies === 1 ? '' : ' The same may hold for other containers that run this command.';
    this.host.note(
      `"${briefly(command)}" in ${this.host.nameOf(record.container)} is not exactly as it was. ${what}${others}`,
    );
  }

  private checkpointOf({ container, role }: ScriptRecord): Checkpoint | undefined {
    return this.context.world.table(CHECKPOINTS).get(idOf(container, role));
  }
}
