import { test as base, expect } from '@playwright/test';
import { LabPage } from './lab-page';

/** Every test also proves that the page throws nothing and asks no other host for anything. */
export const test = base.extend<{ lab: LabPage }>({
  lab: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on('weberror', (fault) => faults.push(`uncaught ${fault.error().stack}`));
    context.on('request', (request) => {
      const url = request.url();
      // `localhost` is where the tests put a page that embeds the lab.
      if (!url.startsWith(baseURL!) && !/^(data:|blob:|http:\/\/localhost:)/.test(url))
        faults.push(`request to ${url}`);
    });
    await use(new LabPage(page));
    expect(faults).toEqual([]);
  },
});

/** For a test that is made for each lesson. `npm test` has time for Day 20's, and `npm run test:extra` runs the others. */
export const repeatedFor = (lesson: string) => ({ tag: lesson === 'day-20' ? [] : '@extra' });

export { expect };
