// How soon an edit has its forecast, and whether typing and commands wait for it.

import type { Browser, Page } from '@playwright/test';
import type { LabPage } from '../../e2e/support/lab-page';
import { inFreshPage, openPlayground, settled } from './browser';
import { ms } from './figures';
import { runSkipping, timeCommand } from './large';
import { latency, PREVIEW, printLatency, sample } from './latency';

const CURRENT = `${PREVIEW}:not([aria-busy])`;

/** The image's tag goes back and forth between 1.377, whose rollout stalls, and 1.37, whose rollout completes. */
const keyOf = (index: number): string => (index % 2 ? 'Backspace' : '7');

/** From the key's own timestamp until the footer shows the forecast of that key, as current. */
async function timeForecast(page: Page, index: number): Promise<number> {
  const watch = await page.evaluateHandle(
    ([selector, words]) => {
      let pressedAt = 0;
      addEventListener('keydown', ({ timeStamp }) => (pressedAt = timeStamp), { capture: true, once: true });
      const shown = new Promise<number>((resolve) =>
        new MutationObserver((_, observer) => {
          if (!document.querySelector(selector)?.textContent.includes(words)) return;
          observer.disconnect();
          resolve(performance.now() - pressedAt);
        }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true }),
      );
      return { shown };
    },
    [CURRENT, index % 2 ? 'would replace' : 'stall the rollout'] as const,
  );
  await page.keyboard.press(keyOf(index));
  const time = await watch.evaluate(({ shown }) => shown);
  await page.waitForTimeout(300);
  return time;
}

async function benchKeystrokes({ page, editor }: LabPage, nodes: number, target: number): Promise<void> {
  await editor.replace('busybox:1.36', 'busybox:1.37');
  await page.waitForSelector(CURRENT);
  const forecast = await sample((index) => timeForecast(page, index));
  const character = await sample((index) => latency(page, '.view-lines', () => page.keyboard.press(keyOf(index))));
  printLatency(
    `Keystroke to forecast on ${nodes} nodes`,
    forecast,
    `${ms(character.p95)} to show the character`,
    target,
  );
}

export async function benchForecast(browser: Browser): Promise<void> {
  await inFreshPage(browser, async (lab) => {
    await settled(lab, 'rolling-update');
    await benchKeystrokes(lab, 3, 250);
  });
  await inFreshPage(browser, async (lab) => {
    await openPlayground(lab, 50);
    await runSkipping(lab, 'kubectl apply -f agent.yaml; kubectl rollout status ds/agent -n agents');
    // Each command starts the forecast of an edited file again, so the next one finds it under way.
    const echoes = (round: string): ReturnType<typeof sample> =>
      sample(async (index) => {
        await lab.page.waitForTimeout(150);
        return timeCommand(lab, `echo ${round} ${index}.`);
      });
    const alone = await echoes('alone');
    await benchKeystrokes(lab, 50, 1000);
    printLatency('`echo` during a forecast on 50 nodes', await echoes('beside'), `${ms(alone.p95)} with none`, 100);
  });
}
