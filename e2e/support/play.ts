import { expect, test } from '@playwright/test';
import type { Lesson, Step } from '../../src/protocol/lesson';
import { commandsIn } from '../../src/protocol/steps';
import type { LabPage } from './lab-page';

/** Runs the step's commands by their buttons, and then those of its solution if it has one of its own. */
export async function solveByRunButtons({ guide }: LabPage, { body, task }: Step): Promise<void> {
  const inBody = commandsIn(body).map(({ text }) => text);
  await guide.runCommands(0, inBody.length);
  const solution = commandsIn(task?.solution ?? []);
  if (solution.every(({ text }) => inBody.includes(text))) return;
  await guide.button('Show solution').click();
  const first = await guide
    .button('Run')
    .count()
    .then((all) => all - solution.length);
  await guide.runCommands(first, first + solution.length);
}

/** Goes through a lesson from its first step to its finish. `solve` does each step's work. */
export async function playLesson(lab: LabPage, lesson: Lesson, solve: (step: Step) => Promise<void>): Promise<void> {
  const { guide } = lab;
  await lab.open(lesson.id);
  for (const step of lesson.steps) {
    await test.step(step.id, async () => {
      await guide.arriveAt(step);
      await guide.answerAll(step);
      await solve(step);
      if (step.task) await guide.expectPassed();
      await guide.button(step === lesson.steps.at(-1) ? 'Finish' : 'Next').click();
    });
  }
  await expect(guide.title).toHaveText('Lesson complete');
}
