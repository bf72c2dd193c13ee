import { isUnderWay } from '../cluster/activity';
import { createCluster } from '../cluster/bootstrap/create';
import { Cluster } from '../cluster/cluster';
import type { WorldSnapshot } from '../cluster/world';
import type { WorkstationHost } from './machine';
import { Workstation } from './workstation';

export interface Outcome {
  stdout: string;
  stderr: string;
  exitCode: number;
}

/** A command that runs for this much virtual time is interrupted, as if by Ctrl-C. */
const LONGEST_COMMAND = 60 * 60_000;
const SHORTEST_GAP = 50;
const LONGEST_SETTLING = 30 * 60_000;
const STEPS_AT_A_TIME = 10;

/** Whether a burst of changes is over. Inspecting the cluster costs more than a step, so callers do it only then. */
export function isBetweenBursts(cluster: Cluster): boolean {
  return cluster.nextAt() >= cluster.world.now + SHORTEST_GAP;
}

/** Lets other work go first. It may throw, to call off the work that called it. */
export type GiveWay = () => Promise<void> | void;

/** A workstation with nobody at it: each command runs to its end, jumping from timer to timer. */
export class Headless {
  readonly workstation: Workstation;

  constructor(
    readonly cluster: Cluster,
    host?: WorkstationHost,
    private readonly giveWay: GiveWay = () => {},
  ) {
    this.workstation = new Workstation(cluster, host);
  }

  static async create(spec?: Parameters<typeof createCluster>[0], host?: WorkstationHost): Promise<Headless> {
    return new Headless(await createCluster(spec), host);
  }

  static async restore(snapshot: WorldSnapshot, host?: WorkstationHost, giveWay?: GiveWay): Promise<Headless> {
    return new Headless(await Cluster.restore(snapshot), host, giveWay);
  }

  /** Lets `ms` pass, or only until `done`. Gives whether `done` held. */
  async advance(ms: number, done: () => boolean = () => false): Promise<boolean> {
    const { cluster } = this;
    const deadline = cluster.world.now + ms;
    for (let steps = 1; !done(); steps++) {
      if (steps % STEPS_AT_A_TIME === 0) await this.giveWay();
      if (await cluster.step(deadline)) continue;
      if (deadline < Infinity) cluster.world.now = deadline;
      return false;
    }
    return true;
  }

  /** Runs until nothing is under way, or until `done`. False if neither came within `ms`. */
  settle(done: () => boolean = () => false, ms = LONGEST_SETTLING): Promise<boolean> {
    return this.advance(ms, () => isBetweenBursts(this.cluster) && (done() || !isUnderWay(this.cluster)));
  }

  async run(command: string, ms = LONGEST_COMMAND): Promise<Outcome> {
    // What a background job prints later is added to the outcome of the command that started it.
    const outcome = { stdout: '', stderr: '', exitCode: 0 };
    const commandLine = this.workstation.start(command, {
      stdout: (text) => (outcome.stdout += text),
      stderr: (text) => (outcome.stderr += text),
      note: () => {},
      terminal: false,
    });
    const ended = (): boolean => commandLine.exitCode !== undefined;
    if (!(await this.advance(ms, ended))) {
      commandLine.interrupt();
      await this.advance(LONGEST_COMMAND, ended);
    }
    outcome.exitCode = commandLine.exitCode ?? 130;
    return outcome;
  }
}
