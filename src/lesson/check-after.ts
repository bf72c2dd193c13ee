import { shellWord } from '../base/shell-word';
import { formatDuration, parseDuration } from '../kubectl/flags/duration';
import { kindKubeconfig, writeKubeconfig } from '../kubectl/kubeconfig';
import { SCRAPE_INTERVAL } from '../monitoring/samples';
import type { Headless } from '../workstation/headless';
import { FILES } from '../workstation/machine';
import { LEARNER, SHELL } from '../workstation/saved-shell';
import type { AfterCheck, Check } from './check-schema';
import type { Failure } from './failure';
import { RECIPE } from './recipe';
import { type RanCommand, type Scene, sceneOf } from './scene';

type Judge = (checks: Check[], scene: Scene) => Failure | undefined;

const TRYING: Failure = { message: 'Trying it on a copy of the cluster.', waiting: true, trying: true };

/** The learner's aliases, variables, directory and kubectl context must not change what the author's commands do. */
async function openNewShell(lab: Headless, directory: string): Promise<void> {
  lab.cluster.world.table(SHELL).delete(LEARNER);
  writeKubeconfig(lab.workstation.fs, kindKubeconfig());
  await lab.run(`cd ${shellWord(directory)}`);
}

async function runCommands({ after, within }: AfterCheck, lab: Headless, ran: RanCommand[]): Promise<Failure | void> {
  const { world } = lab.cluster;
  let left = within === undefined ? undefined : parseDuration(within);
  for (const command of after) {
    await lab.settle();
    const began = world.now;
    const { stdout, stderr, exitCode } = await lab.run(command, left);
    const output = stdout + stderr;
    ran.push({ command, output, reads: lab.workstation.reads.list() });
    const subject = `On a copy of the cluster, \`${command.trim().split('\n')[0]}\``;
    if (left !== undefined && (left -= world.now - began) <= 0) {
      const value = formatDuration(parseDuration(within!));
      return { message: `${subject} does not end within ${value}.`, value };
    }
    const value = (stderr || stdout).trim().split('\n').at(-1) || `exit code ${exitCode}`;
    if (exitCode !== 0) return { message: `${subject} fails: ${value}`, value };
  }
}

async function tryOn(lab: Headless, check: AfterCheck, directory: string, judge: Judge): Promise<Failure | undefined> {
  const ran: RanCommand[] = [];
  const scene = sceneOf(lab, directory, ran);
  await openNewShell(lab, directory);
  const failure = await runCommands(check, lab, ran);
  const { expect, wait } = check;
  if (failure || !expect) return failure ?? undefined;
  await (wait === undefined ? lab.settle() : lab.advance(parseDuration(wait)));
  if (wait === undefined && judge(expect, scene)?.imminent) await lab.advance(SCRAPE_INTERVAL);
  const found = judge(expect, scene);
  // The copy's time is up, so nothing is left to wait for.
  return found && { message: found.message, value: found.value, worded: found.worded };
}

/** Fails with `trying` until the trial has its answer. */
export function afterFailure(check: AfterCheck, scene: Scene, judge: Judge): Failure | undefined {
  const { cluster, trials, directory } = scene;
  const { world } = cluster;
  // The recipe changes as a command starts and ends, which covers what it did to a node.
  const inputs = [cluster, world.counted('resourceVersion'), world.table(RECIPE).freeze(), world.table(FILES).freeze()];
  const answer = trials.ask(check, inputs, async (copy) =>
    tryOn(await copy(world.snapshot()), check, directory, judge),
  );
  return answer ? answer.value : TRYING;
}
