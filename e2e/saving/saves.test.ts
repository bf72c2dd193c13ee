import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { shortHash } from '../../src/base/hash';
import { lessonNamed } from '../worker/worker-lab';
import { Device } from './device';
import { smallLesson } from './lesson';
import { Tab } from './tab';

const lesson = smallLesson();
const playground = lessonNamed('playground');

async function workedIn(tab: Tab, command = 'touch mine', options = ''): Promise<Tab> {
  await tab.go(options);
  await tab.run(command);
  await tab.settle();
  return tab;
}

async function linkAfter(command: string, of = lesson): Promise<string> {
  const author = await workedIn(new Tab(new Device(), of), command);
  return (await author.page.lab.share({ withProgress: false, room: 8000 }))!.state;
}

describe('work', () => {
  it('stays beside six links that are worked in', async () => {
    const tab = await workedIn(new Tab(new Device(), lesson));
    for (let count = 0; count < 6; count++) {
      await tab.go(`#state=${await linkAfter(`touch shared-${count}`)}`);
      await tab.press('Open the link');
      await tab.run('touch more');
    }
    await tab.settle();
    const entries = await tab.page.listEntries();
    expect(entries).toHaveLength(7);
    await tab.page.switchTo(entries.at(-1)!);
    expect(await tab.run('ls -1')).toBe('mine\nnotes.txt\n');
  });

  it('is not stored while it is only looked at, and a link that is looked at outlasts a reload', async () => {
    const tab = await new Tab(new Device(), lesson).go(`#state=${await linkAfter('touch shared')}`);
    await tab.settle();
    await tab.reload();
    expect(tab.state.files.map(({ name }) => name)).toContain('shared');
    expect(tab.device.written).toBe(0);
  });

  it('that was imported outlasts another address', async () => {
    const text = await (await workedIn(new Tab(new Device(), playground))).page.lab.save();
    const tab = await new Tab(new Device(), playground).go('&nodes=3');
    await tab.page.importWork(new File([text], 'work.json'));
    await tab.reload();
    await tab.go('&nodes=3');
    expect(await tab.run('ls -1')).toContain('mine');
  });

  it('keeps the passes of whoever imports a file that was shared', async () => {
    const text = await (await workedIn(new Tab(new Device(), lesson))).page.lab.shareAsFile();
    const tab = await new Tab(new Device(), lesson).go();
    await tab.pass('two');
    await tab.page.importWork(new File([text], 'shared.json'));
    expect(tab.passed).toEqual(['two']);
  });

  it('is written as what changed', async () => {
    const tab = await workedIn(new Tab(new Device(), playground), 'true', '&nodes=50');
    const whole = tab.device.written;
    await tab.run('echo hello');
    await tab.settle();
    expect(tab.device.written - whole).toBeLessThan(whole / 5);
  });

  it('is said to be unsaved for as long as it is, and the last good save stays', async () => {
    const tab = await workedIn(new Tab(new Device(), lesson));
    tab.device.full = { database: true, localStorage: true };
    await tab.run('touch later');
    await tab.settle();
    expect(tab.signs).toEqual(['Not saved']);
    const other = await new Tab(tab.device, lesson).go();
    expect(other.state.files.map(({ name }) => name)).toEqual(['mine', 'notes.txt']);
    tab.device.full = { database: false, localStorage: false };
    await tab.settle();
    expect([tab.signs, tab.titles]).toEqual([[], []]);
    tab.crash();
    expect(await (await tab.go()).run('ls -1')).toContain('later');
  });

  it('outlasts a reload of a frame whose storage is blocked', async () => {
    const device = Object.assign(new Device(), { blocked: true });
    const tab = await workedIn(new Tab(device, lesson, { framed: true }));
    expect(tab.signs).toEqual(['Not saved']);
    for (const name of ['second', 'third']) await (await tab.reload()).run(`touch ${name}`).then(() => tab.settle());
    expect(await (await tab.reload()).run('ls -1')).toBe('mine\nnotes.txt\nsecond\nthird\n');
    await tab.settle();
    expect(tab.name.match(/:stash:/g)).toHaveLength(1);
  });

  it('is not said to be saved in a frame whose storage is blocked, once the learner asks', async () => {
    const tab = await new Tab(Object.assign(new Device(), { blocked: true }), lesson, { framed: true }).go();
    expect(tab.signs).toEqual([]);
    await tab.page.listEntries();
    expect(tab.signs).toEqual(['Not saved']);
  });

  it('gives up its files when its cluster is damaged', async () => {
    const tab = await workedIn(new Tab(new Device(), lesson), 'mkdir deep; echo kept > deep/mine');
    const { work, saved } = await (await tab.page.listEntries())[0]!.read();
    const parts = Object.fromEntries(
      Object.entries(saved.parts).map(([name, text]) => [name, saved.files.includes(name) ? text : 'damaged']),
    );
    await expect(tab.page.lab.open({ lesson, saved: { ...saved, parts } })).rejects.toThrow('is damaged');
    const { files, whole } = await tab.page.filesIn({ work, base: '', saved: { ...saved, parts } });
    expect([files.get('deep/mine'), whole]).toEqual(['kept\n', true]);
  });
});

describe('an address', () => {
  it('offers a link that has been opened and changed before', async () => {
    const link = `#state=${await linkAfter('touch shared')}`;
    const tab = await workedIn(new Tab(new Device(), lesson), 'rm shared', link);
    await tab.go(link);
    expect(tab.titles).toEqual(['You have opened this link before']);
    await tab.press('Open the link');
    expect(await tab.run('ls -1')).toContain('shared');
  });

  it('offers the nodes that it asks for, but not on a reload', async () => {
    const tab = await workedIn(new Tab(new Device(), playground));
    await tab.go('&nodes=2');
    await tab.press('Switch to 2 nodes');
    await tab.page.lab.loadPreset('1');
    await tab.settle();
    await tab.reload();
    expect([tab.titles, tab.state.diagram!.nodes.length]).toEqual([[], 1]);
    await tab.page.lab.undo();
    expect(tab.state.diagram!.nodes).toHaveLength(2);
  });
});

describe('an embed', () => {
  it('finds the work of its former id, and keeps it when that changes again', async () => {
    const tab = await workedIn(new Tab(new Device(), lesson, { framed: true }), 'touch mine', '&id=dark');
    await tab.go('&id=plain&formerId=dark');
    await tab.go('&id=plain&formerId=light');
    expect(await tab.run('ls -1')).toContain('mine');
    expect(await (await tab.go('&id=other')).run('ls -1')).not.toContain('mine');
  });

  it('goes back to its author’s cluster on Reset step, also on a later visit', async () => {
    const link = `#state=${await linkAfter('kubectl create namespace authors')}`;
    const tab = await workedIn(
      new Tab(new Device(), lesson, { framed: true }),
      'kubectl delete ns authors --wait=false',
      link,
    );
    await tab.go(link);
    expect(tab.titles).toEqual([]);
    await tab.page.lab.prepare();
    expect(await tab.run('kubectl get namespace authors')).toContain('Active');
  });
});

describe('a reload', () => {
  it('keeps the pause, Undo and Redo, and hands back queued commands', async () => {
    const tab = await new Tab(new Device(), lesson).go();
    await tab.page.lab.setPace('paused');
    for (const name of ['a', 'b', 'c']) await tab.run(`touch ${name}`);
    await tab.page.lab.undo();
    await tab.settle();
    await tab.reload();
    expect([tab.state.clock!.pace, tab.state.history]).toEqual(['paused', { undo: 'touch b', redo: 'touch c' }]);
    await tab.page.lab.undo();
    expect(await tab.run('ls -1')).toBe('a\nnotes.txt\n');

    for (const command of ['sleep 100', 'touch d', 'touch e']) void tab.run(command);
    await tab.settle();
    tab.page.setLine('echo half');
    await tab.reload();
    expect(tab.page.usePrompt.getState().line).toBe('touch d\ntouch e\necho half');
  });

  it('hands back a command once, however far it had got', async () => {
    const tab = await new Tab(new Device(), lesson).go();
    void tab.run('sleep 100');
    await tab.settle();
    const stop = tab.page.useLab.subscribe(({ shell }) => shell.queued.length > 0 && (stop(), tab.close()));
    tab.page.setLine('touch once');
    tab.page.enter();
    await expect.poll(() => tab.state.shell.queued).toEqual(['touch once']);
    expect((await tab.reload()).page.usePrompt.getState().line).toBe('touch once');
  });

  it.each([
    ['finishEditing', 'namespace/default edited'],
    ['cancelEditing', 'Edit cancelled, no changes made.'],
  ])('keeps an open kubectl edit for %s, down to the last keystroke', async (close, outcome) => {
    const tab = await new Tab(new Device(), lesson).go();
    void tab.run('kubectl edit namespace default');
    await tab.settle();
    const { name, text } = tab.page.currentFile()!;
    tab.page.editFile(name, text.replace('  labels:\n', '  labels:\n    team: blue\n'));
    await tab.reload();
    await tab.settle();
    await tab.reload();
    expect([tab.state.editing, tab.page.currentFile()!.text]).toEqual([name, expect.stringContaining('team: blue')]);
    await tab.page.lab[close]();
    expect(tab.state.transcript.flatMap(({ chunks }) => chunks.map((chunk) => chunk.text))).toEqual([`${outcome}\n`]);
  });

  it('names the file of an edit that cannot be taken up again, and loses no earlier one', async () => {
    const tab = await new Tab(new Device(), lesson).go();
    void tab.run('kubectl edit namespace default; kubectl edit namespace kube-public');
    await tab.settle();
    const { name, text } = tab.page.currentFile()!;
    tab.page.editFile(name, text.replace('  labels:\n', '  labels:\n    team: blue\n'));
    await tab.page.lab.finishEditing();
    await tab.settle();
    const { editing } = tab.state;
    await tab.reload();
    expect(tab.state.transcript.at(-1)!.chunks[0]!.text).toContain(editing);
    expect(await tab.run(`kubectl get namespace -l team=blue -o name; grep -c 'name: kube-public' ${editing}`)).toBe(
      'namespace/default\n2\n',
    );
  });
});

it('a new release’s starting file reaches a returning learner, and a deleted one stays deleted', async () => {
  const tab = await workedIn(new Tab(new Device(), lesson), 'rm notes.txt');
  tab.lesson = smallLesson({ 'new.yaml': 'kind: New\n' });
  expect(await (await tab.reload()).run('ls; rm new.yaml')).toBe('new.yaml\n');
  await tab.settle();
  expect(await (await tab.reload()).run('ls -1')).toBe('');
});

it('the editor does not keep text that is too large to be saved', async () => {
  const tab = await new Tab(new Device(), lesson).go();
  tab.page.editFile('notes.txt', 'typed\n');
  tab.page.editFile('notes.txt', 'x'.repeat(2 ** 20 + 1));
  await tab.settle();
  expect(tab.page.currentFile()!.text).toBe('typed\n');
});

it('the speed picker follows the clock after Start over', async () => {
  const tab = await new Tab(new Device(), lesson).go();
  await tab.page.lab.setPace(10);
  expect(tab.page.usePace.getState()).toBe(10);
  await tab.page.startOver();
  expect([tab.page.usePace.getState(), tab.state.clock!.pace]).toEqual(['auto', 'auto']);
});

describe('what the first release stored', () => {
  const day20 = lessonNamed('day-20');
  const saved = readFileSync('src/session/fixtures/save-1.json', 'utf8');

  function withSlots(): Device {
    const device = new Device();
    const store = (key: string, value: unknown) =>
      device.localStorage.setItem(`daemonset-lab:${key}`, typeof value === 'string' ? value : JSON.stringify(value));
    store('day-20:save', 'not a save');
    store('day-20:about', { index: 0, stamp: 'abc', at: 1 });
    store('day-20:save:3', saved);
    store('day-20:about:3', { index: 3, stamp: '', at: 2, step: 'rolling-update', passed: 1 });
    store('day-20:unsaved:3', { line: 'kubectl get', chosen: null, files: { 'typed.txt': 'last keys' } });
    store(`embed-${shortHash('unit-1')}:day-20:save`, saved);
    return device;
  }

  it.each([false, true])('opens whole, if the database is full: %s', async (database) => {
    const device = Object.assign(withSlots(), { full: { database, localStorage: true } });
    const tab = await new Tab(device, day20).go();
    expect([tab.state.stepId, tab.passed]).toEqual(['rolling-update', expect.arrayContaining(['namespace'])]);
    expect(tab.page.usePrompt.getState().line).toBe('kubectl get');
    expect(await tab.run('cat notes.txt typed.txt')).toBe('café\nlast keys');
    await tab.settle();
    const entries = await tab.page.listEntries();
    expect([entries.length, (await entries[1]!.read())!.saved]).toEqual([2, 'not a save']);
    expect(Object.keys(device.localStorage).filter((key) => key.includes(':save'))).toHaveLength(database ? 3 : 0);
    const embed = await new Tab(device, day20, { framed: true }).go('&id=unit-1');
    expect(await embed.run('cat notes.txt')).toBe('café\n');
  });
});
