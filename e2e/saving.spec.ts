import { strFromU8, unzipSync } from 'fflate';
import { LabPage } from './support/lab-page';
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

test('a damaged save is reported and left alone, and new work is saved beside it', async ({ lab, page }) => {
  await page.goto('./');
  await page.evaluate((key) => localStorage.setItem(key, 'not a save'), SAVE_KEY);
  await lab.open('day-20');
  await expect(page.getByRole('alert').filter({ hasText: 'Your saved work could not be opened' })).toBeVisible();
  await lab.terminal.run('kubectl create namespace mine');
  await lab.terminal.run('kubectl get namespaces');
  await lab.saved();
  await lab.reload();
  expect(await lab.terminal.run('kubectl get namespace mine')).toContain('Active');
  await lab.chooseFromMenu('Saved work');
  await page.getByRole('listitem').filter({ hasText: 'Earlier work' }).getByRole('button', { name: 'Open' }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('damaged');
  const files = page.getByRole('listitem').filter({ hasText: 'Open here' }).getByRole('button');
  await lab.page.keyboard.press('Escape');
  await lab.terminal.run('echo kept > mine.txt');
  await lab.saved();
  await lab.chooseFromMenu('Saved work');
  const zip = unzipSync(await lab.downloadOf(() => files.click()));
  expect(Object.entries(zip).map(([name, bytes]) => `${name} ${strFromU8(bytes)}`)).toContainEqual(
    expect.stringMatching(/mine\.txt kept/),
  );
});

test('with storage blocked the lab works, and says that it cannot save', async ({ lab, page }) => {
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      });
  });
  await lab.open('day-20', 'why');
  expect(await lab.terminal.run('kubectl get nodes')).toContain('Ready');
  await expect(page.getByRole('alert').filter({ hasText: 'Your work cannot be saved' })).toBeVisible();
  await expect(lab.guide.title).toBeVisible();
  await lab.guide.button('Next').click();
  await lab.guide.options().nth(1).click();
  await lab.terminal.run('kubectl create namespace mine');
  const progress = await page
    .getByRole('banner')
    .getByText(/passed/)
    .textContent();
  expect(progress).toMatch(/^1 of/);
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('button', { name: 'Not saved' }).click();
  await page.getByRole('button', { name: 'Get a link to resume from' }).click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.goto('about:blank');
  await page.goto(link);
  await lab.ready();
  await lab.press('Show everything');
  expect(await lab.terminal.run('kubectl get namespace mine')).toContain('Active');
  await expect(page.getByRole('banner')).toContainText(progress!);
});

test('two tabs keep their own work, and each can open the other’s', async ({ lab, context }) => {
  await lab.open('playground');
  await lab.terminal.run('echo shared > log');
  await lab.saved();
  const other = new LabPage(await context.newPage());
  await other.open('playground');
  await other.terminal.run('echo second >> log');
  await other.saved();
  await lab.terminal.run('echo first >> log');
  await expect(lab.page.getByRole('alert').filter({ hasText: 'another tab' })).toBeVisible();
  await lab.saved();

  await lab.reload();
  await other.reload();
  expect(await lab.terminal.run('cat log')).toBe('shared\nfirst\n');
  expect(await other.terminal.run('cat log')).toBe('shared\nsecond\n');
  await lab.chooseFromMenu('Saved work');
  await lab.page.getByRole('dialog').getByRole('button', { name: 'Open', exact: true }).click();
  await expect(lab.terminal.log).toContainText('echo second');
});

test('work is exported and imported as a file, and a wrong file changes nothing', async ({ lab, page }) => {
  async function importFile(text: string) {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Import' }).click();
    await (await chooser).setFiles({ name: 'work.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  }
  await lab.open('day-20', 'namespace');
  await lab.terminal.run('kubectl create namespace agents');
  await lab.guide.expectPassed();
  await lab.chooseFromMenu('Saved work');
  const exported = (await lab.downloadOf(() => page.getByRole('button', { name: 'Export' }).click())).toString();
  await lab.terminal.run('kubectl delete namespace agents');

  await lab.chooseFromMenu('Saved work');
  await importFile(exported.replace('"version":1', '"version":2'));
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('newer version');
  await importFile(exported.slice(0, 900));
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('damaged');
  await importFile(`\ufeff${exported}\r\n`);
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await lab.terminal.run('kubectl get namespace agents')).toContain('Active');
  await lab.guide.expectPassed();
});

test('a rollout survives a killed worker and a reload', async ({ lab, page }) => {
  const { terminal, diagram } = lab;
  await lab.open('day-20', 'rolling-update');
  await lab.press('Pause');
  await terminal.runWithoutSkipping('X=kept; kubectl set image ds/node-info -n agents node-info=busybox:1.37');
  // kubectl takes a moment even in a pause, so stop where nothing changes for a while: in the second Pod's grace period.
  await expect(async () => {
    await lab.press('Step to the next event');
    // The worker answers in order, so the diagram has caught up when this command ends.
    await terminal.runWithoutSkipping('true');
    const pods = await diagram.pods();
    expect(pods).toContainEqual(expect.objectContaining({ image: 'busybox:1.37', status: 'Running 1/1' }));
    expect(pods).toContainEqual(expect.objectContaining({ status: expect.stringMatching(/^Terminating/) }));
  }).toPass({ intervals: [0], timeout: 60_000 });
  const midway = await terminal.runWithoutSkipping('kubectl get pods -n agents -o name');
  await lab.saved();

  const engine = page.workers().find((worker) => /\/main-/.test(worker.url()))!;
  await engine.evaluate(() => void setTimeout(() => self.close()));
  await expect(page.getByRole('alert').filter({ hasText: 'has been restored' })).toBeVisible();
  expect(await terminal.runWithoutSkipping('echo $X; kubectl get pods -n agents -o name')).toBe(`kept\n${midway}`);

  await lab.reload();
  await expect(page.getByRole('button', { name: 'Resume' }).first()).toBeVisible();
  expect(await terminal.run('kubectl rollout status ds/node-info -n agents')).toContain('successfully rolled out');
  await expect
    .poll(async () => (await diagram.pods()).map(({ image }) => image))
    .toEqual(Array(3).fill('busybox:1.37'));
});

test('Start over asks first, and then clears the work', async ({ lab, page }) => {
  await lab.open('playground');
  await lab.terminal.run('kubectl create namespace mine');
  await lab.chooseFromMenu('Start over');
  await page.getByRole('button', { name: 'Delete and start over' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await lab.ready();
  expect(await lab.terminal.run('kubectl get namespace mine')).toContain('NotFound');
});
