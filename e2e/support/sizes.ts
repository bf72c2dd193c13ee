import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, type Page } from '@playwright/test';
import { LabPage } from './lab-page';
import { DIST } from './site';

/** In gzipped bytes. */
export const BUDGETS = { toRead: 160_000, toRun: 600_000, inAll: 3_000_000 };

export const gzipped = (paths: Iterable<string>): number =>
  [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(join(DIST, path))).length, 0);

/** Holds back what `held` matches for good, so that the count does not depend on which download wins a race. */
async function bytesUntil(page: Page, held: RegExp, reached: (lab: LabPage) => Promise<unknown>): Promise<number> {
  const paths = new Set(['index.html']);
  await page.context().route(/\/(assets|lessons)\//, async (route) => {
    const [path] = /(assets|lessons)\/.*/.exec(route.request().url())!;
    if (held.test(path)) return;
    paths.add(path);
    await route.continue();
  });
  await page.goto('?lesson=day-20&panes=all');
  await reached(new LabPage(page));
  await page.goto('about:blank');
  await page.context().unrouteAll({ behavior: 'ignoreErrors' });
  return gzipped(paths);
}

export async function measureSizes(page: Page): Promise<typeof BUDGETS> {
  const everything = readdirSync(DIST, { recursive: true, encoding: 'utf8' });
  return {
    toRead: await bytesUntil(page, /\/main-/, ({ guide }) => expect(guide.region).toContainText('Delete a Pod')),
    toRun: await bytesUntil(page, /\/(MonacoEditor|DiagramPane)-/, ({ terminal }) => terminal.run('kubectl get nodes')),
    inAll: gzipped(everything.filter((path) => statSync(join(DIST, path)).isFile())),
  };
}
