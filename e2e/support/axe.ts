import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

export async function expectAccessible(page: Page, selector = 'html'): Promise<void> {
  // The usual mode opens a blank page for each run, to reach frames of other origins. No page checked here has one.
  const axe = new AxeBuilder({ page }).setLegacyMode();
  const { violations } = await axe.include(selector).withTags(WCAG_22_AA).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.html}: ${node.failureSummary}`),
  );
  expect(found).toEqual([]);
}

export async function expectAccessibleInBothThemes(page: Page, selector?: string): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await expectAccessible(page, selector);
  }
}
