import { expect } from '@playwright/test';
import { Key } from 'selenium-webdriver';
import { lessonsOf, withFiles } from '../src/cli/site';
import type { StaticHost } from './support/static-host';
import { test } from './support/webkit';

const day20 = ({ site }: StaticHost) => lessonsOf(site).find(({ id }) => id === 'day-20')!;

test('Day 20 is completed in WebKit', async ({ lab, host }) => {
  test.slow();
  await lab.open(`${host.url}?lesson=day-20`);
  await lab.play(day20(host));
});

test('a reload keeps the cluster, the pass and the last keystroke', async ({ lab, host }) => {
  await lab.open(`${host.url}?lesson=day-20&step=namespace`);
  await lab.run('kubectl create namespace agents');
  await lab.expectText('[aria-label="Task"] [role="status"]').toMatch(/^Passed/);
  await lab.click('button', 'Next');
  await lab.click('.monaco-editor');
  await lab.driver.actions().keyDown(Key.CONTROL).sendKeys(Key.HOME).keyUp(Key.CONTROL).sendKeys('#kept').perform();
  await lab.driver.navigate().refresh();
  await lab.ready();
  await lab.expectText('.view-line').toContain('#kept');
  await lab.expectText('.header').toContain('1 of');
  await lab.click('button', 'Show everything');
  expect(await lab.run('kubectl get namespace agents')).toContain('Active');
});

test('a menu fits its buttons, and a shared link opens', async ({ lab, host }) => {
  await lab.open(`${host.url}?lesson=playground`);
  await lab.run('kubectl create namespace shared');
  await lab.click('.header button', 'More');
  const [menu] = await lab.all('.menu');
  expect((await menu.getRect()).height).toBeLessThan(40 * (await lab.all('.menu button')).length);
  await lab.click('.header button', 'Share');
  await lab.click('dialog input');
  const [link] = await lab.all('dialog input');
  await lab.open((await link.getProperty('value')).replace('?', '?id=guest&'));
  expect(await lab.run('kubectl get namespace shared')).toContain('Active');
});

test('an element on another site reports, restyles, and keeps its work', async ({ lab, host, course }) => {
  const { driver } = lab;
  course.site = withFiles(course.site, {
    'index.html': `<!doctype html><script src="${host.url}daemonset-lab.js"></script>
      <daemonset-lab lesson="day-20" steps="namespace"></daemonset-lab>
      <daemonset-lab src="missing/" hidden></daemonset-lab><output></output>
      <script>
        [lab, missing] = document.querySelectorAll('daemonset-lab');
        for (const name of ['ready', 'lesson-completed', 'failed'])
          addEventListener(name, () => document.querySelector('output').append(name, ' '));
      </script>`,
  });
  await driver.get(course.url.replace('127.0.0.1', 'localhost'));
  await lab.expectText('output').toBe('ready ');
  await driver.switchTo().frame(await driver.executeScript('return lab.shadowRoot.querySelector("iframe")'));
  await lab.run('kubectl create namespace agents');
  await driver.switchTo().defaultContent();
  await lab.expectText('output').toBe('ready lesson-completed ');

  await driver.executeScript('lab.setAttribute("theme", "dark")');
  expect(await driver.executeScript('return missing.getResult().catch(String)')).toContain('No lab answered');
  await lab.expectText('output').toBe('ready lesson-completed failed ');
  await lab.photograph('dark');
  await driver.navigate().refresh();
  expect(await driver.executeScript('return lab.getResult()')).toMatchObject({ score: 100 });
});

test('after one visit, the lab works with no network', async ({ lab, host }) => {
  await lab.driver.get(host.url);
  const state = () => lab.driver.executeScript('return navigator.serviceWorker.controller?.state');
  await expect.poll(state, { timeout: 60_000 }).toBe('activated');
  await lab.photograph('home');
  host.stop();
  await lab.open(`${host.url}?lesson=day-20&step=logs`);
  await lab.expectText('.view-line').toContain('NODE_NAME');
  await lab.expectText('.diagram-canvas svg').toContain('worker2');
  expect(await lab.run('kubectl explain daemonset.spec | grep updateStrategy')).toContain('updateStrategy');
});
