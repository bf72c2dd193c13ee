// Prints the table of docs/performance.md: npm run -s bench [-- --no-cluster] [--only replay|page|engine]

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { withSite } from '../../e2e/support/site';
import { benchEngine } from './engine';
import { medianOf, ms, print, timed } from './figures';
import { benchPage, DAY_20, firstAnswer } from './page';
import { withSlowHost } from './slow-host';

const { values } = parseArgs({
  options: { 'no-cluster': { type: 'boolean' }, only: { type: 'string' } },
});

/** A rig that runs a command on a fresh real cluster, with the published walkthrough beside it. */
const reference = process.env.REFERENCE ?? '../shared/reference';
const published = join(reference, 'published/day-20.sh');
const walkthrough = existsSync(published) ? published : 'e2e/recordings/lessons/day-20-why.sh';

const PLAYGROUND = '?lesson=playground';

const timeOf = (program: string, ...args: string[]): Promise<number> =>
  timed(() => execFileSync(program, args, { stdio: 'ignore' }));

function onRealCluster(script: string): Promise<number | undefined> | undefined {
  if (values['no-cluster']) return undefined;
  return timeOf(join(reference, 'cluster/with-cluster'), 'bash', '-c', script).catch(() => undefined);
}

function printSpeedUp(what: string, lab: number, real: number | undefined, times: number): void {
  if (real === undefined) print(what, ms(lab), 'no real cluster at hand', `${times}× faster`, undefined);
  else
    print(
      what,
      `${ms(lab)} (${Math.floor(real / lab)}×)`,
      `${ms(real)} on a real cluster`,
      `${times}× faster`,
      real / lab >= times,
    );
}

async function bench(): Promise<void> {
  const wanted = (part: string): boolean => (values.only ?? part) === part;
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}\n`);
  console.log('| What | Measured | Baseline | Target | Met |\n| --- | --- | --- | --- | --- |');
  if (wanted('replay')) {
    const replay = await medianOf(5, () => timeOf('npm', 'run', '-s', 'replay', '--', walkthrough));
    const real = await onRealCluster(
      `walkthrough=$(cat "${join(process.cwd(), walkthrough)}"); eval "$walkthrough"; true`,
    );
    printSpeedUp('`replay` of Day 20, whole process', replay, real, 250);
  }
  if (wanted('page')) {
    const boot = await onRealCluster('true');
    await withSite(async (browser) => {
      const first = await firstAnswer(browser, DAY_20);
      printSpeedUp('Cold load of Day 20 to the first answer', first, boot, 15);
      printSpeedUp('Cold load of the playground to the first answer', await firstAnswer(browser, PLAYGROUND), boot, 15);
      await withSlowHost(10, async (url) => {
        for (const [name, address] of Object.entries({ 'Day 20': DAY_20, 'the playground': PLAYGROUND }))
          print(
            `Cold load of ${name} at 10 Mbit/s`,
            ms(await firstAnswer(browser, url + address)),
            'none',
            'none',
            undefined,
          );
      });
      await benchPage(browser, first);
    });
  }
  if (wanted('engine')) benchEngine();
}

await bench();
