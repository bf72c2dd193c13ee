import { expect, it } from 'vitest';
import { Headless } from '../workstation/headless';
import { agentManifest, applying } from './fixtures';
import { recordLifetimes, timelineView } from './timeline';

async function lanesAfter(...commands: string[]) {
  const lab = await Headless.create();
  recordLifetimes(lab.cluster);
  for (const command of ['kubectl create namespace agents', applying(agentManifest()), ...commands]) {
    await lab.run(command);
    await lab.settle();
  }
  return timelineView(lab.cluster, 'agents/agent', 0).lanes.map(({ bars }) => bars);
}

it('shows a rolling update as one node after the other', async () => {
  const [controlPlane, ...workers] = await lanesAfter('kubectl set image ds/agent -n agents main=busybox:1.37');
  expect(controlPlane).toEqual([]);
  for (const bars of workers) expect(bars.map(({ revision }) => revision)).toEqual([1, 2]);
  const [first, second] = workers.toSorted((a, b) => a[0]!.deleting! - b[0]!.deleting!);
  expect(second![0]!.deleting).toBeGreaterThanOrEqual(first![1]!.ready!);
  expect(workers.flat().flatMap(({ lapses = [] }) => lapses)).toEqual([]);
});

it('shows the time for which a Pod was not ready', async () => {
  const kubelet = (verb: string) => `docker exec devops-cluster-worker systemctl ${verb} kubelet`;
  const [, down] = await lanesAfter(kubelet('stop'));
  expect(down![0]!.lapses).toEqual([{ from: expect.any(Number) }]);
  const [, back, other] = await lanesAfter(kubelet('stop'), kubelet('start'));
  expect(back![0]!.lapses).toEqual([{ ...down![0]!.lapses![0], to: expect.any(Number) }]);
  expect(other![0]!.lapses).toBeUndefined();
});
