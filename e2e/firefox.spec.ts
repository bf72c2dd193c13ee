import { LabPage } from './support/lab-page';
import { playLesson } from './support/play';
import { commandsIn, scriptOf } from '../src/protocol/steps';
import { expect, test } from './support/test';

test('Day 20 is completed in Firefox, and its link opens', async ({ lab, page, context }) => {
  test.slow();
  await playLesson(lab, await lab.fetchLesson('day-20'), async (step) => {
    const { prose, solution } = scriptOf(step);
    for (const { text } of commandsIn([...prose, ...solution])) await lab.terminal.run(text);
    if (step.id !== 'toleration') return;
    await expect(lab.editor.text).toContainText('containers');
    await lab.diagram.expectPodsOn(
      ['control-plane', 'worker', 'worker2'].map((name) => `devops-cluster-${name}`),
      'busybox:1.36',
    );
  });
  await lab.press('Share');
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  const guest = new LabPage(await context.newPage());
  await guest.page.goto(link.replace('?', '?id=guest&'));
  expect(await guest.terminal.run('kubectl get ds -n agents')).toContain('node-info');
});
