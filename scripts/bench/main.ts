// Prints the table of docs/performance.md: npm run -s bench [-- --no-cluster] [--only NAME,...]

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Browser } from '@playwright/test';
import { withSite } from '../../e2e/support/site';
import { inFreshPage } from './browser';
import { benchEngine } from './engine';
import { medianOf, printSpeedUp, timed } from './figures';
import { benchForecast } from './forecast';
import { benchImport } from './import';
import { benchLargeCluster } from './large';
import { benchEnter, benchManyFiles } from './latency';
import { benchBytes, benchColdLoad, benchOpenStep, benchSlowLine } from './load';
import { benchIdle, benchRollout } from './page';

const { values } = parseArgs({
  options: { 'no-cluster': { type: 'boolean' }, only: { type: 'string' } },
});

/** A rig that runs a command on a fresh real cluster, with the published walkthrough beside it. */
const reference = process.env.REFERENCE ?? '../shared/reference';
const published = join(reference, 'published/day-20.sh');
const walkthrough = existsSync(published) ? published : 'e2e/recordings/lessons/day-20-why.sh';

const timeOf = (program: string, ...args: string[]): Promise<number> =>
  timed(() => execFileSync(program, args, { stdio: 'ignore' }));

function onRealCluster(script: string): Promise<number | undefined> | undefined {
  if (values['no-cluster']) return undefined;
  return timeOf(join(reference, 'cluster/with-cluster'), 'bash', '-c', script).catch(() => undefined);
}

async function benchReplay(): Promise<void> {
  const replay = await medianOf(5, () => timeOf('npm', 'run', '-s', 'replay', '--', walkthrough));
  const real = await onRealCluster(
    `walkthrough=$(cat "${resolve(walkthrough)}"); eval "$walkthrough"; true`,
  );
  printSpeedUp('`replay` of Day 20, whole process', replay, real, 250);
}

const PAGE_MEASURES: Record<string, (browser: Browser) => Promise<void>> = {
  'cold-load': async (browser) => benchColdLoad(browser, await onRealCluster('true')),
  'slow-line': benchSlowLine,
  'open-step': benchOpenStep,
  bytes: benchBytes,
  enter: (browser) => inFreshPage(browser, benchEnter),
  keystroke: benchForecast,
  'many-files': (browser) => inFreshPage(browser, benchManyFiles),
  'large-cluster': benchLargeCluster,
  import: benchImport,
  rollout: (browser) => inFreshPage(browser, (lab) => benchRollout(browser, lab)),
  idle: (browser) => inFreshPage(browser, (lab) => benchIdle(browser, lab)),
};

const NAMES = ['replay', 'page', 'engine', ...Object.keys(PAGE_MEASURES)];

async function bench(chosen: string[]): Promise<void> {
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}\n`);
  console.log('| What | Measured | Baseline | Target | Met |\n| --- | --- | --- | --- | --- |');
  if (chosen.includes('replay')) await benchReplay();
  const onPage = Object.entries(PAGE_MEASURES).filter(([name]) => chosen.includes('page') || chosen.includes(name));
  if (onPage.length > 0)
    await withSite(async (browser) => {
      for (const [, measure] of onPage) await measure(browser);
    });
  if (chosen.includes('engine')) benchEngine();
}

const chosen = values.only?.split(',') ?? NAMES;
const unknown = chosen.find((name) => !NAMES.includes(name));
if (unknown === undefined) await bench(chosen);
else {
  console.error(`There is no measure called "${unknown}". Choose from ${NAMES.join(', ')}.`);
  process.exitCode = 2;
}
