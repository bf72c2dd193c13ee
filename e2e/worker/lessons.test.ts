// The content check plays each step from its own starting state. These tests go through a lesson in one session.
import { isDeepStrictEqual } from 'node:util';
import { expect, it } from 'vitest';
import type { Lesson, Step } from '../../src/protocol/lesson';
import { commandsIn, flatten, questionsOf, snippetsOf } from '../../src/protocol/steps';
import { fitPaste } from '../../src/ui/editor/paste';
import { ALL_NODES, NEW, OLD, ONE_NODE_AT_A_TIME, runningOn, SETTLED, stagesOf } from '../support/expected';
import { expectInserted, expectPasted, hasParent, placeToPaste } from '../support/snippet';
import { lessonNamed, WorkerLab } from './worker-lab';

/** The steps that are done in another way than by their Run buttons. */
type Route = Record<string, (lab: WorkerLab, step: Step) => Promise<unknown>>;

async function runAll(lab: WorkerLab, commands: { text: string }[]) {
  for (const { text } of commands) await lab.run(text);
}

async function solveByRunButtons(lab: WorkerLab, { body, task }: Step) {
  const inBody = commandsIn(body);
  await runAll(lab, inBody);
  const solution = commandsIn(task?.solution ?? []);
  if (solution.every(({ text }) => inBody.some((each) => each.text === text))) return;
  await lab.call.showSolution();
  await runAll(lab, solution);
}

async function expectSnippetsToFit({ call, state }: WorkerLab, step: Step) {
  for (const snippet of snippetsOf(step)) {
    const before = state.files.find(({ name }) => name === snippet.file).text;
    const { text: inserted } = await call.changeBySnippet(snippet);
    expectInserted(inserted, snippet);
    const target = hasParent(before, snippet) ? before : inserted;
    const place = placeToPaste(target, snippet);
    const from = place.to ? place.from : place.from + 1;
    const text = place.to ? target : `${target.slice(0, place.from)}\n${target.slice(place.from)}`;
    const selection = { text, from, to: place.to ?? from };
    const edit = fitPaste(selection, snippet.text) ?? { ...selection, insert: snippet.text };
    expectPasted(text.slice(0, edit.from) + edit.insert + text.slice(edit.to), snippet);
  }
}

async function expectToComplete(lesson: Lesson, route: Route) {
  const settled = SETTLED[lesson.id];
  expect(lesson.steps.map(({ id }) => id)).toEqual(expect.arrayContaining(Object.keys({ ...settled, ...route })));
  const lab = await WorkerLab.open(lesson);
  const { state, call } = lab;

  for (const step of lesson.steps) {
    await call.goToStep(step.id);
    if (step.focus) await call.showFile(step.focus.file);
    if (step !== lesson.steps[0] && step.start.run.length > 0) {
      expect(state.step.notReady, `${step.id} offers Prepare`).toBeDefined();
      await call.prepare();
      expect(state.history.undo).toBe('Prepare');
    }
    for (const { id, kind, options } of questionsOf(step))
      await call.answer(id, kind === 'quiz' ? options.findIndex(({ correct }) => correct) : 0);
    await expectSnippetsToFit(lab, step);

    await (route[step.id] ?? solveByRunButtons)(lab, step);

    if (step.task) {
      await lab.skipUntil(() => state.step.check?.status === 'passed');
      expect(state.step, step.id).toMatchObject({ check: { status: 'passed' } });
    }
    if (!settled[step.id]) continue;
    const pods = runningOn(...settled[step.id]);
    await lab.skipUntil(() => isDeepStrictEqual(lab.pods, pods));
    expect(lab.pods, step.id).toEqual(pods);
    expect(state.diagram.daemonSet.counts.desired, step.id).toBe(pods.length);
  }
  expect(lesson.scored.filter((id) => !state.progress[id]?.passed)).toEqual([]);
}

const editAndApply =
  (from: string | RegExp, to: string) =>
  async (lab: WorkerLab, { focus }: Step) => {
    const { text } = lab.state.files.find(({ name }) => name === focus.file);
    expect(text).toMatch(from);
    await lab.call.writeFile(focus.file, text.replace(from, to));
    await lab.run(`kubectl apply -f ${focus.file}`);
  };

/** Lets the rollout run event by event, since Skip wait would jump over the stages. */
async function watchRollout(lab: WorkerLab, start: () => Promise<unknown>) {
  const frames = [lab.pods];
  await start();
  while (!isDeepStrictEqual(lab.pods, runningOn(ALL_NODES, NEW)) && frames.length < 200) {
    await lab.call.stepToNextEvent();
    frames.push(lab.pods);
  }
  expect(stagesOf(frames, NEW)).toEqual(ONE_NODE_AT_A_TIME);
}

/** The step's own commands raise the count, and Skip to alert passes the time. */
async function skipToAlert(lab: WorkerLab, { body }: Step) {
  const check = () => lab.state.step.check;
  await runAll(lab, commandsIn(body));
  await lab.skipUntil(() => check().message.includes('15 minutes have to pass'));
  expect(check().message).toContain('15 minutes have to pass');
  // Each press goes to the next alert to fire, which may be another.
  while (check().status !== 'passed') expect(await lab.call.skipToAlert()).toBe(true);
}

it('Day 20 is completed by Run buttons', () =>
  expectToComplete(lessonNamed('day-20'), {
    async 'rolling-update'(lab, { body }) {
      const [setImage, status] = commandsIn(body);
      await watchRollout(lab, async () => {
        for (const { text } of [setImage, status, status]) void lab.call.run(text);
      });
      expect(lab.log).toContain('timed out waiting for the condition');
      await lab.skipUntil(() => !lab.state.shell.running);
    },
  }));

it('Day 20 is completed by patches and edits in turn, with the file brought up to date in between', () =>
  expectToComplete(lessonNamed('day-20'), {
    async 'node-selector'(lab, step) {
      await lab.call.writeFile(step.focus.file, lab.state.analysis.drift.text);
      await editAndApply('containers:', 'nodeSelector:\n        agents/role: edge\n      containers:')(lab, step);
    },
    async 'remove-selector'(lab, step) {
      await editAndApply(/ *nodeSelector:\n.*agents\/role: edge\n/, '')(lab, step);
      await lab.run('kubectl label node devops-cluster-worker agents/role-');
    },
    'rolling-update': (lab, step) => watchRollout(lab, () => editAndApply(OLD, NEW)(lab, step)),
    'error-pending': editAndApply('cpu: 10', 'cpu: 10m'),
    'error-stuck': editAndApply('os-relase', 'os-release'),
  }));

const ROUTES: Record<string, Route> = {
  'node-agents': {
    async 'follow-labels'(lab, step) {
      await lab.run('kubectl label node ch59-worker2 disktype=ssd');
      expect(lab.log).toContain('Write devops-cluster- in place of ch59-');
      await solveByRunButtons(lab, step);
    },
  },
  'not-on-every-node': { 'affinity-typo': editAndApply('eu-west1-b', 'eu-west-1b') },
  'desired-one': {},
  'own-cluster': {},
  misscheduled: {
    async paged({ state }) {
      const { alerts } = state.monitoring.rules.find(({ name }) => name === 'KubeDaemonSetMisScheduled');
      expect(alerts).toMatchObject([{ state: 'firing', labels: { daemonset: 'edge-agent' } }]);
    },
    async 'which-and-when'({ call }, { body }) {
      const query = flatten(body).find((block) => block.type === 'code' && block.language === 'promql');
      const { table } = await call.query(query.text, 60_000);
      expect(table.map(({ labels }) => labels.daemonset)).toContain('edge-agent');
    },
    'late-taint': skipToAlert,
    'unreachable-node': skipToAlert,
  },
};

it.each(Object.keys(ROUTES))('the lesson %s is completed', (id) => expectToComplete(lessonNamed(id), ROUTES[id]));
