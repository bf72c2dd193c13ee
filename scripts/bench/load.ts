// How soon the built site answers its first command, and how many bytes that takes.

import type { Browser } from '@playwright/test';
import { BUDGETS, measureSizes } from '../../e2e/support/sizes';
import { inFreshPage } from './browser';
import { kB, medianOf, ms, print, printSpeedUp } from './figures';
import { withSlowHost } from './slow-host';

/** With the terminal on screen from the start. */
const DAY_20 = '?lesson=day-20&panes=all';
const LESSONS = Object.entries({ 'Day 20': DAY_20, 'the playground': '?lesson=playground' });

/** Runs in the page. Playwright looks for a field only every so often, up to half a second apart, which would be timed too. */
function askAtFirstPrompt(): void {
  const appears = (selector: string): Promise<Element> =>
    new Promise((resolve) =>
      new MutationObserver((_, observer) => {
        const found = document.querySelector(selector);
        if (!found) return;
        observer.disconnect();
        resolve(found);
      }).observe(document, { subtree: true, childList: true }),
    );
  async function ask(): Promise<{ at: number; text: string }> {
    const field = (await appears('textarea[aria-label=Command]')) as HTMLTextAreaElement;
    field.setRangeText('kubectl get nodes');
    field.dispatchEvent(new Event('input', { bubbles: true }));
    field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true }));
    const { textContent } = await appears('[role=log] [data-stream=stdout]');
    return { at: performance.now(), text: textContent };
  }
  Object.assign(window, { answered: ask() });
}

/** From the start of navigation, with an empty cache, typing as soon as there is a prompt. */
function firstAnswer(browser: Browser, address: string): Promise<number> {
  return medianOf(5, () =>
    inFreshPage(browser, async ({ page }) => {
      await page.addInitScript(askAtFirstPrompt);
      await page.goto(address, { waitUntil: 'commit' });
      const { at, text } = await page.evaluate<{ at: number; text: string }>('answered');
      if (!text.includes('control-plane')) throw new Error(`The answer lists no nodes: ${text}`);
      return at;
    }),
  );
}

/** `realStart` is how long a real cluster takes to start. */
export async function benchColdLoad(browser: Browser, realStart: number | undefined): Promise<void> {
  for (const [name, address] of LESSONS)
    printSpeedUp(`Cold load of ${name} to the first answer`, await firstAnswer(browser, address), realStart, 15);
}

export function benchSlowLine(browser: Browser): Promise<void> {
  return withSlowHost(10, async (url) => {
    for (const [name, address] of LESSONS)
      print(
        `Cold load of ${name} at 10 Mbit/s`,
        ms(await firstAnswer(browser, url + address)),
        'none',
        'none',
        undefined,
      );
  });
}

export async function benchOpenStep(browser: Browser): Promise<void> {
  const first = await firstAnswer(browser, DAY_20);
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
}

export async function benchBytes(browser: Browser): Promise<void> {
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
}
