import type { Step } from '../src/protocol/lesson';
import { commandsIn } from '../src/protocol/steps';
import { ALL_NODES, NEW, OLD, ONE_NODE_AT_A_TIME, runningOn, SETTLED, stagesOf } from './support/expected';
import type { LabPage } from './support/lab-page';
import { playLesson, solveByRunButtons } from './support/play';
import { expect, test } from './support/test';

type Route = Record<string, (lab: LabPage, step: Step) => Promise<unknown>>;

/** Lets the rollout run at its own pace, since Skip wait would jump over the stages. */
async function watchRollout({ diagram }: LabPage, start: () => Promise<unknown>) {
  const frames = await diagram.record(async () => {
    await start();
    await expect.poll(() => diagram.pods(), { intervals: [250], timeout: 90_000 }).toEqual(runningOn(ALL_NODES, NEW));
  });
  expect(stagesOf(frames, NEW)).toEqual(ONE_NODE_AT_A_TIME);
}

const ROLLOUT_STATUS = 'kubectl rollout status daemonset/node-info -n agents';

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

async function typeCommands(lab: LabPage, step: Step) {
  // The first step has no terminal to type in.
  if (step.panes.length === 0) return solveByRunButtons(lab, step);
  for (const { text } of commandsIn(step.body)) await lab.terminal.run(text);
}

// worker/lessons.test.ts takes the other routes: by Run buttons, and by patches and edits in turn.
test('Day 20 is completed on a laptop, by typing in the terminal and in Monaco', async ({ lab }) => {
  test.slow();
  const lesson = await lab.fetchLesson('day-20');
  const settled = SETTLED[lesson.id]!;
  expect(lesson.steps.map(({ id }) => id)).toEqual(expect.arrayContaining(Object.keys({ ...settled, ...BY_EDITOR })));

  await playLesson(lab, lesson, async (step) => {
    await (BY_EDITOR[step.id] ?? typeCommands)(lab, step);
    const pods = settled[step.id];
    if (pods) await lab.diagram.expectPodsOn(...pods);
  });

  await lab.page.getByRole('link', { name: 'See all lessons' }).click();
  const card = lab.page.getByRole('listitem').filter({ hasText: lesson.title });
  await expect(card).toContainText(`${lesson.scored.length} of ${lesson.scored.length} passed`);
});
