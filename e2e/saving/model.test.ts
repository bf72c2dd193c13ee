// Random learners use the real page, worker and storage code. Each thing that they make carries a mark of its own, and
// the model keeps the sets of marks that the lab has promised to keep.

import { describe, expect, it } from 'vitest';
import { Random } from '../../src/base/random';
import { decodeSuspended } from '../../src/embed/suspend-data';
import { openSession } from '../../src/session/opening';
import { runToEnd } from '../../src/session/testing';
import { Device } from './device';
import { smallLesson, STEPS } from './lesson';
import { Platform } from './platform';
import { Tab } from './tab';

const lesson = smallLesson();
const LOOK = 'cat notes.txt; ls; kubectl get configmaps -o name';
const SEEDS = Number(process.env.SEEDS ?? 5);

type Marks = string[];
const marksIn = (text: string): Marks => [...new Set(text.match(/\b(typed|file|object|passed)-\w+/g))];
const holds = (all: Marks, some: Marks) => some.every((mark) => all.includes(mark));
const passesIn = (progress) => STEPS.filter((id) => progress[id]?.passed).map((id) => `passed-${id}`);

/** What a learner would find on opening it, with what is handed back at the prompt. */
async function marksOf(entry): Promise<Marks> {
  const { saved, work } = await entry.read();
  const session = await openSession({ lesson, saved, progress: work.progress });
  for (const [name, text] of Object.entries(work.draft.files)) session.writeFile(name, text);
  const { stdout } = await runToEnd(session, LOOK);
  return [...marksIn(`${stdout} ${work.draft.line}`), ...passesIn(session.course.progress)];
}

class Model {
  readonly random: Random;
  readonly devices = [new Device(), new Device()];
  /** What each open tab shows, and whether the learner has done anything in it since it was last safe. */
  readonly tabs = new Map<Tab, { marks: Marks; changed: boolean }>();
  readonly promised = new Map(this.devices.map((device) => [device, [] as Marks[]]));
  readonly log: string[] = [];
  private readonly links: string[] = [];
  private readonly exports: string[] = [];
  private count = 0;

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  chance = (of: number) => this.random.below(of) === 0;

  add(tab: Tab, ...marks: Marks) {
    this.tabs.set(tab, { marks: [...this.tabs.get(tab)!.marks, ...marks], changed: true });
  }

  promise(tab: Tab) {
    const { marks, changed } = this.tabs.get(tab)!;
    if (changed) this.promised.get(tab.device)!.push(marks);
    this.tabs.set(tab, { marks, changed: false });
  }

  /** The learner's own word: what is deleted takes with it the earlier states that led to it. */
  release(device: Device, marks: Marks) {
    const left = this.promised.get(device)!.filter((each) => !holds(marks, each));
    this.promised.set(device, left);
  }

  async settle(tab: Tab) {
    await tab.settle();
    const isWarned = tab.signs.includes('Not saved');
    if (isWarned) return expect(tab.device.full.database, 'a warning with no cause').toBe(true);
    const { marks, changed } = this.tabs.get(tab)!;
    this.promise(tab);
    if (changed) expect(await this.lostOf([marks], tab), 'unsaved, with no warning').toEqual([]);
  }

  /** Reads what is on show through an export, which changes nothing. A command that was handed back is run. */
  async look(tab: Tab) {
    const { line } = tab.page.usePrompt.getState();
    tab.page.setLine('');
    if (line) await tab.run(line);
    const read = async () => ({ saved: await tab.page.lab.save(), work: { draft: { line: '', files: {} } } });
    this.tabs.set(tab, { marks: await marksOf({ read }), changed: line !== '' });
  }

  /** With no wait, so that the last change is still on its way to the database. */
  close(tab: Tab): Marks | undefined {
    const { marks, changed } = this.tabs.get(tab)!;
    const { database, localStorage } = tab.device.full;
    const isSafe = changed && !database && !localStorage && !tab.signs.includes('Not saved');
    if (isSafe) this.promise(tab);
    tab.close(this.chance(2));
    this.tabs.delete(tab);
    return isSafe ? marks : undefined;
  }

  async open(tab: Tab, options = '') {
    await tab.go(options);
    await this.look(tab);
  }

  readonly work = {
    type: async (tab: Tab) => {
      await tab.page.lab.complete('');
      const mark = `typed-${++this.count}`;
      tab.page.editFile('notes.txt', `${tab.page.currentFile()!.text}${mark}\n`);
      this.add(tab, mark);
    },
    command: async (tab: Tab) => {
      const [file, object] = [`file-${++this.count}`, `object-${this.count}`];
      await tab.run(`touch z-${file}; kubectl create configmap ${object}`);
      this.add(tab, file, object);
    },
    pass: async (tab: Tab) => {
      const id = this.random.pick(STEPS);
      await tab.pass(id);
      this.add(tab, `passed-${id}`);
    },
    wait: (tab: Tab) => this.settle(tab),
    hide: (tab: Tab) => tab.hide(),
    fill: (tab: Tab) => {
      const database = this.chance(3);
      tab.device.full = { database, localStorage: this.chance(database ? 2 : 4) };
    },
  };

  readonly moves = {
    newTab: (tab: Tab) => this.open(new Tab(this.chance(3) ? this.random.pick(this.devices) : tab.device, lesson)),
    close: (tab: Tab) => void this.close(tab),
    crash: async (tab: Tab) => {
      await this.settle(tab);
      tab.crash();
      this.tabs.delete(tab);
    },
    reload: async (tab: Tab) => {
      const marks = this.close(tab);
      await tab.reload();
      await this.look(tab);
      expect(this.tabs.get(tab)!.marks).toEqual(expect.arrayContaining(marks ?? []));
    },
    otherAddress: async (tab: Tab) => {
      this.close(tab);
      await this.open(tab, `&step=${this.random.pick(STEPS)}`);
    },
    share: async (tab: Tab) => {
      this.links.push((await tab.page.lab.share({ withProgress: this.chance(2), room: 8000 }))!.state);
      this.exports.push(await (this.chance(2) ? tab.page.lab.save() : tab.page.lab.shareAsFile()));
    },
    followLink: async (tab: Tab) => {
      if (this.links.length === 0) return this.moves.share(tab);
      this.close(tab);
      await this.open(tab, `#state=${this.random.pick(this.links)}`);
      if (!tab.titles.some((title) => title?.includes('link'))) return;
      await this.leave(tab, () => tab.press('Open the link'));
    },
    importFile: async (tab: Tab) => {
      if (this.exports.length === 0) return this.moves.share(tab);
      await this.leave(tab, () => tab.page.importWork(new File([this.random.pick(this.exports)], 'work.json')));
      this.add(tab);
    },
    switchWork: async (tab: Tab) => {
      const other = await this.otherEntry(tab);
      if (other) await this.leave(tab, () => tab.page.switchTo(other));
    },
    deleteWork: async (tab: Tab) => {
      await this.settleAll(tab.device);
      const other = await this.otherEntry(tab);
      if (!other) return;
      this.release(tab.device, await marksOf(other));
      await other.remove();
    },
    startOver: async (tab: Tab) => {
      await this.settleAll(tab.device);
      this.release(tab.device, this.tabs.get(tab)!.marks);
      await tab.page.startOver();
      await this.look(tab);
    },
    killWorker: async (tab: Tab) => {
      await this.settle(tab);
      const before = this.tabs.get(tab)!;
      if (tab.titles.some((title) => title?.includes('restored'))) return;
      tab.killWorker();
      await tab.ready();
      await this.look(tab);
      expect(this.tabs.get(tab)!.marks).toEqual(expect.arrayContaining(before.marks));
    },
  };

  /** The work that was on show must outlast its place there, though its last change has not been saved yet. */
  async leave(tab: Tab, go: () => Promise<void>) {
    const { marks, changed } = this.tabs.get(tab)!;
    await go();
    await this.look(tab);
    await tab.settle();
    if (changed && !tab.signs.includes('Not saved')) this.promised.get(tab.device)!.push(marks);
  }

  async settleAll(device: Device) {
    for (const tab of this.tabs.keys()) if (tab.device === device) await this.settle(tab);
  }

  async otherEntry(tab: Tab) {
    const others = (await tab.page.listEntries()).filter(({ work }) => work.id !== tab.page.useWorkId.getState());
    return others.length > 0 ? this.random.pick(others) : undefined;
  }

  async step(choices: Record<string, (tab: Tab) => unknown>) {
    const [name, act] = this.random.pick(Object.entries(choices));
    const tab = this.random.pick([...this.tabs.keys()].slice(-3));
    this.log.push(`${name} in ${[...this.tabs.keys()].indexOf(tab)} ${JSON.stringify(tab.device.full)}`);
    await act(tab);
  }

  /** Those of these that the browser's storage does not hold. */
  async lostOf(promises: Marks[], tab: Tab) {
    const kept: Marks[] = [];
    const isLost = (marks: Marks) => !kept.some((each) => holds(each, marks));
    for (const entry of (await tab.page.findSavedWork()).entries)
      if (promises.some(isLost)) kept.push(await marksOf(entry));
    return promises.filter(isLost);
  }

  async expectNothingLost(newTab: (device: Device) => Tab) {
    for (const tab of this.tabs.keys()) this.close(tab);
    for (const [device, promises] of this.promised) {
      device.full = { database: false, localStorage: false };
      const tab = await newTab(device).go();
      expect(await this.lostOf(promises, tab), this.log.join('\n')).toEqual([]);
      tab.close();
    }
  }
}

const seeds = Array.from({ length: SEEDS }, (_, at) => at + 1);

describe('no file, cluster or pass is lost', () => {
  it.each(seeds)('among tabs, links, imports, reloads and full storage (seed %i)', async (seed) => {
    const model = new Model(seed);
    for (let steps = 0; steps < 60; steps++) {
      if (model.tabs.size === 0) await model.open(new Tab(model.random.pick(model.devices), lesson));
      await model.step(model.chance(3) ? model.moves : model.work);
    }
    await model.expectNothingLost((device) => new Tab(device, lesson));
  });

  it.each(seeds)('in a course, among devices and refused commits (seed %i)', async (seed) => {
    const model = new Model(seed + 1000);
    const platform = new Platform();
    const launch = (device: Device) => new Tab(device, lesson, { api: platform.launch() });
    const reported = () => passesIn(decodeSuspended(lesson, platform.record['cmi.suspend_data'] ?? '1||0').progress);
    /** In this launch, without a word. */
    let hasLost = false;
    const choices = {
      ...model.work,
      close: model.moves.close,
      closeToo: model.moves.close,
      reload: model.moves.reload,
      // A platform that has never stored anything, though it said so, cannot be told from a new attempt.
      fault: () =>
        (platform.fault = model.random.pick([undefined, 'set', 'commit', ...(reported()[0] ? ['lose'] : [])])),
      async check(tab: Tab) {
        await model.settle(tab);
        if (!tab.signs.includes('Not reported') && !hasLost)
          expect(reported()).toEqual(expect.arrayContaining(passesIn(tab.state.progress)));
      },
    };
    for (let steps = 0; steps < 60; steps++) {
      const before = { score: platform.score, passes: reported() };
      if (model.tabs.size === 0) {
        const tab = launch(model.random.pick(model.devices));
        await model.open(tab);
        expect(passesIn(tab.state.progress)).toEqual(expect.arrayContaining(before.passes));
        if (model.promised.get(tab.device)!.length > 0)
          expect(tab.titles).not.toContain('The cluster has been rebuilt');
        hasLost = false;
      }
      hasLost ||= platform.fault === 'lose';
      await model.step(choices);
      expect(platform.score).toBeGreaterThanOrEqual(before.score);
      expect(reported()).toEqual(expect.arrayContaining(before.passes));
    }
    for (const tab of model.tabs.keys()) model.close(tab);
    platform.fault = undefined;
    await model.expectNothingLost(launch);
    const passes = [...model.promised.values()].flat(2).filter((mark) => mark.startsWith('passed'));
    expect(reported()).toEqual(expect.arrayContaining(passes));
    expect(platform.score).toBe(25 * reported().length);
  });
});
