import { expect, type Locator, type Page } from '@playwright/test';
import { skippingWaits } from './waiting';

async function printedBy(entry: Locator): Promise<string> {
  return (await entry.locator('[data-stream=stdout], [data-stream=stderr]').allTextContents()).join('');
}

export class Terminal {
  readonly region: Locator;
  readonly input: Locator;
  readonly log: Locator;
  readonly commands: Locator;

  constructor(private readonly page: Page) {
    this.region = page.getByRole('region', { name: 'Terminal' });
    this.input = page.getByRole('textbox', { name: 'Command', exact: true });
    this.log = page.getByRole('log');
    this.commands = this.log.locator('.entry:has(.entry-command)');
  }

  /** Does not wait for the command to end. */
  async enter(text: string): Promise<void> {
    await this.input.fill(text);
    await this.input.press('Enter');
  }

  run(command: string): Promise<string> {
    return this.outputOf(() => this.enter(command));
  }

  /** For a test that needs the cluster to stay where it is: `run` presses Skip wait if the command is at all slow. */
  async runWithoutSkipping(command: string): Promise<string> {
    const entry = this.commands.nth(await this.commands.count());
    await this.enter(command);
    await expect(entry).toHaveAttribute('data-exit-code');
    return printedBy(entry);
  }

  /** What the command that `start` sets off has printed, once it has ended. */
  async outputOf(start: () => Promise<void>): Promise<string> {
    const entry = this.commands.nth(await this.commands.count());
    await start();
    await skippingWaits(this.page, () => entry.and(this.page.locator('[data-exit-code]')).count()).toBe(1);
    return printedBy(entry);
  }
}
