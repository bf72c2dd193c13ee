import { expect, type Locator, type Page } from '@playwright/test';
import { type PodRow, runningOn } from './expected';
import { skippingWaits } from './waiting';

function podsIn(rows: string[][]): PodRow[] {
  return rows
    .filter(([, pod]) => pod !== undefined && pod !== 'No Pod')
    .map(([node = '', , status = '', image = '']) => ({ node, status, image: image.split(' ')[0]! }));
}

export class Diagram {
  readonly region: Locator;
  readonly picture: Locator;
  private readonly table: Locator;

  constructor(private readonly page: Page) {
    this.region = page.getByRole('region', { name: 'Cluster diagram' });
    this.picture = this.region.locator('.diagram-canvas svg').first();
    this.table = this.region.getByRole('table', { name: 'Pods by node' });
  }

  async pods(): Promise<PodRow[]> {
    const rows = await this.table.evaluate((table: HTMLTableElement) =>
      [...table.rows].slice(1).map((row) => [...row.cells].map((cell) => cell.textContent)),
    );
    return podsIn(rows);
  }

  /** Waits until just these nodes have a Pod, each one running, in both the table and the picture. */
  async expectPodsOn(nodes: string[], image: string): Promise<void> {
    await skippingWaits(this.page, () => this.pods()).toEqual(runningOn(nodes, image));
    await expect(this.picture).toContainText(new RegExp(`desired ${nodes.length}|of ${nodes.length} Pods? ready`));
    await expect(this.picture.locator('.pod', { hasText: 'Running' })).toHaveCount(nodes.length);
  }

  async choose(name: string): Promise<void> {
    await this.region.getByRole('button', { name: 'Diagram options' }).click();
    await this.region.getByRole('button', { name }).click();
  }

  /** Every state that the diagram goes through during `work`. */
  async record(work: () => Promise<void>): Promise<PodRow[][]> {
    const frames = await this.table.evaluateHandle((table: HTMLTableElement) => {
      const read = () => [...table.rows].slice(1).map((row) => [...row.cells].map((cell) => cell.textContent));
      const seen = [read()];
      new MutationObserver(() => seen.push(read())).observe(table, {
        subtree: true,
        childList: true,
        characterData: true,
      });
      return seen;
    });
    await work();
    return (await frames.jsonValue()).map(podsIn);
  }
}
