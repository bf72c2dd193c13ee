import { expect, it } from 'vitest';
import { Device } from './device';
import { smallLesson } from './lesson';
import { Platform } from './platform';
import { Tab } from './tab';

const lesson = smallLesson();
const tabOn = (device: Device, platform: Platform) => new Tab(device, lesson, { api: platform.launch() });

async function visit(device: Device, platform: Platform, act: (tab: Tab) => Promise<unknown> = async () => {}) {
  const tab = await tabOn(device, platform).go();
  await act(tab);
  await tab.settle();
  tab.close();
  return tab;
}

it('a learner who leaves during the first load is incomplete', async () => {
  const platform = new Platform();
  const tab = tabOn(new Device(), platform);
  await tab.begin('?lesson=small&scorm=1');
  expect([tab.state.status, platform.status]).toEqual(['starting', 'incomplete']);
});

it.each(['set', 'commit'] as const)('a refused %s is said, and tried again', async (fault) => {
  const platform = new Platform();
  const tab = await tabOn(new Device(), platform).go();
  platform.fault = fault;
  await tab.pass('one');
  await tab.settle();
  expect([tab.signs, platform.score]).toEqual([['Not reported'], 0]);
  platform.fault = undefined;
  await tab.settle();
  expect([tab.signs, platform.score]).toEqual([[], 25]);
});

it('passes that the platform never took are reported at the next launch, with their cluster', async () => {
  const [device, platform] = [new Device(), Object.assign(new Platform(), { fault: 'commit' })];
  await visit(device, platform, async (tab) => {
    await tab.run('touch mine');
    for (const { id } of lesson.steps) await tab.pass(id);
  });
  platform.fault = undefined;
  const tab = await tabOn(device, platform).go();
  expect([platform.status, platform.score, tab.titles]).toEqual(['completed', 100, []]);
  expect(await tab.run('ls -1')).toContain('mine');
});

it('looking on other devices takes no pass and no cluster away', async () => {
  const [a, b, c, platform] = [new Device(), new Device(), new Device(), new Platform()];
  await visit(a, platform);
  await visit(b, platform, (tab) => tab.run('touch mine').then(() => tab.pass('one')));
  expect((await visit(c, platform)).titles).toEqual(['The cluster has been rebuilt']);
  expect([(await visit(a, platform)).passed, platform.score]).toEqual([['one'], 25]);
  const tab = await tabOn(b, platform).go();
  expect([tab.titles, await tab.run('ls -1')]).toEqual([[], 'mine\nnotes.txt\n']);
});

it('passes from two devices merge, and Start over lowers no score', async () => {
  const [a, b, platform] = [new Device(), new Device(), new Platform()];
  await visit(a, platform, (tab) => tab.pass('one'));
  await visit(b, platform, (tab) => tab.pass('three'));
  const tab = await tabOn(a, platform).go();
  expect([tab.passed, tab.state.stepId]).toEqual([['one', 'three'], 'three']);
  expect(tab.titles).toEqual(['You have gone on with this lesson in another browser']);
  await tab.page.startOver();
  await tab.pass('two');
  expect(platform.score).toBe(75);
});

it('a reload that the platform refuses shows the passes, and what is passed then is reported later', async () => {
  const [device, platform] = [new Device(), new Platform()];
  const tab = await tabOn(device, platform).go();
  await tab.pass('one');
  await tab.reload();
  expect([tab.passed, tab.signs]).toEqual([['one'], ['Not reported']]);
  expect(tab.page.useNotices.getState()[0]!.message).toContain('Your work is safe');
  await tab.pass('two');
  tab.close();
  await visit(device, platform);
  expect(platform.score).toBe(50);
});

it('a new attempt begins afresh, and offers the earlier work', async () => {
  const device = new Device();
  await visit(device, new Platform(), (tab) => tab.pass('one'));
  const [second, third] = [new Platform(), new Platform()];
  expect((await visit(device, second)).titles).toEqual(['Your course has begun a new attempt']);
  expect([(await visit(device, second)).passed, second.score]).toEqual([[], 0]);
  await visit(device, third, (tab) => tab.press('Carry on with it'));
  expect(third.score).toBe(25);
});
