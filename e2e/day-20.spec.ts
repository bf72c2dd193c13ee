import type { Step } from '../src/protocol/lesson';
import { commandsIn } from '../src/protocol/steps';
import { expectOneNodeAtATime } from './support/diagram';
import type { LabPage } from './support/lab-page';
import { playLesson, solveByRunButtons } from './support/play';
import { expect, test } from './support/test';

const ALL = ['devops-cluster-control-plane', 'devops-cluster-worker', 'devops-cluster-worker2'];
const OLD = 'busybox:1.36';
const NEW = 'busybox:1.37';

/** Where the Pods are once a step has settled. */
const SETTLED: Record<string, [nodes: string[], image: string]> = {
  deploy: [ALL.slice(1), OLD],
  toleration: [ALL, OLD],
  'node-selector': [[], OLD],
  'label-node': [['devops-cluster-worker'], OLD],
  'remove-selector': [ALL, OLD],
  'rolling-update': [ALL, NEW],
  undo: [ALL, OLD],
};

type Route = Record<string, (lab: LabPage, step: Step) => Promise<unknown>>;

/** Lets the rollout run at its own pace, since Skip wait would jump over the stages. */
async function watchRollout({ diagram }: LabPage, start: () => Promise<unknown>) {
  const frames = await diagram.record(async () => {
    await start();
    const done = ALL.map((node) => ({ node, status: 'Running 1/1', image: NEW }));
    await expect.poll(() => diagram.pods(), { timeout: 90_000 }).toEqual(done);
  });
  expectOneNodeAtATime(frames, NEW, ALL.length);
}

const ROLLOUT_STATUS = 'kubectl rollout status daemonset/node-info -n agents';

const BY_BUTTONS: Route = {
  'rolling-update': (lab) =>
    watchRollout(lab, async () => {
      await lab.guide.button('Run').nth(0).click();
      await lab.guide.button('Run').nth(1).click();
      await expect(lab.terminal.log).toContainText('timed out waiting for the condition', { timeout: 60_000 });
      await lab.guide.button('Run').nth(1).click();
    }),
};

const BY_EDITOR: Route = {
  deploy: (lab) => lab.apply(),
  async toleration(lab) {
    await lab.editor.insertAbove(
      'containers:',
      '      tolerations:',
      '        - key: node-role.kubernetes.io/control-plane',
      '          operator: Exists',
      '          effect: NoSchedule',
    );
    await expect(lab.diagram.region).toContainText('Apply adds a Pod');
    await lab.terminal.outputOf(() => lab.page.keyboard.press('ControlOrMeta+Enter'));
  },
  async 'node-selector'(lab) {
    await lab.editor.insertAbove('containers:', '      nodeSelector:', '        agents/role: edge');
    await lab.apply();
  },
  async 'remove-selector'(lab) {
    await lab.editor.deleteLine('nodeSelector:');
    await lab.editor.deleteLine('agents/role: edge');
    await lab.apply();
    await lab.terminal.run('kubectl label node devops-cluster-worker agents/role-');
  },
  async 'rolling-update'(lab) {
    await lab.editor.replace(OLD, NEW);
    await watchRollout(lab, async () => {
      await lab.editor.input.press('ControlOrMeta+Enter');
      await lab.terminal.enter(ROLLOUT_STATUS);
    });
  },
  async undo(lab) {
    await lab.press('Show everything');
    await lab.editor.replace(NEW, OLD);
    await lab.apply();
  },
  async 'error-skipped'(lab) {
    await lab.editor.insertAbove('containers:', '        - key: dedicated', '          operator: Exists');
    await lab.apply();
  },
  async 'error-pending'(lab) {
    await lab.editor.replace('cpu: 10', 'cpu: 10m');
    await lab.apply();
  },
  async 'error-pod-security'(lab) {
    await lab.terminal.run('kubectl delete -f node-info.yaml');
    await lab.editor.replace('namespace: default', 'namespace: agents');
    await lab.apply();
  },
  async 'error-toleration'(lab) {
    await lab.editor.replace('value: "true"', 'operator: Exists');
    await lab.apply();
  },
  async 'error-terminating'(lab, step) {
    await typeCommands(lab, step);
    await lab.editor.insertAbove('containers:', '      terminationGracePeriodSeconds: 5');
    await lab.apply();
  },
  async 'error-stuck'(lab) {
    await lab.editor.replace('os-relase', 'os-release');
    await lab.apply();
  },
};

/** Patches and edits take turns, so the file drifts and is brought up to date. */
const MIXED: Route = {
  async 'node-selector'(lab, step) {
    await lab.editor.region.getByRole('button', { name: 'Bring into file' }).click();
    await BY_EDITOR['node-selector']!(lab, step);
  },
  'remove-selector': BY_EDITOR['remove-selector']!,
  'rolling-update': BY_EDITOR['rolling-update']!,
  'error-pending': BY_EDITOR['error-pending']!,
  'error-stuck': BY_EDITOR['error-stuck']!,
};

async function typeCommands(lab: LabPage, step: Step) {
  // The first step has no terminal to type in.
  if (step.panes.length === 0) return solveByRunButtons(lab, step);
  for (const { text } of commandsIn(step.body)) await lab.terminal.run(text);
}

for (const [name, route, otherwise] of [
  ['by Run buttons', BY_BUTTONS, solveByRunButtons],
  ['by typing in Monaco', BY_EDITOR, typeCommands],
  ['by a mix of the two', MIXED, solveByRunButtons],
] as const) {
  test(`Day 20 is completed ${name}`, async ({ lab }) => {
    test.slow();
    const lesson = await lab.fetchLesson('day-20');
    const ids = lesson.steps.map(({ id }) => id);
    expect(ids).toEqual(expect.arrayContaining(Object.keys({ ...SETTLED, ...route })));

    await playLesson(lab, lesson, async (step) => {
      await (route[step.id] ?? otherwise)(lab, step);
      const settled = SETTLED[step.id];
      if (settled) await lab.diagram.expectPodsOn(...settled);
    });

    await lab.page.getByRole('link', { name: 'See all lessons' }).click();
    const card = lab.page.getByRole('listitem').filter({ hasText: lesson.title });
    await expect(card).toContainText(`${lesson.scored.length} of ${lesson.scored.length} passed`);
  });
}
