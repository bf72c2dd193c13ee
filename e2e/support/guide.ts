import { expect, type Locator, type Page } from '@playwright/test';
import type { Step } from '../../src/protocol/lesson';
import { questionsOf } from '../../src/protocol/steps';
import type { Terminal } from './terminal';
import { skippingWaits } from './waiting';

/** The lesson pane. */
export class Guide {
  readonly region: Locator;
  readonly title: Locator;
  readonly task: Locator;
  readonly check: Locator;

  constructor(
    private readonly page: Page,
    private readonly terminal: Terminal,
  ) {
    this.region = page.getByRole('region', { name: 'Lesson', exact: true });
    this.title = this.region.getByRole('heading', { level: 2 });
    this.task = this.region.getByRole('group', { name: 'Task', exact: true });
    this.check = this.task.getByRole('status');
  }

  button(name: string): Locator {
    return this.region.getByRole('button', { name, exact: true });
  }

  /** The options of the step's question at this place. */
  options(question = 0): Locator {
    return this.region.locator('.question').nth(question).locator('.option > button');
  }

  /** Gets each quiz question right, and takes the first option of each prediction. */
  async answerAll(step: Step): Promise<void> {
    for (const [index, { kind, options }] of questionsOf(step).entries()) {
      const option = this.options(index).nth(kind === 'quiz' ? options.findIndex(({ correct }) => correct) : 0);
      await option.click();
      await expect(option).toHaveAttribute('aria-pressed', 'true');
    }
  }

  /** Presses the Run buttons from `first` up to `end`, each after the last command has ended. */
  async runCommands(first: number, end: number): Promise<void> {
    for (let index = first; index < end; index++)
      await this.terminal.outputOf(() => this.button('Run').nth(index).click());
  }

  /** Presses Prepare if the step has a starting state of its own, and sees that the cluster is ready. */
  async arriveAt(step: Step, prepared = false): Promise<void> {
    await expect(this.title).toHaveText(step.title);
    if (prepared || step.start.run.length === 0) return;
    await this.button('Prepare').click();
    await expect(this.button('Undo')).toBeVisible();
  }

  async choose({ title }: Step): Promise<void> {
    await this.region.locator('.outline-toggle').click();
    await this.region.getByRole('navigation').getByRole('button', { name: title }).first().click();
    await expect(this.title).toHaveText(title);
  }

  /** Puts the cluster and files as they are at the step's start, which is quicker than loading the page again. */
  async resetStep(): Promise<void> {
    const remarks = this.page.locator('.entry', { hasText: 'are now as this step expects them' });
    const before = await remarks.count();
    await this.button('Reset step').click();
    await expect(remarks).toHaveCount(before + 1);
  }

  async expectPassed(): Promise<void> {
    await skippingWaits(this.page, () => this.check.textContent()).toMatch(/^Passed/);
  }
}
