import type { Locator } from '@playwright/test';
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

const region = ({ page }: LabPage, name: string) => page.getByRole('region', { name, exact: true });
const cue = (lab: LabPage) => region(lab, 'Presenter');
const position = async (lab: LabPage) => parseInt((await cue(lab).locator('.stage-count').textContent())!);

/** The elements that would have to be scrolled to be seen whole. */
const cutOff = ({ page }: LabPage, selector: string) =>
  page.$$eval(selector, (all) =>
    all.filter((e) => e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth).map((e) => e.textContent),
  );
const fontSizeOf = (locator: Locator) => locator.evaluate((e) => parseFloat(getComputedStyle(e).fontSize));

async function click(lab: LabPage, key: 'PageDown' | 'PageUp') {
  const before = await position(lab);
  await lab.page.keyboard.press(key);
  await expect.poll(() => position(lab), { intervals: [25] }).toBe(before + (key === 'PageDown' ? 1 : -1));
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
    if (beat.card.withFile) await expect(region(lab, 'Manifest')).toContainText('kind: DaemonSet');
    expect(await cutOff(lab, '.fitted')).toEqual([]);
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
  await expect(region(lab, 'Manifest')).toBeVisible();
  expect(await lab.terminal.run('echo hello')).toBe('hello\n');
  await expect(lab.terminal.log.getByText('hello', { exact: true })).toBeInViewport();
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

test('tools are legible and leave at the next beat, a detour takes the question down, and a reload keeps the beat', async ({
  lab,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await lab.open('day-20', 'node-selector');
  await lab.press('Present');
  await click(lab, 'PageDown');
  const [question, notes] = [region(lab, 'Question'), region(lab, 'Speaker notes')];
  await expect(question).toContainText('+ nodeSelector:');

  await page.locator('[data-node="devops-cluster-worker"]').first().click();
  const panel = page.getByRole('dialog', { name: 'Node devops-cluster-worker' });
  await panel.getByRole('textbox', { name: 'New label' }).fill('agents/role=edge');
  await panel.getByRole('button', { name: 'Add label' }).click();
  await expect(region(lab, 'Detour')).toBeVisible();
  await expect(question).toBeHidden();
  expect(await cutOff(lab, '.diagram-sheet-body')).toEqual([]);
  expect(await fontSizeOf(panel.getByRole('button', { name: 'Cordon' }))).toBeGreaterThanOrEqual(16);
  await expectAccessible(page);
  await click(lab, 'PageDown');
  await expect(panel).toBeHidden();
  await expect(lab.diagram.picture).toContainText('desired 0');

  await lab.terminal.enter('kubectl edit ds node-info -n agents');
  await expect(lab.editor.region).toContainText('Please edit the object');
  await expect.poll(() => fontSizeOf(lab.editor.region.locator('.view-line').first())).toBeGreaterThanOrEqual(16);
  await lab.editor.region.getByRole('button', { name: 'Cancel' }).click();
  await expect(question).toBeVisible();

  await expect(page.getByText('gives no protection')).toHaveCount(0);
  await page.keyboard.press('F3');
  await expect(notes).toContainText('gives no protection');
  await cue(lab).getByRole('button', { name: 'Show the editor' }).click();
  await click(lab, 'PageDown');
  await expect(notes.or(lab.editor.region)).toBeHidden();
  await click(lab, 'PageDown');
  await lab.saved();
  const reached = await position(lab);
  await lab.reload();
  await expect(question).toContainText('No node qualifies');
  expect(await position(lab)).toBe(reached);
});

test('the run sheet has both schedules and the answers, prints without controls, and starts its plan', async ({
  lab,
  page,
}) => {
  await page.goto('?lesson=day-20&page=run-sheet');
  const plan = page.getByRole('heading', { name: 'A class: 45 minutes' });
  await expect(page.getByRole('heading', { name: 'The route: about 20 minutes' })).toBeVisible();
  for (const text of ['kubectl apply -f node-info.yaml', 'C: DESIRED 2, and no third Pod', 'Let the room vote'])
    await expect(page.getByRole('main')).toContainText(text);
  expect(page.workers()).toEqual([]);
  await expectAccessible(page);

  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('button').or(page.getByRole('checkbox'))).toHaveCount(0);
  await page.emulateMedia({ media: 'screen' });
  await plan.getByRole('link', { name: 'Present' }).click();
  await cue(lab).getByRole('button', { name: 'Routes and run sheet' }).click();
  await expect(cue(lab).getByRole('button', { name: 'A class' })).toHaveAttribute('aria-pressed', 'true');
  const opened = page.context().waitForEvent('page');
  await cue(lab).getByRole('button', { name: 'Run sheet', exact: true }).click();
  await expect(await opened).toHaveURL(/lesson=day-20&page=run-sheet$/);
});
