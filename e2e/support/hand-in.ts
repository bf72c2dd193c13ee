import { expect, type FrameLocator, type Page } from '@playwright/test';

/** Leaves the dialog open, and gives the code. */
export async function handIn(within: Page | FrameLocator, name: string): Promise<string> {
  await within.getByRole('button', { name: 'Hand in' }).click();
  await expect(within.getByLabel('Your name')).toBeFocused();
  await within.getByLabel('Your name').fill(name);
  return within.getByLabel('Your code').inputValue();
}
