import { LabPage } from './support/lab-page';
import { playLesson, solveByRunButtons } from './support/play';
import { expect, test } from './support/test';

// Over WebDriver BiDi, `fill` only imitates typing, and React does not see it. So these tests press keys.
const type = ({ terminal }: LabPage, command: string) =>
  terminal.outputOf(() => terminal.input.pressSequentially(`${command}\n`));

test('Day 20 is completed in Firefox', async ({ lab }) => {
  test.slow();
  await playLesson(lab, await lab.fetchLesson('day-20'), async (step) => {
    await solveByRunButtons(lab, step);
    if (step.id !== 'toleration') return;
    await lab.diagram.expectPodsOn(
      ['control-plane', 'worker', 'worker2'].map((name) => `devops-cluster-${name}`),
      'busybox:1.36',
    );
  });
});

test('an edit is previewed and applied, and its link opens', async ({ lab, page, context }) => {
  await lab.open('day-20', 'logs');
  await lab.editor.select('busybox:1.36');
  await page.keyboard.type('busybox:1.37');
  await expect(lab.diagram.region).toContainText('replace 2 Pods');
  expect(await lab.apply()).toContain('configured');
  await lab.press('Share');
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  const guest = new LabPage(await context.newPage());
  await guest.page.goto(link.replace('?', '?id=guest&'));
  await guest.ready();
  expect(await type(guest, 'kubectl get ds -n agents -o wide')).toContain('busybox:1.37');
});
