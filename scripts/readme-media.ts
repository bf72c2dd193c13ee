// Makes the README's screenshot and animation from the built site: node scripts/run.mjs scripts/readme-media.ts

import { writeFileSync } from 'node:fs';
import type { Browser } from '@playwright/test';
import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import { PNG } from 'pngjs';
import { Drawer } from '../e2e/support/drawer';
import { LabPage } from '../e2e/support/lab-page';
import { CONTEXT, withSite } from '../e2e/support/site';

const FRAME_MS = 600;

async function openStep(browser: Browser, id: string): Promise<LabPage> {
  const lab = new LabPage(await (await browser.newContext({ ...CONTEXT, reducedMotion: 'reduce' })).newPage());
  await lab.open('day-20', id);
  await lab.guide.answerAll((await lab.fetchLesson('day-20')).steps.find((step) => step.id === id)!);
  await lab.editor.text.waitFor();
  return lab;
}

async function screenshot(browser: Browser): Promise<void> {
  const { page, terminal, editor, diagram } = await openStep(browser, 'toleration');
  await terminal.run('kubectl get daemonset node-info -n agents');
  await terminal.run('kubectl get pods -n agents -o wide');
  await editor.insertAbove('containers:', '      tolerations:', '        - operator: Exists');
  await page.keyboard.press('Escape');
  await terminal.input.focus();
  await diagram.picture.getByText('Apply adds a Pod').waitFor();
  await page.screenshot({ path: 'docs/screenshot.png' });
}

async function animation(browser: Browser): Promise<void> {
  const lab = await openStep(browser, 'rolling-update');
  const { page, terminal } = lab;
  await lab.press('Present');
  await new Drawer(page).show('Timeline');
  await page.keyboard.press('PageDown');
  await page.getByRole('region', { name: 'Question' }).waitFor();
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('10');
  const gif = GIFEncoder();
  await page.keyboard.press('PageDown');
  await terminal.log.getByText('image updated').waitFor();
  const shots = [await page.screenshot()];
  await terminal.enter('kubectl rollout status daemonset/node-info -n agents');
  while (!(await terminal.log.textContent())!.includes('successfully')) {
    await page.waitForTimeout(FRAME_MS);
    shots.push(await page.screenshot());
  }
  shots.push(await page.screenshot());
  for (const shot of shots) {
    const { data, width, height } = PNG.sync.read(shot);
    const palette = quantize(data, 64);
    gif.writeFrame(applyPalette(data, palette), width, height, {
      palette,
      delay: shot === shots.at(-1) ? 3000 : FRAME_MS,
    });
  }
  gif.finish();
  writeFileSync('docs/rollout.gif', gif.bytes());
}

await withSite(async (browser) => {
  await screenshot(browser);
  await animation(browser);
});
