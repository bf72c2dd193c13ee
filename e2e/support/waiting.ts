import { expect, type FrameLocator, type Page } from '@playwright/test';

export async function waitForLab(within: Page | FrameLocator): Promise<void> {
  await expect(within.locator('.app[data-started=true]')).toBeVisible();
}

/** Dispatched, so that the focus stays where it is. */
export async function showEverything(within: Page | FrameLocator): Promise<void> {
  const toggle = within.getByRole('button', { name: 'Show everything', pressed: false });
  if (await toggle.isVisible()) await toggle.dispatchEvent('click');
}

/** Polls, pressing the key of Skip wait between looks. The button itself may go just as it is clicked. */
export function skippingWaits<T>(page: Page, look: () => Promise<T>) {
  let looked = false;
  return expect.poll(
    async () => {
      if (looked) await page.keyboard.press('Alt+End');
      looked = true;
      return look();
    },
    { intervals: [50, 100] },
  );
}
