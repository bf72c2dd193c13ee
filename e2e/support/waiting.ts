import { expect, type Page } from '@playwright/test';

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
