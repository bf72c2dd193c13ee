// How soon the page shows what a key did. Times are taken inside the page.

import type { Page } from '@playwright/test';
import type { LabPage } from '../../e2e/support/lab-page';
import { settled } from './browser';
import { medianOf, ms, percentile, print } from './figures';

export interface Latency {
  median: number;
  p95: number;
}

const SAMPLES = 40;
const MANY_FILES = 200;

export const PREVIEW = '.diagram-footer.is-preview';

/** From the key's own timestamp until the first element that matches `selector` has changed. */
export async function latency(page: Page, selector: string, press: () => Promise<void>): Promise<number> {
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

export async function sample(take: (index: number) => Promise<number>): Promise<Latency> {
  const values: number[] = [];
  while (values.length < SAMPLES) values.push(await take(values.length));
  return { median: percentile(values, 0.5), p95: percentile(values, 0.95) };
}

export function printLatency(what: string, { median, p95 }: Latency, baseline: string, target: number): void {
  print(`${what}, 95th percentile`, `${ms(p95)} (median ${ms(median)})`, baseline, ms(target), p95 <= target);
}

export async function benchEnter(lab: LabPage): Promise<void> {
  const { page, terminal } = lab;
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
}

/**
 * Lengthens the image's tag, and then times a burst of Backspaces that takes it back. The preview goes only with the last
 * of them, so the time includes any backlog in the page or the worker.
 */
async function burstOfTyping({ page, editor }: LabPage): Promise<number> {
  await editor.select('busybox:1.36');
  await page.keyboard.press('End');
  return medianOf(3, async () => {
    await page.keyboard.insertText('1'.repeat(SAMPLES));
    await page.waitForSelector(PREVIEW);
    await page.waitForTimeout(1500);
    const watch = await page.evaluateHandle((preview) => {
      let pressedAt = 0;
      addEventListener('keydown', ({ timeStamp }) => (pressedAt = timeStamp), { capture: true, once: true });
      const gone = new Promise<number>((resolve) =>
        new MutationObserver((_, observer) => {
          if (document.querySelector(preview)) return;
          observer.disconnect();
          resolve(performance.now() - pressedAt);
        }).observe(document, { subtree: true, childList: true, attributes: true }),
      );
      return { gone };
    }, PREVIEW);
    for (let pressed = 0; pressed < SAMPLES; pressed++) await page.keyboard.press('Backspace');
    return watch.evaluate(({ gone }) => gone);
  });
}

export async function benchManyFiles(lab: LabPage): Promise<void> {
  const { page, terminal, editor } = lab;
  await settled(lab, 'logs');
  // The first bursts would also time the compiling of the code that they run.
  await burstOfTyping(lab);
  const one = await burstOfTyping(lab);
  const tabs = editor.region.getByRole('tab');
  // About 20 kB each.
  await terminal.run(`{ cat node-info.yaml; printf '# Line %s of a long comment\\n' $(seq 700); } > copy.yaml`);
  await terminal.run(`for i in $(seq ${MANY_FILES - (await tabs.count())}); do cp copy.yaml copy-$i.yaml; done`);
  await editor.tab('node-info.yaml').focus();
  // The arrow goes through every file, which opens it in the editor, and round to the first again.
  for (let opened = 0; opened < MANY_FILES; opened++) await page.keyboard.press('ArrowRight');
  await page.waitForTimeout(2500);
  const many = await burstOfTyping(lab);
  print(
    `Typing ${SAMPLES} keys with ${MANY_FILES} files open`,
    `${ms(many)} (${(many / one).toFixed(1)}×)`,
    `${ms(one)} with one`,
    'at most 2×',
    many <= 2 * one,
  );
}
