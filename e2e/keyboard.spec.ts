import { readdirSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import type { Step } from '../src/protocol/lesson';
import { commandsIn, isScored, questionsOf, scriptOf } from '../src/protocol/steps';
import { expect, repeatedFor, test } from './support/test';

/** Moves the focus to an element with Tab or Shift+Tab, whichever way it lies. Escape lets Tab leave a text pane. */
async function tabTo(page: Page, target: Locator): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 120; presses++) {
    const keys = await target.evaluate((element) => {
      const focused = document.activeElement!;
      if (element === focused) return [];
      const tab = element.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING ? 'Shift+Tab' : 'Tab';
      return focused.tagName === 'TEXTAREA' ? ['Escape', tab] : [tab];
    });
    if (keys.length === 0) return;
    for (const key of keys) await page.keyboard.press(key);
  }
  throw new Error('The keyboard cannot reach it.');
}

/** Every lesson is made of these few kinds of step, so one step of each kind stands for them all. */
const KINDS: Record<string, (step: Step) => boolean> = {
  quiz: (step) => !step.task && questionsOf(step).some(({ kind }) => kind === 'quiz'),
  prediction: (step) => !!step.task && questionsOf(step).length > 0,
  repair: (step) => isScored(step) && !!step.task && step.start.run.length > 0,
};

for (const id of readdirSync('content').filter((name) => name !== 'playground'))
  test(`${id} can be worked by keyboard alone`, repeatedFor(id), async ({ lab, page }) => {
    const { guide, terminal } = lab;
    const lesson = await lab.fetchLesson(id);
    const press = async (target: Locator) => {
      await tabTo(page, target);
      await page.keyboard.press('Enter');
    };
    await lab.open(id);
    const steps = lesson.steps.filter((step) =>
      Object.values(KINDS).some((isOfKind) => lesson.steps.find(isOfKind) === step),
    );
    for (const step of steps) {
      await press(guide.region.getByRole('button', { name: /^Outline/ }));
      await press(guide.region.getByRole('navigation').getByRole('button', { name: step.title }).first());
      await press(guide.button('Reset step'));
      await expect(guide.button('Undo')).toBeVisible();
      for (const [index, { options }] of questionsOf(step).entries())
        await press(guide.options(index).nth(options.findIndex(({ correct }) => correct)));
      const { prose, solution } = scriptOf(step);
      await tabTo(page, terminal.input);
      for (const { text } of step.task ? commandsIn([...prose, ...solution]) : [])
        await terminal.outputOf(async () => {
          await page.keyboard.insertText(text);
          await page.keyboard.press('Enter');
        });
      if (step.task) await guide.expectPassed();
    }
    await expect(page.getByRole('banner')).toContainText(`${steps.length} of ${lesson.scored.length} passed`);
  });
