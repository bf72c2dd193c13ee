// Makes the README's pictures from the built site: node scripts/run.mjs scripts/readme-media.ts

import { writeFileSync } from 'node:fs';
import type { Browser, Page } from '@playwright/test';
import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import { PNG } from 'pngjs';
import { Drawer } from '../e2e/support/drawer';
import { LabPage } from '../e2e/support/lab-page';
import { CONTEXT, withSite } from '../e2e/support/site';

const LAST_FRAME_MS = 3000;

interface Frame {
  png: Buffer;
  takenAt: number;
}

async function newLab(browser: Browser): Promise<LabPage> {
  return new LabPage(await (await browser.newContext(CONTEXT)).newPage());
}

async function answerQuestions(lab: LabPage, id: string): Promise<void> {
  await lab.guide.answerAll((await lab.fetchLesson('day-20')).steps.find((step) => step.id === id)!);
}

/** Takes a screenshot every `pauseMs` while `work` runs, and writes them as an animation at the same pace. */
async function film(page: Page, path: string, pauseMs: number, work: () => Promise<void>): Promise<void> {
  const frames: Frame[] = [];
  const take = async (): Promise<void> => {
    const png = await page.screenshot();
    if (!frames.at(-1)?.png.equals(png)) frames.push({ png, takenAt: Date.now() });
  };
  await take();
  const ended = work().then(() => true);
  while (!(await Promise.race([ended, page.waitForTimeout(pauseMs)]))) await take();
  await take();

  const gif = GIFEncoder();
  for (const [index, { png, takenAt }] of frames.entries()) {
    const { data, width, height } = PNG.sync.read(png);
    const palette = quantize(data, 64);
    const delay = (frames[index + 1]?.takenAt ?? takenAt + LAST_FRAME_MS) - takenAt;
    gif.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
  }
  gif.finish();
  writeFileSync(path, gif.bytes());
}

async function opening(browser: Browser): Promise<void> {
  const lab = await newLab(browser);
  const { page, guide } = lab;
  await lab.openAsNewcomer('day-20');
  await lab.diagram.picture.getByText('3 of 3 Pods ready').waitFor();
  await film(page, 'docs/opening.gif', 450, async () => {
    for (const [index, label] of ['Delete the Pod', 'Add a node', 'Mark the node'].entries()) {
      if (index > 0) await guide.button('Next').click();
      await page.waitForTimeout(2000);
      await guide.button(label).click();
      await guide.region.getByText('Passed.').waitFor();
      await page.waitForTimeout(2500);
    }
  });
}

async function preview(browser: Browser): Promise<void> {
  const lab = await newLab(browser);
  const { page, terminal, guide, diagram } = lab;
  await lab.openAsNewcomer('day-20', 'toleration');
  await answerQuestions(lab, 'toleration');
  await terminal.run('kubectl get daemonset node-info -n agents');
  await terminal.run('kubectl get pods -n agents -o wide');
  await guide.button('Insert').click();
  await diagram.picture.getByText('Apply adds a Pod').waitFor();
  await terminal.input.focus();
  await page.screenshot({ path: 'docs/screenshot.png', animations: 'disabled' });
}

async function rollout(browser: Browser): Promise<void> {
  const lab = await newLab(browser);
  const { page, terminal } = lab;
  await lab.open('day-20', 'rolling-update');
  await answerQuestions(lab, 'rolling-update');
  await lab.press('Present');
  await new Drawer(page).show('Timeline');
  await page.keyboard.press('PageDown');
  await page.getByRole('region', { name: 'Question' }).waitFor();
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('10');
  await page.keyboard.press('PageDown');
  await terminal.log.getByText('image updated').waitFor();
  await film(page, 'docs/rollout.gif', 600, async () => {
    await page.keyboard.press('PageDown');
    await terminal.log.getByText('timed out').waitFor();
    await page.keyboard.press('PageDown');
    await page.getByRole('button', { name: 'Skip wait' }).waitFor({ state: 'hidden' });
    await page.waitForTimeout(2000);
  });
}

await withSite(async (browser) => {
  await opening(browser);
  await preview(browser);
  await rollout(browser);
});
