// How much work the page does while a rollout runs, while the timeline is scrubbed, and at rest.

import type { Browser, Page } from '@playwright/test';
import { Drawer } from '../../e2e/support/drawer';
import type { LabPage } from '../../e2e/support/lab-page';
import { settled } from './browser';
import { ms, print } from './figures';

const ROLLOUT =
  'kubectl set image ds/node-info -n agents node-info=busybox:1.37; kubectl rollout status ds/node-info -n agents';

/** The page's longest task, by a trace, since the Long Tasks API tells only of those over 50 ms. */
async function longestTask(browser: Browser, page: Page, work: () => Promise<unknown>): Promise<number> {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline', '__metadata'] });
  await work();
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as {
    traceEvents: { name: string; pid: number; tid: number; dur?: number; args?: { name?: string } }[];
  };
  const mains = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) => name === 'RunTask' && mains.some((main) => main.pid === pid && main.tid === tid),
  );
  return tasks.reduce((longest, { dur = 0 }) => Math.max(longest, dur / 1000), 0);
}

async function framesPerSecond(page: Page, work: () => Promise<unknown>): Promise<number> {
  const counter = await page.evaluateHandle(() => {
    const state = { frames: 0, start: performance.now() };
    const count = (): void => {
      state.frames++;
      requestAnimationFrame(count);
    };
    requestAnimationFrame(count);
    return state;
  });
  await work();
  return counter.evaluate(({ frames, start }) => (frames * 1000) / (performance.now() - start));
}

/** The share of one core that the page and its workers use over five seconds. */
async function busyShare(browser: Browser, page: Page): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const used = async (): Promise<number> =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce(
      (sum, { type, cpuTime }) => sum + (type === 'renderer' ? cpuTime : 0),
      0,
    );
  await page.waitForTimeout(3000);
  const before = await used();
  await page.waitForTimeout(5000);
  return ((await used()) - before) / 5;
}

export async function benchRollout(browser: Browser, lab: LabPage): Promise<void> {
  const { page, terminal } = lab;
  await settled(lab, 'rolling-update');
  const idle = await longestTask(browser, page, () => page.waitForTimeout(2000));
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('60');
  await terminal.input.fill(ROLLOUT);
  // Playwright's own searches would be tasks too, so nothing looks at the page until the rollout must be over.
  const rolling = await longestTask(browser, page, () =>
    page.keyboard.press('Enter').then(() => page.waitForTimeout(3000)),
  );
  if (!(await terminal.log.textContent())!.includes('successfully rolled out'))
    throw new Error('The rollout did not end.');
  print('Longest main-thread task in a rollout at 60×', ms(rolling), `${ms(idle)} idle`, '50 ms', rolling <= 50);

  await lab.press('Pause');
  const drawer = new Drawer(page);
  await drawer.show('Timeline');
  const { x, y, width, height } = (await drawer.slider.boundingBox())!;
  const still = await framesPerSecond(page, () => page.waitForTimeout(1000));
  await page.mouse.move(x + width - 5, y + height / 2);
  await page.mouse.down();
  const scrubbing = await framesPerSecond(page, async () => {
    for (const end of [x + 5, x + width - 5, x + 5]) await page.mouse.move(end, y + height / 2, { steps: 60 });
  });
  await page.mouse.up();
  print(
    'Scrubbing the timeline',
    `${Math.round(scrubbing)} frames/s`,
    `${Math.round(still)} at rest`,
    '30 frames/s',
    scrubbing >= 30,
  );
}

export async function benchIdle(browser: Browser, lab: LabPage): Promise<void> {
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  const blank = await busyShare(browser, lab.page);
  await settled(lab, 'logs');
  const idle = await busyShare(browser, lab.page);
  await lab.press('Pause');
  const paused = await busyShare(browser, lab.page);
  print(
    'CPU, idle / paused',
    `${percent(idle)} / ${percent(paused)}`,
    `${percent(blank)} for a blank page`,
    'none (under 1%)',
    Math.max(idle, paused) < 0.01,
  );
}
