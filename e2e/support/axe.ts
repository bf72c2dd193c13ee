import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

export async function expectAccessible(page: Page, selector = 'html'): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).include(selector).withTags(WCAG_22_AA).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.html}: ${node.failureSummary}`),
  );
  expect(found).toEqual([]);
}
