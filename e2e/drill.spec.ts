import { expectAccessible } from './support/axe';
import { Drawer } from './support/drawer';
import { expect, test } from './support/test';

test('a drill is diagnosed, refuses a shortcut, and ends in a debrief', async ({ lab, page }) => {
  const { guide, terminal, diagram } = lab;
  await lab.open('drill-1-12');
  await expect(guide.check).toContainText('The incident is still open');
  const node = /devops-cluster-worker\d?/.exec((await guide.region.getByText(/no healthy/).textContent())!)![0];
  const drawer = new Drawer(page);
  await drawer.show('Feed');
  await expect(drawer.region).toContainText('hidden');
  await expect(diagram.picture).toBeVisible();
  await expect(page.locator('body')).not.toContainText(/taint/i);
  await expectAccessible(page);

  const taint = /Taints: +(\S+)/.exec(await terminal.run(`kubectl describe node ${node}`))![1];
  await terminal.run(`kubectl delete node ${node}`);
  await expect(guide.check).toContainText('A worker has been deleted');
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(guide.check).toContainText('The incident is still open');

  await terminal.run(`kubectl taint node ${node} ${taint}-`);
  await guide.expectPassed();
  await expect(guide.region).toContainText(`its taint ${taint} was never taken off`);
  await expect(drawer.region).toContainText('DaemonSet controller');
  await guide.region.getByRole('link', { name: 'A harder drill' }).click();
  await expect(guide.region).toContainText('This drill has two faults');
});

test('three faults are repaired by the solution', async ({ lab }) => {
  const { guide } = lab;
  await lab.open('drill-3-48213');
  await guide.button('Show solution').click();
  await guide.runCommands(1, 3);
  await expect(guide.check).toContainText('still open');
  await guide.runCommands(3, 4);
  await guide.expectPassed();
  await expect(guide.region.getByRole('heading', { name: /^Debrief/ })).toHaveCount(3);
});

test('the home page offers a drill, whose link gives somebody else the same one', async ({ lab, page, browser }) => {
  await page.addInitScript(() => (Math.random = () => 0.5));
  await page.goto('./');
  await page.getByRole('link', { name: /^Medium drill/ }).click();
  await lab.ready();
  const brief = await lab.guide.region.getByRole('article').textContent();
  const other = await browser.newPage();
  await other.goto(page.url());
  await expect(other.getByRole('article')).toHaveText(brief!);
  await other.close();

  await page.goto('?lesson=drill-9-1');
  await expect(page.getByRole('heading', { name: 'No such lesson' })).toBeVisible();
});
