import { expect, test } from '@playwright/test';
import type { Lesson, Step } from '../../src/protocol/lesson';
import { commandsIn } from '../../src/protocol/steps';
import type { LabPage } from './lab-page';

/** Runs the step's commands by their buttons, and then those of its solution if it has one of its own. */
export async function solveByRunButtons({ guide }: LabPage, { body, task }: Step): Promise<void> {
  const [{ label } = {}] = commandsIn(body);
  if (label) return guide.button(label).click();
  const inBody = commandsIn(body).map(({ text }) => text);
  await guide.runCommands(0, inBody.length);
  const solution = commandsIn(task?.solution ?? []);
  if (solution.every(({ text }) => inBody.includes(text))) return;
  await guide.button('Show solution').click();
  if (task?.fileSolution) await guide.region.getByText('Another way, with commands only').click();
  const first = await guide
    .button('Run')
    .count()
    .then((all) => all - solution.length);
  await guide.runCommands(first, first + solution.length);
}

/** Goes through a lesson from its first step to its finish. `solve` does each step's work. */
export async function playLesson(lab: LabPage, lesson: Lesson, solve: (step: Step) => Promise<void>): Promise<void> {
  const { guide } = lab;
  await lab.openAsNewcomer(lesson.id);
  for (const step of lesson.steps) {
    await test.step(step.id, async () => {
      await guide.arriveAt(step, step === lesson.steps[0]);
      await guide.answerAll(step);
      await solve(step);
      if (step.task) await guide.expectPassed();
      const next = lesson.steps[lesson.steps.indexOf(step) + 1];
      await guide.button(!next || next.sitting ? 'Finish' : 'Next').click();
      if (!next?.sitting) return;
      await expect(guide.title).toHaveText(/^\w+ complete$/);
      await guide.region.getByRole('button', { name: `Start ${next.sitting.title}` }).click();
    });
  }
  await expect(guide.title).toHaveText('Lesson complete');
}
