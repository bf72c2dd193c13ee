// Figures of the built site, in Chromium. Latencies are taken inside the page.

import type { Browser, Page } from '@playwright/test';
import { Drawer } from '../../e2e/support/drawer';
import { LabPage } from '../../e2e/support/lab-page';
import { CONTEXT } from '../../e2e/support/site';
import { BUDGETS, measureSizes } from '../../e2e/support/sizes';
import { kB, medianOf, ms, percentile, print } from './figures';

interface Latency {
  median: number;
  p95: number;
}

/** With the terminal on screen from the start. */
export const DAY_20 = '?lesson=day-20&panes=all';
const SAMPLES = 40;
const ROLLOUT =
  'kubectl set image ds/node-info -n agents node-info=busybox:1.37; kubectl rollout status ds/node-info -n agents';

async function inFreshPage<T>(browser: Browser, work: (lab: LabPage) => Promise<T>): Promise<T> {
  const context = await browser.newContext(CONTEXT);
  try {
    return await work(new LabPage(await context.newPage()));
  } finally {
    await context.close();
  }
}

/** From the start of navigation, with an empty cache, typing as soon as there is a prompt. */
export function firstAnswer(browser: Browser, address: string): Promise<number> {
  return medianOf(5, () =>
    inFreshPage(browser, async ({ page, terminal }) => {
      await page.addInitScript(() => {
        const answered = new Promise((resolve) => {
          const observer = new MutationObserver(() => {
            if (!document.querySelector('[role=log] [data-stream=stdout]')) return;
            observer.disconnect();
            resolve(performance.now());
          });
          observer.observe(document, { subtree: true, childList: true });
        });
        Object.assign(window, { answered });
      });
      await page.goto(address, { waitUntil: 'commit' });
      await terminal.enter('kubectl get nodes');
      return page.evaluate<number>('answered');
    }),
  );
}

/** From the key's own timestamp until the first element that matches `selector` has changed. */
async function latency(page: Page, selector: string, press: () => Promise<void>): Promise<number> {
  const watch = await page.evaluateHandle((target) => {
    let pressedAt = 0;
    addEventListener('keydown', ({ timeStamp }) => (pressedAt = timeStamp), { capture: true, once: true });
    const changed = new Promise<number>((resolve) =>
      new MutationObserver((_, observer) => {
        observer.disconnect();
        resolve(performance.now() - pressedAt);
      }).observe(document.querySelector(target)!, { subtree: true, childList: true, characterData: true }),
    );
    return { changed };
  }, selector);
  await press();
  const time = await watch.evaluate(({ changed }) => changed);
  // A learner does not press again at once.
  await page.waitForTimeout(300);
  return time;
}

async function sample(take: (index: number) => Promise<number>): Promise<Latency> {
  const values: number[] = [];
  while (values.length < SAMPLES) values.push(await take(values.length));
  return { median: percentile(values, 0.5), p95: percentile(values, 0.95) };
}

function printLatency(what: string, { median, p95 }: Latency, baseline: string, target: number): void {
  print(`${what}, 95th percentile`, `${ms(p95)} (median ${ms(median)})`, baseline, ms(target), p95 <= target);
}

async function settled(lab: LabPage, step: string): Promise<void> {
  await lab.open('day-20', step);
  await lab.guide.answerAll((await lab.fetchLesson('day-20')).steps.find(({ id }) => id === step)!);
  await lab.editor.text.waitFor();
  await lab.diagram.picture.waitFor();
  await lab.page.waitForTimeout(2500);
}

async function benchLatency(lab: LabPage): Promise<void> {
  const { page, terminal, editor } = lab;
  await settled(lab, 'logs');
  const entering = (selector: string, command: (index: number) => string): Promise<Latency> =>
    sample(async (index) => {
      await terminal.input.fill(command(index));
      return latency(page, selector, () => page.keyboard.press('Enter'));
    });
  const echo = await entering('[role=log]', () => 'echo hello');
  const label = await entering(
    '.flowchart',
    (index) => `kubectl label node devops-cluster-worker n=${index} --overwrite`,
  );
  printLatency('Enter to updated diagram', label, `${ms(echo.p95)} to echo`, 50);

  await editor.select('busybox:1.36');
  await page.keyboard.press('End');
  const typing = (selector: string): Promise<Latency> =>
    sample((index) => latency(page, selector, () => page.keyboard.press(index % 2 ? 'Backspace' : '1')));
  const [character, preview] = [await typing('.view-lines'), await typing('.flowchart')];
  printLatency('Keystroke to preview', preview, `${ms(character.p95)} to show the character`, 150);
}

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

async function benchRollout(browser: Browser, lab: LabPage): Promise<void> {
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

async function benchIdle(browser: Browser, lab: LabPage): Promise<void> {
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

export async function benchPage(browser: Browser, first: number): Promise<void> {
  const sizes = await inFreshPage(browser, ({ page }) => measureSizes(page));
  const stages = {
    toRead: 'before the lesson can be read',
    toRun: 'before a command runs',
    inAll: 'in the whole site',
  };
  for (const stage of ['toRead', 'toRun', 'inAll'] as const)
    print(
      `Gzipped bytes ${stages[stage]}`,
      kB(sizes[stage]),
      'none',
      kB(BUDGETS[stage]),
      sizes[stage] < BUDGETS[stage],
    );
  await inFreshPage(browser, benchLatency);
  await inFreshPage(browser, (lab) => benchRollout(browser, lab));
  // The last step, and the one with the most steps to play before it.
  for (const id of ['recap', 'undo']) {
    const late = await firstAnswer(browser, `${DAY_20}&step=${id}`);
    print(
      `Opening the step \`${id}\` directly`,
      `${ms(late)} (${ms(Math.abs(late - first))} ${late < first ? 'less' : 'more'})`,
      `${ms(first)} for the first`,
      '300 ms more',
      late - first <= 300,
    );
  }
  await inFreshPage(browser, (lab) => benchIdle(browser, lab));
}
