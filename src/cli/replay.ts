import { readFileSync } from 'node:fs';
import { createCluster } from '../cluster/bootstrap/create';
import type { WorldSnapshot } from '../cluster/world';
import { Headless, type Outcome } from '../workstation/headless';

let fresh: WorldSnapshot | undefined;

/** Runs a scenario, whose steps are parted by `#---` lines, in one shell on a fresh Day 20 cluster. */
export async function replayScenario(scenario: string): Promise<Outcome[]> {
  fresh ??= (await createCluster()).world.snapshot();
  const headless = await Headless.restore(fresh);
  const outcomes: Outcome[] = [];
  for (const step of scenario.split(/^#---\r?\n/m)) outcomes.push(await headless.run(`${step.trimEnd()}\n`));
  return outcomes;
}

export async function replay(files: string[]): Promise<void> {
  for (const file of files) {
    const steps = await replayScenario(new TextDecoder().decode(readFileSync(file)));
    console.log(JSON.stringify({ file, steps }));
  }
}
