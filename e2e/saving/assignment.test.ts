import { expect, it, onTestFinished, vi } from 'vitest';
import { encodeAssignment } from '../../src/classwork/assignment';
import { Device } from './device';
import { smallLesson } from './lesson';
import { Platform } from './platform';
import { Tab } from './tab';

const lesson = smallLesson();
const parts = ['..two', 'three..'].map((steps) => ({ lesson: 'small', steps }));
const LINK = `?assignment=${encodeAssignment({ title: 'Week', hints: true, solutions: true, parts })}`;

async function open(tab: Tab, part?: number) {
  await tab.begin(LINK + (tab.options.api ? '&scorm=1' : '') + (part ? `&part=${part}` : ''));
  return part ? tab.ready() : tab;
}

const recordIn = (tab: Tab) => tab.page.useAssignment.getState().record;
const passesIn = (tab: Tab) =>
  recordIn(tab).parts.map((part) => [...part].filter(([, { passed }]) => passed).map(([id]) => id));

async function pass(tab: Tab, ...ids: string[]) {
  for (const id of ids) await tab.pass(id);
  await tab.settle();
}

/** As a press of a part's link does in a frame. */
async function follow(tab: Tab, part: number) {
  tab.page.goToPart(tab.page.useAssignment.getState().parts[part - 1]);
  await tab.begin(tab.sentTo!);
  await tab.ready();
}

it('each part has its own work, apart from the learner’s own on that lesson', async () => {
  const tab = await new Tab(new Device(), lesson).go();
  await tab.run('touch own');
  await pass(tab, 'one');
  await open(tab, 1);
  expect([await tab.run('ls'), passesIn(tab)]).toEqual(['notes.txt\n', [[], []]]);
  await tab.run('touch first');
  await pass(tab, 'two');
  expect(await (await open(tab, 2)).run('ls')).toBe('notes.txt\n');
  expect(await (await open(tab, 1)).run('ls')).toContain('first');
  expect(passesIn(await open(tab))).toEqual([['two'], []]);
  expect([(await tab.go()).passed, await tab.run('ls')]).toEqual([['one'], expect.stringContaining('own')]);
});

it('a first answer outlasts a reload and Start over', async () => {
  const tab = await open(new Tab(new Device(), lesson), 1);
  await tab.page.lab.answer('one/1', 1);
  await tab.settle();
  await tab.reload();
  await tab.page.startOver();
  await pass(tab, 'one');
  expect(recordIn(await open(tab)).parts[0].get('one')).toMatchObject({
    passed: true,
    answers: new Map([['one/1', [1, 0]]]),
  });
});

it('time on a step adds up over visits, ends at its pass, and leaves out a long absence', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const tab = await open(new Tab(new Device(), lesson), 1);
  const stay = (seconds: number, next: number) => {
    vi.setSystemTime(Date.now() + seconds * 1000);
    tab.page.goToStep(lesson.steps[next]);
  };
  stay(20, 1);
  stay(7, 0);
  await tab.reload();
  stay(10, 1);
  await pass(tab, 'one');
  stay(30, 1);
  await tab.reload();
  stay(86_400, 0);
  expect([...recordIn(await open(tab)).parts[0].values()].map(({ seconds }) => seconds)).toEqual([30, 307]);
});

it('two tabs on two parts lose nothing of each other’s', async () => {
  const device = new Device();
  const [first, second] = [await open(new Tab(device, lesson), 1), await open(new Tab(device, lesson), 2)];
  await pass(first, 'one');
  await pass(second, 'four');
  await pass(first, 'two');
  second.close();
  expect(passesIn(await open(first))).toEqual([['one', 'two'], ['four']]);
});

it('starting the assignment over drops its work, and a tab that is still open does not bring it back', async () => {
  const device = new Device();
  const old = await open(new Tab(device, lesson), 1);
  await old.run('touch mine');
  await pass(old, 'one');
  const tab = await open(new Tab(device, lesson));
  await tab.page.startAssignmentOver();
  expect((await old.page.findSavedWork()).entries).toEqual([]);
  await pass(old, 'two');
  expect(old.sentTo).not.toContain('part=');
  await open(tab, 1);
  expect([passesIn(tab), tab.passed, await tab.run('ls')]).toEqual([[[], []], [], 'notes.txt\n']);
});

it('blocked storage is said, and a frame still keeps the record from part to part', async () => {
  const device = Object.assign(new Device(), { blocked: true });
  expect((await open(new Tab(device, lesson))).titles).toEqual(['Your results cannot be saved']);
  const frame = await open(new Tab(device, lesson, { framed: true }), 1);
  await pass(frame, 'one');
  await follow(frame, 2);
  expect(passesIn(frame)).toEqual([['one'], []]);
});

it('a course platform gets one visit and one score for all the parts', async () => {
  const platform = new Platform();
  const tab = await open(new Tab(new Device(), lesson, { api: platform.launch() }));
  await follow(tab, 1);
  await pass(tab, 'one', 'two');
  expect([platform.score, platform.status]).toEqual([50, 'incomplete']);
  await follow(tab, 2);
  await pass(tab, 'three', 'four');
  expect([platform.score, platform.status, platform.finishes, tab.signs]).toEqual([100, 'completed', 0, []]);
  tab.close();
  expect([platform.finishes, platform.record['cmi.objectives.3.id']]).toEqual([1, '2.four']);
});

it('another browser goes on from the platform’s record, and passes that it refused come at the next launch', async () => {
  const [device, platform] = [new Device(), new Platform()];
  const launch = (on: Device, part?: number) => open(new Tab(on, lesson, { api: platform.launch() }), part);
  const first = await launch(device, 1);
  await pass(first, 'one');
  platform.fault = 'commit';
  await follow(first, 2);
  await pass(first, 'four');
  expect(first.signs).toEqual(['Not reported']);
  first.close();
  platform.fault = undefined;

  const elsewhere = await launch(new Device(), 1);
  expect([recordIn(elsewhere).id, elsewhere.passed, elsewhere.state.stepId, elsewhere.titles]).toEqual([
    recordIn(first).id,
    ['one'],
    'two',
    ['The cluster has been rebuilt'],
  ]);
  await pass(elsewhere, 'two');
  elsewhere.close();
  expect([passesIn(await launch(device)), platform.score]).toEqual([[['one', 'two'], ['four']], 75]);
});

it('a new attempt starts afresh, and offers the earlier work', async () => {
  const device = new Device();
  const first = await open(new Tab(device, lesson, { api: new Platform().launch() }), 1);
  await pass(first, 'one');
  first.close();
  const platform = new Platform();
  const tab = await open(new Tab(device, lesson, { api: platform.launch() }));
  expect([passesIn(tab), platform.score, tab.titles]).toEqual([[[], []], 0, ['Your course has begun a new attempt']]);
  tab.page.useNotices.getState()[0].actions![0].run!();
  await tab.begin(tab.sentTo!);
  expect([passesIn(tab), platform.score]).toEqual([[['one'], []], 25]);
});

it('what a newer release left with the platform is not written over', async () => {
  const platform = new Platform();
  platform.record['cmi.suspend_data'] = '2-abc-def';
  const tab = await open(new Tab(new Device(), lesson, { api: platform.launch() }), 1);
  await pass(tab, 'one');
  tab.close();
  expect([tab.signs, platform.record['cmi.suspend_data']]).toEqual([['Not reported'], '2-abc-def']);
});
