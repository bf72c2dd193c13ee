import type { Cluster } from '../cluster/cluster';
import type { WorldSnapshot } from '../cluster/world';
import { labHost } from '../import/host';
import { Headless, type Outcome } from '../workstation/headless';
import { CommandError } from './errors';
import { readText, UnreadableFile } from './files';
import { freshWorld } from './fresh-world';

/** Runs a scenario, whose steps are parted by `#---` lines, in one shell on a copy of `world`. */
export async function replayScenario(
  world: WorldSnapshot,
  scenario: string,
  afterStep?: (cluster: Cluster) => void,
): Promise<Outcome[]> {
  const headless = await Headless.restore(world, labHost());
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
  const scenarios = files.map(readScenario);
  const world = await freshWorld();
  for (const [index, scenario] of scenarios.entries())
    console.log(JSON.stringify({ file: files[index], steps: await replayScenario(world, scenario) }));
}
