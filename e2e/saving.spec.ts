import { expect, test } from './support/test';

const SAVE_KEY = 'daemonset-lab:day-20:save';

test('a reload loses nothing, down to the last keystroke', async ({ lab, page }) => {
  const { terminal, editor, guide } = lab;
  await lab.open('day-20', 'deploy');
  await guide.options().nth(0).click();
  await lab.apply();
  await guide.expectPassed();
  const pods = await terminal.run('SEEN=yes; kubectl get pods -n agents -o name');
  await terminal.input.fill('kubectl get no');
  await editor.input.press('ControlOrMeta+End');
  await page.keyboard.type('# typed last');
  await lab.reload();

  await expect(terminal.input).toHaveValue('kubectl get no');
  await expect(terminal.log).toContainText('daemonset.apps/node-info created');
  await expect(guide.check).toContainText('Passed.');
  expect(await terminal.run('kubectl get pods -n agents -o name')).toBe(pods);
  expect(await terminal.run('echo $SEEN; tail -1 node-info.yaml')).toBe('yes\n# typed last');
});

test('a damaged save is reported and left alone until the learner replaces it', async ({ lab, page }) => {
  const stored = () => page.evaluate((key) => localStorage.getItem(key), SAVE_KEY);
  await page.goto('./');
  await page.evaluate((key) => localStorage.setItem(key, 'not a save'), SAVE_KEY);
  await lab.open('day-20');
  await expect(page.getByRole('alert').filter({ hasText: 'Your saved work could not be opened' })).toBeVisible();
  await lab.terminal.run('kubectl create namespace mine');
  await lab.terminal.run('kubectl get namespaces');
  expect(await stored()).toBe('not a save');
  await page.getByRole('button', { name: 'Replace it with this work' }).click();
  await expect.poll(stored).not.toBe('not a save');
});

test('with storage blocked the lab works, and says that it cannot save', async ({ lab, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    }),
  );
  await lab.open('day-20');
  expect(await lab.terminal.run('kubectl get nodes')).toContain('Ready');
  await expect(page.getByRole('alert').filter({ hasText: 'Your work cannot be saved' })).toBeVisible();
});

test('Start over asks first, and then clears the work', async ({ lab, page }) => {
  await lab.open('playground');
  await lab.terminal.run('kubectl create namespace mine');
  await page.getByRole('button', { name: 'Start over', exact: true }).click();
  await page.getByRole('button', { name: 'Delete and start over' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await lab.ready();
  expect(await lab.terminal.run('kubectl get namespace mine')).toContain('NotFound');
});

test('time stands still while the page is hidden', async ({ lab, page }) => {
  const setHidden = (value: boolean) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await lab.open('playground');
  await setHidden(true);
  await expect(page.getByRole('timer')).toContainText('Paused');
  await setHidden(false);
  await expect(page.getByRole('timer')).toContainText('1×');
});
