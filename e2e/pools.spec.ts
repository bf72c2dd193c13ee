import { expectAccessible } from './support/axe';
import { Drawer } from './support/drawer';
import { expect, test } from './support/test';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('a pool is added in one step, found uncovered, and covered in one press', async ({ lab, page }) => {
  const { region } = lab.diagram;
  const copied = async (): Promise<string> => {
    await region.getByRole('button', { name: 'Copy as Markdown' }).click();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await lab.open('playground');
  await lab.apply();
  await expect(region).toContainText('ready 2');
  await expect(region.getByRole('button', { name: 'Coverage details' })).toBeHidden();

  await region.getByRole('button', { name: 'Add a pool of nodes' }).click();
  const form = region.getByRole('dialog', { name: 'Add a pool' });
  await form.getByLabel('Nodes').fill('8');
  await form.getByLabel('Pool').fill('gpu');
  await form.getByLabel('Taints').fill('dedicated=gpu');
  await page.keyboard.press('Enter');
  await expect(lab.terminal.commands.last()).toContainText(
    'lab node add --count 8 --size 2x8Gi --pool gpu --taint dedicated=gpu:NoSchedule',
  );
  const gpu = region.getByRole('group', { name: 'gpu', exact: true });
  await expect(gpu).toContainText('gpu 0 of 8 · taint dedicated is not tolerated');

  await region.getByRole('button', { name: 'Coverage details' }).click();
  const remedy = region.getByRole('group', { name: 'Tolerate dedicated=gpu:NoSchedule' });
  await expect(remedy).toContainText('all 8 got a ready Pod');
  await expectAccessible(page);
  expect(await copied()).toMatch(/- gpu 0 of 8, taint `dedicated` is not tolerated\n[^]*key: dedicated[^]*stand-ins/);

  await remedy.getByRole('button', { name: 'Put in the file' }).click();
  await expect(gpu).toContainText(/0 of 8 .*after Apply 8 of 8/);
  await region.getByRole('button', { name: 'Preview details' }).click();
  await expect(region.getByRole('dialog', { name: 'Preview' })).toHaveText(/would be ready on 10 of 11 nodes/);
  expect(await copied()).toContain('- gpu 8 of 8\n');

  await lab.diagram.choose('Show where it runs, and why');
  await remedy.getByRole('button', { name: 'Run' }).click();
  await expect(lab.terminal.commands.last()).toContainText('kubectl patch ds agent -n agents');
  await expect(gpu).toContainText(/^gpu 8 of 8/);

  const drawer = new Drawer(page);
  await drawer.show('Coverage');
  await expect(drawer.region.getByRole('row', { name: /^gpu/ }).getByRole('cell').first()).toHaveText(/8 of 8/);
  await drawer.button('gpu').click();
  await expect(drawer.region.getByRole('row', { name: /^worker\d+ / })).toHaveCount(8);
});
