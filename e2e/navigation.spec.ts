import { expect, test } from './support/test';

const WORKERS = ['devops-cluster-worker', 'devops-cluster-worker2'];

test('the home page leads to a lesson, and one that names no panes has all four on screen', async ({ lab, page }) => {
  await page.goto('./');
  await page.getByRole('listitem').getByRole('link').nth(1).click();
  for (const part of [lab.guide.region, lab.editor.text, lab.diagram.picture, lab.terminal.input]) {
    await expect(part).toBeInViewport();
  }
  expect(await page.evaluate(() => document.activeElement === document.body)).toBe(true);
});

test('Back and Forward move between steps and leave the cluster alone', async ({ lab, page }) => {
  await lab.open('day-20', 'namespace');
  await lab.terminal.run('kubectl create namespace agents');
  await lab.guide.button('Next').click();
  await expect(page).toHaveURL(/step=manifest$/);
  await page.goBack();
  await expect(lab.guide.title).toHaveText('A namespace for agents');
  await lab.guide.expectPassed();
  await page.goForward();
  await expect(lab.guide.title).toHaveText('Read the manifest');
  expect(await lab.terminal.run('kubectl get namespace agents')).toContain('Active');
});

test('a link opens its step prepared, also after a mere look, but saved work wins over that', async ({ lab, page }) => {
  await lab.openAsNewcomer('day-20');
  await expect.poll(() => page.evaluate(() => localStorage.getItem('daemonset-lab:day-20:bookmark'))).not.toBeNull();
  await lab.open('day-20', 'toleration');
  await lab.diagram.expectPodsOn(WORKERS, 'busybox:1.36');
  await expect(lab.page.getByRole('banner')).toContainText(/\b0 of \d+ passed/);
  await lab.terminal.run('kubectl create namespace mine');

  await lab.open('day-20', 'undo');
  await expect(lab.guide.region).toContainText('The cluster is not ready for this step.');
  expect(await lab.terminal.run('kubectl get namespace mine')).toContain('Active');
});

test('Prepare builds a step’s cluster, and Undo brings the learner’s own back', async ({ lab }) => {
  const { guide, terminal } = lab;
  await lab.open('day-20');
  await terminal.run('kubectl create namespace mine');
  await guide.region.getByRole('button', { name: /^Outline/ }).click();
  await guide.button('Tolerate the taint').click();
  await expect(guide.region).toContainText('The cluster is not ready for this step.');

  await guide.button('Prepare').click();
  await lab.diagram.expectPodsOn(WORKERS, 'busybox:1.36');
  await guide.button('Undo').click();
  await expect(guide.button('Prepare')).toBeVisible();
  const namespaces = await terminal.run('kubectl get namespaces');
  expect(namespaces).toContain('mine');
  expect(namespaces).not.toContain('agents');
});

test('an unknown lesson or step is named', async ({ lab, page }) => {
  await page.goto('?lesson=day-99');
  await expect(page.getByRole('main')).toContainText('There is no lesson called “day-99”');
  await lab.openAsNewcomer('day-20', 'nowhere');
  await expect(page.getByRole('alert').filter({ hasText: 'no step called “nowhere”' })).toBeVisible();
  await expect(page).toHaveURL(/step=delete-pod$/);
});

test('a worker that cannot load is reported, and the lesson stays readable', async ({ lab, page, context }) => {
  await context.route('**/assets/main-*.js', (route) => route.abort());
  await page.goto('?lesson=day-20');
  await expect(page.getByRole('alert')).toContainText('The simulated cluster is not running.');
  await lab.guide.button('Next').click();
  await expect(lab.guide.title).toHaveText('Add a node');
});

test('the theme follows the system until it is switched', async ({ lab, page }) => {
  const root = page.locator('html');
  await lab.open('playground');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(root).toHaveCSS('color-scheme', 'dark');
  await page.getByRole('button', { name: 'Switch between light and dark' }).click();
  await lab.reload();
  await expect(root).toHaveCSS('color-scheme', 'light');
});
