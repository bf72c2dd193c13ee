import { createCluster } from '../cluster/bootstrap/create';
import type { Cluster } from '../cluster/cluster';
import type { WorldSnapshot } from '../cluster/world';
import { Headless, type Outcome } from '../workstation/headless';
import { CommandError } from './errors';
import { readText, UnreadableFile } from './files';

let fresh: WorldSnapshot | undefined;

/** Runs a scenario, whose steps are parted by `#---` lines, in one shell on a fresh Day 20 cluster. */
export async function replayScenario(scenario: string, afterStep?: (cluster: Cluster) => void): Promise<Outcome[]> {
  fresh ??= (await createCluster()).world.snapshot();
  const headless = await Headless.restore(fresh);
  const outcomes: Outcome[] = [];
  for (const step of scenario.split(/^#---\r?\n/m)) {
    outcomes.push(await headless.run(`${step.trimEnd()}\n`));
    afterStep?.(headless.cluster);
  }
  return outcomes;
}

function readScenario(file: string): string {
  try {
    return readText(file);
  } catch (error) {
    throw error instanceof UnreadableFile ? new CommandError(`${file} ${error.message}.`) : error;
  }
}

export async function replay(files: string[]): Promise<void> {
  for (const [index, scenario] of files.map(readScenario).entries())
    console.log(JSON.stringify({ file: files[index], steps: await replayScenario(scenario) }));
}
