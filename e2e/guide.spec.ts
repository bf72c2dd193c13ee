import { expect, test } from './support/test';

test('a prediction hides the task, and its verdict waits for the result', async ({ lab }) => {
  const { guide } = lab;
  await lab.open('day-20', 'deploy');
  await expect(guide.options()).toHaveCount(3);
  await expect(guide.task).toHaveCount(0);
  await expect(guide.button('Run')).toHaveCount(0);

  await guide.options().nth(1).click();
  await expect(guide.check).toContainText('To do.');
  await expect(guide.region).not.toContainText('Not what you predicted');
  await guide.runCommands(0, 1);
  await guide.expectPassed();
  await expect(guide.region).toContainText('Not what you predicted');
  await expect(guide.region).toContainText('Two Pods are wanted and two are ready');
});

test('the lesson’s quiz, Copy and Finish work wherever the learner goes', async ({ lab, page, context }) => {
  const { guide } = lab;
  const { steps } = await lab.fetchLesson('day-20');
  const goTo = (id: string) => guide.choose(steps.find((step) => step.id === id)!);
  await lab.openAsNewcomer('day-20', 'how-it-decides');

  await test.step('a quiz explains a wrong answer and allows another try', async () => {
    await guide.options().nth(0).click();
    await expect(guide.region).toContainText('Not this one. A DaemonSet has no replica count.');
    await guide.options().nth(1).click();
    await expect(lab.page.getByRole('banner')).toContainText(/\b1 of \d+ passed/);
  });

  await test.step('Copy puts a command on the clipboard', async () => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await goTo('tour');
    await lab.guide.button('Copy').click();
    await expect(lab.guide.button('Copied')).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('kubectl get daemonset -A');
  });

  await test.step('finishing early lists what is still to pass', async () => {
    await goTo('recap');
    await lab.guide.button('Finish').click();
    await expect(lab.guide.title).toHaveText('You have reached the end');
    await lab.guide.button('Meet the nodes').click();
    await expect(lab.page).toHaveURL(/step=preflight$/);
  });
});

test('the check tells a near miss from a rollout under way, and a pass stays', async ({ lab }) => {
  const { guide, terminal } = lab;
  const taint = 'kubectl taint node devops-cluster-control-plane node-role.kubernetes.io/control-plane:NoSchedule';
  await lab.open('day-20', 'toleration');
  await guide.options().nth(0).click();
  await terminal.run(`${taint}-`);
  await expect(guide.check).toContainText('Not yet. The taint is gone');
  await terminal.run(taint);

  await guide.button('Show a hint').click();
  await guide.button('Another hint').click();
  await expect(guide.task).toContainText('Hint 2 of 3');
  await guide.button('Show solution').click();
  await guide.button('Make this change').click();
  await expect(guide.task).toContainText('Changed');
  await guide.button('Run').click();
  await expect(guide.check).toContainText('Under way.');
  await guide.task.getByRole('button', { name: 'Skip wait' }).click();
  await expect(guide.check).toContainText('Passed.');
  await expect(guide.task).not.toContainText('Hint');

  await terminal.run('kubectl delete daemonset node-info -n agents');
  await expect(guide.check).toContainText('Passed.');
});
