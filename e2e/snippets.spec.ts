import { readdirSync } from 'node:fs';
import type { Locator } from '@playwright/test';
import type { Step } from '../src/protocol/lesson';
import { flatten, snippetsOf, type SnippetBlock } from '../src/protocol/steps';
import type { LabPage } from './support/lab-page';
import { solveByRunButtons } from './support/play';
import { expectInserted, expectPasted, hasParent, placeToPaste } from './support/snippet';
import { expect, repeatedFor, test } from './support/test';

const LESSONS = readdirSync('content', { withFileTypes: true }).flatMap((each) =>
  each.isDirectory() ? each.name : [],
);
const DEVICES = { laptop: {}, phone: { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true } };

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

async function showPane({ page }: LabPage, name: string): Promise<void> {
  const tab = page.getByRole('tablist', { name: 'Panes' }).getByRole('tab', { name });
  if (await tab.isVisible()) await tab.click();
}

/** As a learner would: over the field if the file has it, and otherwise on a new line below its parent. */
async function pasteInto({ editor, page }: LabPage, text: string, snippet: SnippetBlock): Promise<void> {
  const { from, to } = placeToPaste(text, snippet);
  await editor.selectRange(text, from, to);
  if (to === undefined) await page.keyboard.press('Enter');
  await page.keyboard.press('ControlOrMeta+v');
}

async function trySnippet(lab: LabPage, figure: Locator, snippet: SnippetBlock): Promise<void> {
  const { editor, page } = lab;
  async function press(name: string | RegExp) {
    await showPane(lab, 'Lesson');
    await figure.getByRole('button', { name }).click();
  }
  const insert = () => press(/^(Insert|Make this change)$/);

  await showPane(lab, 'Editor');
  await editor.tab(snippet.file).click();
  const before = await editor.value();
  await insert();
  await expect(figure).toContainText(/Changed|already has/);
  if (await figure.getByText('Changed').count())
    await expect(editor.region.locator('.revealed-line').first()).toBeInViewport();
  await showPane(lab, 'Editor');
  const inserted = await editor.value();
  expectInserted(inserted, snippet);
  await insert();
  await expect(figure).toContainText('already has this change');

  const target = hasParent(before, snippet) ? before : inserted;
  await press(/^Cop/);
  await showPane(lab, 'Editor');
  if (target !== inserted) await editor.input.press('ControlOrMeta+z');
  await pasteInto(lab, target, snippet);
  expectPasted(await editor.value(), snippet);

  for (let undos = 0; undos < 3 && (await editor.value()) !== before; undos++)
    await page.keyboard.press('ControlOrMeta+z');
  expect(await editor.value()).toBe(before);
}

/** Tries the step's snippets in the order in which the page shows them. */
async function tryStep(lab: LabPage, step: Step): Promise<void> {
  const { guide } = lab;
  const figures = lab.page.locator('.insertable');
  const all = snippetsOf(step);
  const { task } = step;
  const inHints = all.filter((snippet) => flatten(task?.hints.flat() ?? []).includes(snippet));
  const afterwards = all.filter((snippet) => flatten(task?.after ?? []).includes(snippet));
  await guide.answerAll(step);
  if (inHints.length > 0)
    for (const _ of task!.hints) await guide.region.getByRole('button', { name: /hint$/ }).click();
  if (task && (task.fileSolution || task.solution.length > 0)) await guide.button('Show solution').click();
  await expect(figures).toHaveCount(all.length - afterwards.length);
  for (const [index, snippet] of all.entries()) {
    if (snippet === afterwards[0]) {
      await showPane(lab, 'Lesson');
      await guide.resetStep();
      await guide.button('Hide solution').click();
      await solveByRunButtons(lab, step);
      await guide.expectPassed();
    }
    await trySnippet(lab, figures.nth(afterwards.includes(snippet) ? index - all.length : index), snippet);
  }
}

for (const [device, options] of Object.entries(DEVICES))
  test.describe(`on a ${device}`, () => {
    test.use(options);
    for (const id of LESSONS)
      test(`each snippet of ${id} can be inserted and pasted`, repeatedFor(id), async ({ lab }) => {
        const steps = (await lab.fetchLesson(id)).steps.filter((step) => snippetsOf(step).length > 0);
        test.skip(steps.length === 0, 'It has no snippets.');
        await lab.open(id, steps[0]!.id);
        for (const step of steps)
          await test.step(step.id, async () => {
            if (step !== steps[0]) {
              await showPane(lab, 'Lesson');
              await lab.guide.choose(step);
              await lab.guide.resetStep();
            }
            await tryStep(lab, step);
          });
      });
  });
