import { beatsOf } from '../src/protocol/presenter';
import { expectAccessible } from './support/axe';
import type { LabPage } from './support/lab-page';
import { expect, test } from './support/test';

test.use({ viewport: { width: 1280, height: 720 } });

/** The diagram's count at the end of a step. */
const DESIRED: Record<string, number> = {
  deploy: 2,
  toleration: 3,
  'node-selector': 0,
  'label-node': 1,
  'remove-selector': 3,
};

const cue = ({ page }: LabPage) => page.getByRole('region', { name: 'Presenter' });
const position = async (lab: LabPage) => parseInt((await cue(lab).locator('.stage-count').textContent())!);

async function click(lab: LabPage, key: 'PageDown' | 'PageUp') {
  const before = await position(lab);
  await lab.page.keyboard.press(key);
  await expect.poll(() => position(lab)).toBe(before + (key === 'PageDown' ? 1 : -1));
}

async function clickUntil(lab: LabPage, command: string) {
  while (!(await lab.terminal.log.textContent())!.includes(command)) await click(lab, 'PageDown');
}

test('a whole Day 20 demo runs by clicker keys alone', async ({ lab, page }) => {
  const lesson = await lab.fetchLesson('day-20');
  const beats = beatsOf(lesson);
  await lab.open('day-20');
  await lab.press('Present');
  const question = page.getByRole('region', { name: 'Question' });
  const counts: number[] = [];

  for (const beat of beats.slice(await position(lab))) {
    await click(lab, 'PageDown');
    await expect(cue(lab).getByRole('heading')).toHaveText(beat.step.title);
    if (beat.type === 'run') await expect(lab.terminal.commands.last()).toContainText(beat.command);
    if ('question' in beat)
      await expect(question.getByRole('listitem')).toHaveCount(beat.type === 'ask' ? beat.question.options.length : 1);
    const desired = DESIRED[beat.step.id];
    if (desired === undefined || beat !== beats.findLast(({ step }) => step === beat.step)) continue;
    await expect(lab.diagram.picture).toContainText(new RegExp(`DaemonSet agents/node-info.*?desired ${desired}`));
    counts.push(desired);
  }

  await lab.diagram.expectPodsOn(
    ['control-plane', 'worker', 'worker2'].map((name) => `devops-cluster-${name}`),
    'busybox:1.36',
  );
  expect(counts).toEqual([2, 3, 0, 1, 3]);
  await expect(lab.terminal.log).not.toContainText('Lab note: The cluster and');
  const [diagram, terminal] = await Promise.all([lab.diagram.region.boundingBox(), lab.terminal.region.boundingBox()]);
  expect(diagram!.width * diagram!.height).toBeGreaterThan(terminal!.width * terminal!.height);
});

test('PageUp takes a command back from anywhere, a detour does not derail, and F2 resets the step', async ({
  lab,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await lab.openAsNewcomer('day-20', 'deploy', { present: '1' });
  await click(lab, 'PageDown');
  await expectAccessible(page);
  await clickUntil(lab, 'kubectl apply');
  await expect(lab.terminal.log).toContainText('created');
  await lab.terminal.input.focus();
  await click(lab, 'PageUp');
  await expect(lab.terminal.log).not.toContainText('created');

  await lab.terminal.run('kubectl label node devops-cluster-worker harmless=yes');
  await click(lab, 'PageDown');
  expect(await lab.terminal.run('kubectl get nodes -l harmless -o name')).toContain('worker');
  await lab.terminal.run('cd /; kubectl delete namespace agents');
  await clickUntil(lab, 'kubectl patch');
  await expect(lab.terminal.log).toContainText('patched');
  await expect(lab.terminal.log).not.toContainText('NotFound');

  await page.keyboard.press('F2');
  await lab.diagram.expectPodsOn(['devops-cluster-worker', 'devops-cluster-worker2'], 'busybox:1.36');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('PageDown');
  await page.keyboard.press('Shift+Escape');
  await expect(lab.guide.region).toBeVisible();
});
