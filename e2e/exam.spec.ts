import { expectAccessible } from './support/axe';
import { expect, test } from './support/test';

const labels = { tier: 'infra' };
const MANIFEST = JSON.stringify({
  apiVersion: 'apps/v1',
  kind: 'DaemonSet',
  metadata: { name: 'event-tap', namespace: 'logging' },
  spec: {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: 'forwarder', image: 'fluent/fluent-bit:3.2.2' }] } },
  },
});

const secondsIn = (text: string | null) => text!.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);

test('a DaemonSet is written from an empty file, against the clock', async ({ lab, page }) => {
  const { guide, terminal, editor, diagram } = lab;
  const clock = page.getByRole('timer', { name: 'Time taken' });
  await page.addInitScript(() => (Math.random = () => 0.00001));
  await page.goto('./');
  await page.getByText('Choose a task').click();
  await page.getByRole('link', { name: /^Write a DaemonSet/ }).click();
  await lab.ready();
  await expect(editor.region).toContainText('This file is empty');
  await editor.text.click();
  await page.keyboard.insertText(MANIFEST);
  await expect(editor.region).not.toContainText('This file is empty');
  await terminal.run('kubectl create namespace logging');
  await expect(diagram.region).toContainText('Reasons are hidden');

  await lab.saved();
  await expect(clock).not.toHaveText(/^0:0[01]$/);
  const before = secondsIn(await clock.textContent());
  await lab.reload();
  expect(secondsIn(await clock.textContent())).toBeGreaterThanOrEqual(before);

  await lab.apply();
  await guide.expectPassed();
  await expect(diagram.region).not.toContainText('Reasons are hidden');
  await guide.region.getByRole('link', { name: 'Next task: Run on every node' }).click();
  await expect(guide.title).toHaveText('Run on every node');
});

test('giving up opens the debrief and stops the clock, and a restart begins again', async ({ lab, page }) => {
  const { guide } = lab;
  const clock = page.getByRole('timer', { name: 'Time taken' });
  await page.clock.install();
  await lab.open('exam-rollback-1');
  await clock.waitFor();
  await page.clock.fastForward('02:00');
  await expect(clock).toHaveText(/^2:/);
  await guide.button('Give up').click();
  await expect(guide.check).toContainText('Given up');
  await expect(guide.region.getByRole('heading', { name: 'Debrief' })).toBeVisible();
  await page.clock.fastForward('02:00');
  await expect(clock).toHaveText(/^2:/);
  await expectAccessible(page);

  await guide.button('Restart task').click();
  await expect(clock).toHaveText(/^0:/);
  await expect(guide.region).not.toContainText('--to-revision');
  await page.clock.fastForward('01:00');
  await expect(clock).toHaveText(/^1:/);
  await lab.chooseFromMenu('Start over');
  await page.getByRole('dialog').getByRole('button', { name: 'Start over' }).click();
  await expect(clock).toHaveText(/^0:/);

  await page.goto('?lesson=exam-nothing-1');
  await expect(page.getByRole('heading', { name: 'No such lesson' })).toBeVisible();
});
