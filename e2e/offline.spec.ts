import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { lessonsOf, readSite, textOf, withFiles, withRelease, type SiteFiles } from '../src/cli/site';
import { BUDGETS } from './support/sizes';
import { expect, labAt, test as base } from './cli/program';
import { handIn } from './support/hand-in';
import type { LabPage } from './support/lab-page';
import { playLesson, solveByRunButtons } from './support/play';
import { StaticHost } from './support/static-host';

const test = base.extend<{ host: StaticHost; lab: LabPage }>({
  host: async ({ context }, provide) => {
    const faults: string[] = [];
    context.on('weberror', (fault) => faults.push(String(fault.error())));
    context.on('console', (line) => {
      if (/Content.Security.Policy/.test(line.text())) faults.push(line.text());
    });
    const host = new StaticHost();
    await host.start();
    await provide(host);
    host.stop();
    expect(faults).toEqual([]);
  },
  lab: ({ page, host }, provide) => provide(labAt(page, host.url)),
});
test.use({ serviceWorkers: 'allow' });

const stored = (page: Page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated', null, { timeout: 60_000 });
const releases = (page: Page) => page.evaluate(async () => (await caches.keys()).length);

/** The same lab as another release would have it: every asset is under a new name. */
function nextRelease(site: SiteFiles): SiteFiles {
  const renamed = [...site].map(([path, content]) => [path.replace(/^assets\//, 'assets/next/'), content] as const);
  const page = textOf(site, 'index.html').replaceAll('./assets/', './assets/next/').replace('<html', '<html data-next');
  return withRelease(withFiles(new Map(renamed), { 'index.html': page }));
}

/** Asks for a new release, as the browser does at each visit, and gives the state that its worker ends in. */
function update(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing!;
    while (worker.state !== 'activated' && worker.state !== 'redundant')
      await new Promise((changed) => (worker.onstatechange = changed));
    return worker.state;
  });
}

test('the first visit downloads no more than the budget, and the page goes first', async ({ lab, page, host }) => {
  await lab.open('day-20', 'deploy');
  await stored(page);
  const size = host.sent.reduce((sum, path) => sum + gzipSync(host.site.get(path)!).length, 0);
  const twice = host.sent.filter((path, index) => host.sent.indexOf(path) < index);
  expect(size, `sent twice: ${twice.join()}`).toBeLessThan(BUDGETS.inAll);
  expect(host.sent.slice(0, host.sent.indexOf('sw.js')).join()).toMatch(/MonacoEditor[^,]*\.js/);

  host.stop();
  // The page that stored the lab is served too, its worker's lazy chunks included.
  expect(await lab.terminal.run('kubectl explain daemonset.spec')).toContain('updateStrategy');
});

test('after one visit to the home page, a lesson is finished with no network', async ({ lab, page, host, context }) => {
  await page.goto(host.url);
  await stored(page);
  host.stop();
  await context.setOffline(true);

  const lessons = lessonsOf(host.site);
  for (const { id, steps } of lessons.filter(({ steps }) => steps.length > 0)) {
    await page.goto(`${host.url}index.html?lesson=${id}`);
    await expect(lab.guide.title).toHaveText(steps[0].title);
  }
  await page.goto(`${host.url}?page=assign`);
  await page.getByRole('button', { name: 'Add an exam task' }).click();
  await page.goto((await page.getByRole('link', { name: 'Try it' }).getAttribute('href'))!);
  await page.getByRole('link', { name: 'Start', exact: true }).click();
  await page.getByRole('link', { name: 'Assignment' }).click();
  const code = await handIn(page, 'A');
  await page.goto(`${host.url}?page=results`);
  await page.getByRole('textbox').fill(code);
  await page.getByRole('button', { name: 'Add' }).click();
  await expect(page.getByRole('row', { name: /^A / })).toContainText('not passed');
  await lab.open('day-20', 'manifest');
  await expect(lab.diagram.region).toContainText('worker2');
  await lab.editor.replace('busybox:1.36', '[1]');
  await expect(lab.editor.region.locator('.squiggly-error, .squiggly-warning').first()).toBeVisible();
  expect(await lab.terminal.run('kubectl rollout --help')).toContain('undo');

  const short = lessons.filter(({ scored }) => scored.length > 0).sort((a, b) => a.steps.length - b.steps.length)[0];
  await playLesson(lab, short, (step) => solveByRunButtons(lab, step));
});

test('a new release leaves an open page alone, and is there at the next load', async ({ lab, page, host, context }) => {
  await lab.open('playground');
  await stored(page);
  await lab.terminal.run('kubectl create namespace mine');
  await page.evaluate(() => document.body.setAttribute('data-same-page', ''));

  const next = nextRelease(host.site);
  host.site = new Map([...next].filter(([path]) => path !== 'lessons/day-20.json'));
  expect(await update(page), 'a release that is half uploaded is not taken').toBe('redundant');
  host.site = next;
  expect(await update(page)).toBe('activated');
  host.stop();

  const other = await context.newPage();
  await other.goto(host.url);
  await expect(other.locator('html[data-next]')).toBeAttached();
  await other.close();
  await expect(page.locator('html:not([data-next]) [data-same-page]')).toBeAttached();
  expect(await lab.terminal.run('kubectl explain daemonset.spec'), 'a chunk of the old release').toContain('template');

  await lab.reload();
  await expect(page.locator('html[data-next]')).toBeAttached();
  expect(await lab.terminal.run('kubectl get namespace mine')).toContain('Active');

  await page.close();
  const later = await context.newPage();
  await expect
    .poll(() => later.goto('about:blank').then(() => later.goto(host.url).then(() => releases(later))))
    .toBe(1);
});

test('the first visit after a release opens a link to a new step', async ({ lab, page, host }) => {
  await page.goto(host.url);
  await stored(page);
  await lab.openAsNewcomer('day-20', 'new');
  await expect(page.getByRole('alert')).toContainText('no step called “new”');

  const lesson = lessonsOf(host.site).find(({ id }) => id === 'day-20')!;
  lesson.steps.push({ ...lesson.steps[0], id: 'new', title: 'A new step' });
  await page.goto('about:blank');
  host.site = withRelease(withFiles(host.site, { 'lessons/day-20.json': JSON.stringify(lesson) }));
  await page.goto(`${host.url}?lesson=day-20&steps=new`);
  await expect(lab.guide.title).toHaveText('A new step');

  // A link that no release can read shows that the new one was tried, with the whole address.
  await page.goto('about:blank');
  host.site = nextRelease(host.site);
  await page.goto(`${host.url}?lesson=playground#state=unreadable`);
  await expect(page.getByRole('alert')).toContainText('The link could not be opened', { timeout: 60_000 });
  await expect(page.locator('html')).toHaveAttribute('data-next');
});

test("a site with an author's lessons works offline", async ({ lab, page, host, scratch }) => {
  scratch.run('new', 'mine');
  scratch.run('build', 'mine', '--out', 'site', '--no-built-in');
  host.site = readSite(scratch.path('site'));
  await page.goto(host.url);
  await stored(page);
  host.stop();
  await lab.open('mine');
  await expect(lab.guide.title).toHaveText('How many Pods?');
});

test("a stored lab does not hide an author's lesson on the same port", async ({ page, scratch }) => {
  const plain = await scratch.serve('--port 0');
  await page.goto(plain.url);
  await stored(page);
  await plain.stop();

  scratch.run('new', 'mine');
  await page.goto((await scratch.serve(`mine --port ${new URL(plain.url).port}`)).url);
  await expect(page.getByRole('heading', { name: 'How many Pods?' })).toBeVisible({ timeout: 30_000 });
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});

test('where service workers are forbidden, the lab works and says nothing', async ({ lab, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, 'serviceWorker', {
      get() {
        document.body.setAttribute('data-asked', '');
        throw new DOMException('Denied', 'SecurityError');
      },
    }),
  );
  await lab.open('playground');
  await expect(page.locator('[data-asked]')).toBeAttached({ timeout: 30_000 });
  expect(await lab.terminal.run('echo fine')).toBe('fine\n');
});

test('the page runs under a policy that forbids eval and other hosts', async ({ page, host }) => {
  await page.goto(host.url);
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute('content');
  expect(policy).toMatch(/^default-src 'none'; script-src 'self'( 'sha256-\S+')*; .*connect-src 'self';/);
  expect(policy).not.toContain('unsafe-eval');
});
