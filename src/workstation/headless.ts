import { isUnderWay } from '../cluster/activity';
import { createCluster } from '../cluster/bootstrap/create';
import { Cluster } from '../cluster/cluster';
import type { WorldSnapshot } from '../cluster/world';
import type { KubectlHost } from '../kubectl/command';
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

/** Whether a burst of changes is over. Inspecting the cluster costs more than a step, so callers do it only then. */
export function isBetweenBursts(cluster: Cluster): boolean {
  return cluster.nextAt() >= cluster.world.now + SHORTEST_GAP;
}

/** Runs until nothing is under way. */
export async function settle(cluster: Cluster, done: () => boolean = () => false): Promise<void> {
  await cluster.advance(LONGEST_SETTLING, () => isBetweenBursts(cluster) && (done() || !isUnderWay(cluster)));
}

/** A workstation with nobody at it: each command runs to its end, jumping from timer to timer. */
export class Headless {
  readonly workstation: Workstation;

  constructor(
    readonly cluster: Cluster,
    host?: KubectlHost,
  ) {
    this.workstation = new Workstation(cluster, host);
  }

  static async create(spec?: Parameters<typeof createCluster>[0]): Promise<Headless> {
    return new Headless(await createCluster(spec));
  }

  static async restore(snapshot: WorldSnapshot, host?: KubectlHost): Promise<Headless> {
    return new Headless(await Cluster.restore(snapshot), host);
  }

  async run(command: string): Promise<Outcome> {
    let [stdout, stderr] = ['', ''];
    const commandLine = this.workstation.start(command, {
      stdout: (text) => (stdout += text),
      stderr: (text) => (stderr += text),
      note: () => {},
      terminal: false,
    });
    const ended = (): boolean => commandLine.exitCode !== undefined;
    if (!(await this.cluster.advance(LONGEST_COMMAND, ended))) {
      commandLine.interrupt();
      await this.cluster.advance(LONGEST_COMMAND, ended);
    }
    return { stdout, stderr, exitCode: commandLine.exitCode ?? 130 };
  }
}
