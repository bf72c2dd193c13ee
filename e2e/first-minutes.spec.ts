import { expect, test } from './support/test';

const CONTROLS = 'a[href], button, select, input, textarea, summary, [role=separator]';

test('Day 20 opens with little but the picture, and the screen grows as it is needed', async ({ lab, page }) => {
  const { guide, terminal, editor, diagram } = lab;
  const clock = page.getByRole('timer');
  await page.goto('./');
  await page.getByRole('link', { name: 'Your first DaemonSet' }).click();
  await expect(diagram.picture).toBeVisible();
  const { width, height } = await diagram.region.boundingBox();
  expect((width * height) / (1280 * 650)).toBeGreaterThan(0.4);
  expect(await page.locator(CONTROLS).filter({ visible: true }).count()).toBeLessThanOrEqual(12);
  for (const absent of [terminal.region, editor.region, clock]) await expect(absent).toHaveCount(0);
  expect(await page.evaluate(() => document.activeElement === document.body)).toBe(true);

  await guide.button('Delete the Pod').click();
  await expect(terminal.log).toContainText(/pod "agent-\w+" deleted/);
  await expect(guide.region).toContainText('A new Pod took its place');

  await test.step('an editor comes for a command that needs one, and goes with the step', async () => {
    await terminal.enter('kubectl edit ds agent -n warm-up');
    await editor.region.getByRole('button', { name: 'Cancel' }).click();
    await guide.button('Next').click();
    await expect(editor.region).toHaveCount(0);
  });

  await test.step('Show everything is remembered, and can be taken back', async () => {
    await lab.press('Show everything');
    await lab.reload();
    for (const part of [terminal.region, editor.region, clock]) await expect(part).toBeInViewport();
    await lab.press('Show everything');
    await expect(editor.region).toHaveCount(0);
  });

  await test.step('the step after the opening offers Prepare to one who has not tidied up', async () => {
    await guide.region.getByRole('button', { name: /^Outline/ }).click();
    await guide.button('Some work belongs to the machine').click();
    await guide.button('Prepare').click();
    await expect(guide.button('Undo')).toBeVisible();
    await expect(page.getByRole('banner')).toContainText('0 of 24 passed');
  });
});

test('an embed without the lesson’s text starts after the opening', async ({ lab }) => {
  await lab.open('day-20', undefined, { panes: 'editor' });
  await expect(lab.editor.text).toContainText('node-info');
  await expect(lab.page).toHaveURL(/step=why/);
});
