// What the page adds to the later lessons. worker/lessons.test.ts completes each of them.
import { commandsIn } from '../src/protocol/steps';
import { Drawer } from './support/drawer';
import { SETTLED } from './support/expected';
import { expect, test } from './support/test';
import { skippingWaits } from './support/waiting';

test('the lesson misscheduled opens on its alert, and is worked through the drawer', async ({ lab, page }) => {
  const { guide } = lab;
  const drawer = new Drawer(page);
  const { steps } = await lab.fetchLesson('misscheduled');
  const stepOf = (id: string) => steps.find((step) => step.id === id)!;
  await lab.openAsNewcomer('misscheduled');
  await expect(drawer.region).toContainText(/KubeDaemonSetMisScheduled.*edge-agent/);

  await guide.button('Next').click();
  await guide.answerAll(stepOf('which-and-when'));
  await guide.button('Query').first().click();
  await expect(drawer.region.getByRole('table')).toContainText('edge-agent');
  // The graph reaches back to before the count rose, 17 minutes ago.
  await expect(drawer.region.locator('.graph-times')).toContainText('09:10');
  const graph = drawer.region.getByRole('slider', { name: 'Time in the graph' });
  const { width } = (await graph.boundingBox())!;
  const reading = drawer.region.locator('.graph-readout tr', { hasText: 'edge-agent' }).locator('td');
  await graph.hover({ position: { x: width * 0.2, y: 20 } });
  await expect(reading).toHaveText('0');
  await graph.hover({ position: { x: width * 0.8, y: 20 } });
  await expect(reading).toHaveText('1');

  const step = stepOf('late-taint');
  await guide.choose(step);
  await guide.arriveAt(step);
  await guide.answerAll(step);
  await guide.runCommands(0, commandsIn(step.body).length);
  await skippingWaits(page, () => guide.check.textContent()).toContain('15 minutes have to pass');
  // Each press goes to the next alert to fire, which may be another.
  await expect(async () => {
    await drawer.button('Skip to alert').click();
    await expect(guide.check).toContainText('Passed', { timeout: 1000 });
  }).toPass({ timeout: 15_000 });
});

for (const id of Object.keys(SETTLED).filter((id) => id !== 'day-20'))
  test(`every step of ${id} is shown, with a Run button for each command`, async ({ lab }) => {
    const { guide } = lab;
    const { steps } = await lab.fetchLesson(id);
    await lab.openAsNewcomer(id);
    for (const step of steps) {
      await expect(guide.title).toHaveText(step.title);
      await guide.answerAll(step);
      expect(await guide.button('Run').count(), step.id).toBeGreaterThanOrEqual(commandsIn(step.body).length);
      if (step !== steps.at(-1)) await guide.button('Next').click();
    }
  });
