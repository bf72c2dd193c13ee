import type { FrameLocator, Page } from '@playwright/test';
import { seededLesson } from '../src/classwork/seeded-lesson';
import { commandsIn } from '../src/protocol/steps';
import { expectAccessible, expectAccessibleInBothThemes } from './support/axe';
import { coursePlatform } from './support/course-platform';
import { handIn } from './support/hand-in';
import { runIn, test } from './support/host';
import { LabPage } from './support/lab-page';
import { expect } from './support/test';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

type Place = Page | FrameLocator;
const FORMULA = '=HYPERLINK("x","Zoë")';
const button = (within: Place, name: string) => within.getByRole('button', { name, exact: true });
const follow = (within: Place, name: string | RegExp) => within.getByRole('link', { name, exact: true }).click();

/** Answers the question of the step `manifest`, with the options that begin with these words. */
async function answer(within: Place, ...options: string[]): Promise<void> {
  await button(within, 'Next').click();
  for (const text of options) {
    const option = within.getByRole('button', { name: new RegExp(`^${text}`) });
    await option.click();
    await expect(option).toHaveAttribute('aria-pressed', 'true');
  }
}

async function buildAssignment(lab: LabPage): Promise<{ link: string; element: string }> {
  const { page } = lab;
  await lab.open('day-20');
  await lab.chooseFromMenu('Set an assignment');
  await page.getByLabel('Title').fill('Week 4');
  await page.getByLabel('First step').selectOption('namespace');
  await page.getByLabel('Last step').selectOption('manifest');
  await button(page, 'Add an exam task').click();
  await page.getByLabel('Exam task').selectOption('rollback');
  await page.getByLabel('Seed').fill('seven');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Part 2: a seed is a number');
  await page.getByLabel('Seed').fill('7');
  await button(page, 'Add a drill').click();
  await page.getByLabel('Allow solutions').uncheck();
  await expect(page.getByRole('dialog')).toContainText('3 parts');
  await expectAccessible(page, 'dialog');
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await page.getByLabel('Give it out as').selectOption('element');
  const element = await page.getByLabel('Snippet').inputValue();
  // The draft outlasts the page.
  await page.goto('?page=assign');
  await expect(page.getByLabel('Link', { exact: true })).toHaveValue(link);
  return { link, element };
}

test('an assignment is built, done in three ways, and read', async ({ browser, host, page }) => {
  const profile = async () => new LabPage(await (await browser.newContext()).newPage());
  const instructor = await profile();
  const { link, element } = await buildAssignment(instructor);

  const file = await test.step('by its link, without help', async () => {
    const learner = await profile();
    const { page, guide, terminal } = learner;
    await page.goto(link);
    await expect(page.getByRole('main')).toContainText('Hints are on, and solutions are off.');
    await follow(page, 'Start');
    await terminal.run('kubectl create namespace agents');
    await guide.expectPassed();
    await expect(guide.button('Show solution')).toHaveCount(0);
    await learner.reload();
    await answer(page, 'None');
    await guide.button('Finish').click();
    await follow(page, /^Next: Exam task/);
    await learner.ready();
    for (const { text } of commandsIn((await seededLesson('exam-rollback-7'))!.steps[0].task!.solution))
      await terminal.run(text);
    await guide.expectPassed();
    await follow(page, 'Assignment');
    await handIn(page, 'Learner A');
    await expect(page.getByRole('row', { name: /Roll back a release/ })).toContainText('passed');
    await expectAccessibleInBothThemes(page);
    const buffer = await learner.downloadOf(() => button(page, 'Download').click());
    await page.keyboard.press('Escape');
    await expectAccessible(page);
    await page.context().close();
    return { name: 'a.txt', mimeType: 'text/plain', buffer };
  });

  const [early, late] = await test.step('in a course page, with a hint and wrong answers', async () => {
    const { page } = await profile();
    host.files.set(
      'week.html',
      `${element}<script>passes = []; addEventListener('step-completed', (e) => passes.push(e.detail.step))</script>`,
    );
    await page.goto(`${host.origin}/week.html`);
    const frame = page.frameLocator('iframe');
    await follow(frame, 'Start');
    await button(frame, 'Show a hint').click();
    await runIn(frame, 'kubectl create namespace agents');
    await follow(frame, 'Assignment');
    const first = await handIn(frame, FORMULA);
    await button(frame, 'Close').click();
    await follow(frame, 'Continue');
    await answer(frame, 'replicas', 'selector', 'None');
    await expect.poll(() => page.evaluate('passes')).toEqual(['1.namespace', '1.manifest']);
    expect(await page.evaluate(`document.querySelector('daemonset-lab').getResult()`)).toMatchObject({ score: 50 });
    await follow(frame, 'Assignment');
    const second = await handIn(frame, FORMULA);
    await page.context().close();
    return [first, second];
  });

  const stuck = await test.step('in a course platform, stuck', async () => {
    const { enter, leave } = await coursePlatform(host, page, { assignment: link });
    const frame = page.frameLocator('iframe');
    await enter({ core: { student_id: 'c' } });
    await follow(frame, 'Start');
    await runIn(frame, 'kubectl create namespace agents');
    await answer(frame, 'replicas');
    await follow(frame, 'Assignment');
    await follow(frame, 'Easy drill');
    await button(frame, 'Finish').click();
    const code = await handIn(frame, 'Learner C');
    expect((await leave()).core).toMatchObject({ lesson_status: 'incomplete', score: { raw: '25' } });
    return code;
  });

  await test.step('the instructor reads the results', async () => {
    const { page } = instructor;
    await page.goto('?page=results');
    await expect(page.getByRole('main')).toContainText('can be forged');
    const mail = `Here is mine: ${late}.\n\n> Before that:\n> ${early.replace(/.{70}/g, '$&\n> ')}\nC: ${stuck}\nC: ${stuck}\n${stuck.slice(0, 99).replace('LearnerC', 'LearnerD')}`;
    await page.evaluate((text) => navigator.clipboard.writeText(text), mail);
    await page.getByRole('textbox').press('ControlOrMeta+v');
    await expect(page.getByRole('status')).toHaveText('Added 3 hand-ins. Left out 1 duplicate. Skipped 1.');
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'a.txt'));
      return transfer;
    }, file.buffer.toString());
    await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
    await expect(page.getByRole('status')).toHaveText('Added 1 hand-in.');
    await page.reload();

    await expect(page.getByRole('group', { name: 'Skipped' })).toContainText('The code of LearnerD');
    const rows = page.locator('tbody tr');
    await expect(rows.getByRole('rowheader')).toHaveText([FORMULA, 'Learner A', 'Learner C']);
    const outcomes = [
      ['passed with hints', 'passed after a wrong answer', 'not opened', 'not opened'],
      ['passed', 'passed', 'passed', 'not opened'],
      ['passed', 'not passed', 'not opened', 'not passed'],
    ];
    await expect(rows.locator('.outcome')).toHaveText(outcomes.flat().map((each) => new RegExp(`^${each} [\\d(]*`)));
    await expect(page.getByRole('region', { name: 'Where people stuck' }).locator('strong')).toHaveText([
      'Read the manifest',
      'Easy drill',
      'A namespace for agents',
    ]);
    await expect(page.getByRole('region', { name: 'Commonest wrong answers' }).locator('strong')).toHaveText([
      /^2 of 3 chose “replicas/,
    ]);
    await expectAccessibleInBothThemes(page);

    const csv = (await instructor.downloadOf(() => button(page, 'Download CSV').click())).toString();
    const [headings, ...lines] = csv
      .trim()
      .split('\r\n')
      .map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
    const column = (heading: string) => lines.map((cells) => cells[headings.indexOf(`"${heading}"`)]);
    expect(column('name')).toEqual([`"'=HYPERLINK(""x"",""Zoë"")"`, '"Learner A"', '"Learner C"']);
    expect(column('score')).toEqual(['50', '75', '25']);
    expect(column('1.namespace hints')).toEqual(['1', '0', '0']);
    expect(['1.namespace', '1.manifest', '2.exam', '3.incident'].map(column)).toEqual(
      outcomes[0].map((_, step) => outcomes.map((row) => `"${row[step]}"`)),
    );
    await page.context().close();
  });
});
