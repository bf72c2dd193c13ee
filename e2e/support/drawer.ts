import { expect, type Locator, type Page } from '@playwright/test';

export class Drawer {
  readonly region: Locator;
  readonly slider: Locator;

  constructor(private readonly page: Page) {
    this.region = page.getByRole('region', { name: 'Monitoring' });
    this.slider = this.region.getByRole('slider', { name: 'Moment shown' });
  }

  button(name: string): Locator {
    return this.region.getByRole('button', { name, exact: true });
  }

  async show(pane: string): Promise<void> {
    if (!(await this.region.isVisible())) await this.page.getByRole('button', { name: /^Monitoring/ }).click();
    await this.region.getByRole('tab', { name: pane }).click();
    await expect(this.region.getByRole('tabpanel', { name: pane })).not.toBeEmpty();
  }

  /** The timeline's bars on one node, oldest first. */
  bars(node: string): Locator {
    return this.region.getByRole('listitem', { name: node, exact: true }).getByRole('img');
  }
}
