import type { Step } from '../src/protocol/lesson';
import { commandsIn } from '../src/protocol/steps';
import type { LabPage } from './support/lab-page';
import { playLesson, solveByRunButtons } from './support/play';
import { expect, test } from './support/test';
import { skippingWaits } from './support/waiting';

const [CONTROL_PLANE, WORKER, WORKER2, WORKER3] = ['control-plane', 'worker', 'worker2', 'worker3'].map(
  (name) => `devops-cluster-${name}`,
);
const ALL = [CONTROL_PLANE, WORKER, WORKER2];
const OLD = 'busybox:1.36';
const NEW = 'busybox:1.37';

/** Where the followed DaemonSet's Pods are once a step has settled. */
const SETTLED: Record<string, Record<string, [nodes: string[], image: string]>> = {
  'node-agents': {
    'log-agent': [[WORKER, WORKER2], OLD],
    'follow-labels': [[WORKER2], OLD],
    'new-taint': [[CONTROL_PLANE, WORKER], OLD],
    'node-joins': [[...ALL, WORKER3], NEW],
  },
  'not-on-every-node': { 'blind-spot': [[CONTROL_PLANE, WORKER], OLD], priority: [ALL, OLD], 'bad-image': [ALL, OLD] },
  'desired-one': { 'one-of-two': [[WORKER], OLD], 'renamed-taint': [[CONTROL_PLANE, WORKER], OLD] },
  misscheduled: { 'clear-the-alert': [[WORKER, WORKER2], OLD], 'controller-down': [[WORKER], OLD] },
};

const monitoring = ({ page }: LabPage) => page.getByRole('region', { name: 'Monitoring' });

/** The step's own commands raise the count, and the drawer's button passes the time. */
async function skipToAlert(lab: LabPage, { body }: Step) {
  await lab.guide.runCommands(0, commandsIn(body).length);
  await skippingWaits(lab.page, () => lab.guide.check.textContent()).toContain('15 minutes have to pass');
  // Each press goes to the next alert to fire, which may be another.
  await expect(async () => {
    await monitoring(lab).getByRole('button', { name: 'Skip to alert' }).click();
    await expect(lab.guide.check).toContainText('Passed', { timeout: 1000 });
  }).toPass({ timeout: 15_000 });
}

/** The steps that take more than their Run buttons. */
const BY_HAND: Record<string, (lab: LabPage, step: Step) => Promise<void>> = {
  async 'node-agents/follow-labels'(lab, step) {
    await lab.terminal.run('kubectl label node ch59-worker2 disktype=ssd');
    await expect(lab.terminal.log).toContainText('Write devops-cluster- in place of ch59-');
    await solveByRunButtons(lab, step);
  },
  async 'not-on-every-node/affinity-typo'(lab) {
    await lab.editor.replace('eu-west1-b', 'eu-west-1b');
    await lab.apply();
  },
  async 'misscheduled/paged'(lab) {
    await expect(monitoring(lab)).toContainText(/KubeDaemonSetMisScheduled.*edge-agent/);
  },
  async 'misscheduled/which-and-when'(lab) {
    await lab.guide.button('Query').first().click();
    await expect(monitoring(lab).getByRole('table')).toContainText('edge-agent');
  },
  'misscheduled/late-taint': skipToAlert,
  'misscheduled/unreachable-node': skipToAlert,
};

for (const [id, settled] of Object.entries(SETTLED)) {
  test(`the lesson ${id} is completed`, async ({ lab }) => {
    test.slow();
    const lesson = await lab.fetchLesson(id);
    const named = [...Object.keys(settled).map((step) => `${id}/${step}`), ...Object.keys(BY_HAND)];
    expect(lesson.steps.map((step) => `${id}/${step.id}`)).toEqual(
      expect.arrayContaining(named.filter((name) => name.startsWith(`${id}/`))),
    );
    // A first visit prepares the first step by itself.
    lesson.steps[0]!.start.run = [];

    await playLesson(lab, lesson, async (step) => {
      await (BY_HAND[`${id}/${step.id}`] ?? solveByRunButtons)(lab, step);
      const pods = settled[step.id];
      if (pods) await lab.diagram.expectPodsOn(...pods);
    });

    await lab.page.getByRole('link', { name: 'See all lessons' }).click();
    const card = lab.page.getByRole('listitem').filter({ hasText: lesson.title });
    await expect(card).toContainText(`${lesson.scored.length} of ${lesson.scored.length} passed`);
  });
}
