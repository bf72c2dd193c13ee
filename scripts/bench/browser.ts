import type { Browser } from '@playwright/test';
import { LabPage } from '../../e2e/support/lab-page';
import { CONTEXT } from '../../e2e/support/site';
import { plainLayout } from '../../src/cluster/bootstrap/presets';

export async function inFreshPage<T>(browser: Browser, work: (lab: LabPage) => Promise<T>): Promise<T> {
  const context = await browser.newContext(CONTEXT);
  try {
    return await work(new LabPage(await context.newPage()));
  } finally {
    await context.close();
  }
}

export async function openPlayground(lab: LabPage, nodes: number): Promise<void> {
  const playground = await lab.fetchLesson('playground');
  const json = { ...playground, cluster: { nodes: plainLayout(nodes - 1) } };
  await lab.page.route('**/lessons/playground.json*', (route) => route.fulfill({ json }));
  await lab.page.goto('?lesson=playground');
}

/** Opens a step of Day 20, and waits until everything has loaded. */
export async function settled(lab: LabPage, step: string): Promise<void> {
  await lab.open('day-20', step);
  await lab.guide.answerAll((await lab.fetchLesson('day-20')).steps.find(({ id }) => id === step)!);
  await lab.editor.text.waitFor();
  await lab.diagram.picture.waitFor();
  await lab.page.waitForTimeout(2500);
}
