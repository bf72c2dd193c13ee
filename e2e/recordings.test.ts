import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { replayScenario } from '../src/cli/replay';
import { createCluster } from '../src/cluster/bootstrap/create';
import { checkAsSaved } from '../src/cluster/testing';
import type { WorldSnapshot } from '../src/cluster/world';
import type { Outcome } from '../src/workstation/headless';
import { endings, layouts, transcripts, type RecordedStep } from './support/recorded/compare';
import { KNOWN_DIFFERENCES } from './support/recorded/differences';

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const SCENARIOS = readdirSync(new URL('recordings', import.meta.url), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.json'))
  .map((file) => file.slice(0, -'.json'.length).replaceAll('\\', '/'))
  .sort();

describe.each(SCENARIOS)('%s', (name) => {
  let recorded: RecordedStep[];
  let steps: { step: RecordedStep; outcome: Outcome; label: string; differs: boolean }[];
  const worlds: WorldSnapshot[] = [];
  const agreeing = () => steps.filter(({ differs }) => !differs);

  beforeAll(async () => {
    recorded = JSON.parse(read(`recordings/${name}.json`)).steps;
    const fresh = (await createCluster()).world.snapshot();
    const scenario = read(`recordings/${name}.sh`);
    const outcomes = await replayScenario(fresh, scenario, ({ world }) => worlds.push(world.snapshot()));
    steps = recorded.map((step, index) => ({
      step,
      outcome: outcomes[index],
      label: `step ${index + 1}: ${step.command.split('\n').find((line) => !line.startsWith('#'))}`,
      differs: KNOWN_DIFFERENCES[name]?.includes(index + 1) ?? false,
    }));
  });

  test('was recorded as it stands', () => {
    const commands = read(`recordings/${name}.sh`).split(/^#---\n/m);
    expect(recorded.map(({ command }) => command)).toEqual(commands.map((command) => command.trimEnd()));
  });

  test('leaves after each step a world that a save may hold', () => {
    expect(worlds).toHaveLength(steps.length);
    for (const world of worlds.splice(0)) checkAsSaved(world);
  });

  test('prints what Kubernetes printed, but for the known differences', () => {
    for (const { step, outcome, label, differs } of steps) {
      const { lab, real } = transcripts(step, outcome);
      if (differs) expect.soft(lab, `${label} now agrees`).not.toEqual(real);
      else expect.soft(lab, label).toEqual(real);
    }
  });

  test('aligns columns and ends lines as Kubernetes did', () => {
    for (const { step, outcome, label } of agreeing()) {
      expect.soft(step.runs.map(endings), label).toContainEqual(endings(outcome));
      const layout = layouts(step, outcome);
      if (layout) expect.soft(layout.lab, label).toEqual(layout.real);
    }
  });
});

test('the manual explains each known difference', () => {
  const rows = read('../docs/fidelity.md').matchAll(/^\| `([\w-]+\/[\w-]+)` +\| ([\d, ]+?) +\|/gm);
  const explained = [...rows].flatMap(([, name, steps]) => steps.split(', ').map((step) => `${name} ${step}`));
  const known = Object.entries(KNOWN_DIFFERENCES).flatMap(([name, steps]) => steps.map((step) => `${name} ${step}`));
  expect(new Set(explained)).toEqual(new Set(known));
});

describe('the comparison', () => {
  const run = (stdout: string, exitCode = 0) => ({ stdout, stderr: '', exitCode });
  const agrees = (runs: Outcome[], outcome: Outcome) => {
    const { lab, real } = transcripts({ command: 'kubectl get ds', runs }, outcome);
    return lab.join() === real.join();
  };

  test.each([
    ['another generated name and age', [run('agent-x7k2p   5s\n')], run('agent-bc9zq   2m3s\n'), true],
    ['another count', [run('agent   2\n')], run('agent   3\n'), false],
    ['another exit code', [run('a\n')], run('a\n', 1), false],
    ['another stream', [run('a\n')], { stdout: '', stderr: 'a\n', exitCode: 0 }, false],
    ['another order', [run('a\nb\n')], run('b\na\n'), false],
    ['what varying runs share', [run('a\nb\n'), run('a\nc\n')], run('a\n'), true],
    ['more than any varying run', [run('a\nb\n'), run('a\nc\n')], run('a\nb\nc\n'), false],
  ])('on %s', (_, runs, outcome, expected) => expect(agrees(runs, outcome)).toBe(expected));

  test('sees padding', () => {
    const layout = layouts({ command: '', runs: [run('NAME   READY\n')] }, run('NAME  READY\n'));
    expect(layout?.lab).toContain('NAME  READY');
    expect(layout?.real).toContain('NAME   READY');
  });
});
