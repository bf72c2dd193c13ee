import type { Locator } from '@playwright/test';
import { Drawer } from './support/drawer';
import { expect, test } from './support/test';

const WORKERS = ['devops-cluster-worker', 'devops-cluster-worker2'];
const setImage = (tag: string) => `kubectl set image ds/agent -n agents agent=busybox:${tag}`;
const ROLLED_OUT = 'kubectl rollout status ds/agent -n agents';
const boxOf = async (locator: Locator) => (await locator.boundingBox())!;

test.beforeEach(async ({ lab, page }) => {
  await lab.open('playground');
  await lab.terminal.run(`kubectl apply -f agent.yaml && ${ROLLED_OUT}`);
  await new Drawer(page).show('Timeline');
});

test('a rollout is paused half-way, rewound, and takes another path', async ({ lab: { terminal, diagram }, page }) => {
  const drawer = new Drawer(page);
  const images = async () => (await diagram.pods()).map(({ image }) => image).sort();
  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  await terminal.enter('path=first; echo before > note; kubectl get nodes');
  await terminal.enter(`path=second; echo after > note; ${setImage('1.37')}`);
  await expect(terminal.log).toContainText('image updated');
  await expect(async () => {
    await page.getByRole('button', { name: /next event/i }).click();
    expect(await images()).toEqual(['busybox:1.36', 'busybox:1.37']);
  }).toPass({ intervals: [150], timeout: 60_000 });

  await expect(async () => {
    await drawer.slider.press('ArrowLeft');
    expect(await drawer.slider.getAttribute('aria-valuetext')).toContain('$ path=second');
  }).toPass({ intervals: [0], timeout: 30_000 });
  await expect.poll(images).toEqual(['busybox:1.36', 'busybox:1.36']);
  await drawer.button('Resume from here').click();
  await expect(terminal.log).not.toContainText('path=second');
  expect(await terminal.run('echo $path $(cat note)')).toBe('first before\n');

  await terminal.run(`${setImage('1.35')} && ${ROLLED_OUT}`);
  await diagram.expectPodsOn(WORKERS, 'busybox:1.35');
  for (const node of WORKERS) await expect(drawer.bars(node)).toHaveText(['rev 1 busybox:1.36', 'rev 2 busybox:1.35']);
});

test('a rollout is a staircase, also an hour later, and shows its past, also after a Resume is undone', async ({
  lab,
  page,
}) => {
  const { terminal, diagram } = lab;
  const drawer = new Drawer(page);
  await terminal.run(`sleep 5; ${setImage('1.37')} && ${ROLLED_OUT}; sleep 3000`);
  const [old, upper] = [await boxOf(drawer.bars(WORKERS[0]!).first()), await boxOf(drawer.bars(WORKERS[0]!).last())];
  const lower = await boxOf(drawer.bars(WORKERS[1]!).last());
  expect(Math.abs(upper.x - lower.x)).toBeGreaterThan(15);

  await page.mouse.move(upper.x + upper.width - 5, upper.y + 5);
  await page.mouse.down();
  await page.mouse.move(old.x + old.width / 2, old.y + 5, { steps: 20 });
  await page.mouse.up();
  await diagram.expectPodsOn(WORKERS, 'busybox:1.36');
  await drawer.button('Back to now').click();
  await expect(drawer.slider).toBeFocused();
  await diagram.expectPodsOn(WORKERS, 'busybox:1.37');

  await drawer.slider.press('Home');
  await drawer.button('Resume from here').click();
  await expect(terminal.log).not.toContainText('sleep 3000');
  await page.getByRole('button', { name: /^Undo/ }).click();
  await expect(terminal.log).toContainText('sleep 3000');
  await page.mouse.click(old.x + old.width / 2, old.y + 5);
  await diagram.expectPodsOn(WORKERS, 'busybox:1.36');

  await drawer.slider.press('Home');
  await expect(diagram.picture).not.toContainText('busybox');
  await drawer.show('Feed');
  await diagram.expectPodsOn(WORKERS, 'busybox:1.37');
});

test('50 lanes have names that do not overlap, every name on request, and times on the ruler', async ({ page }) => {
  await page.getByRole('combobox', { name: 'Cluster preset' }).selectOption('50');
  await expect(page.locator('.lanes li')).toHaveCount(50);
  const names = page.locator('.lanes .lane-name:visible');
  await expect.poll(() => names.count()).toBeLessThan(50);
  const boxes = await Promise.all((await names.all()).map(boxOf));
  expect(boxes.length).toBeGreaterThan(3);
  for (const [index, { y }] of boxes.slice(1).entries())
    expect(y + 1).toBeGreaterThan(boxes[index]!.y + boxes[index]!.height);
  await expect(page.locator('.tick').first()).toHaveText(/^\d\d:\d\d:\d\d$/);
  await new Drawer(page).button('Name every node').click();
  await expect(names).toHaveCount(50);
});
