import { beforeEach, expect, it } from 'vitest';
import { LIMITS } from '../../../base/limits';
import { podSpec, TestCluster, WORKER, WORKER2 } from '../../fixtures';
import type { apps } from '../../types';
import { revisionOf } from './replica-sets';

let lab: TestCluster;
beforeEach(async () => void (lab = await TestCluster.create()));

const web = (spec: Partial<apps.DeploymentSpec>, pod = podSpec()) =>
  lab.workload('Deployment', 'web', pod, spec).settle();
const setImage = (tag: string) => lab.setImage('Deployment', 'web', `busybox:${tag}`).settle();
const change = (spec: object) => lab.patch('Deployment', 'web', { spec }).settle();
const reasons = () => lab.cluster.api.get('Deployment', 'lab', 'web')?.status.conditions?.map(({ reason }) => reason);
const sizes = () =>
  Object.fromEntries(
    lab.cluster.api.list('ReplicaSet', { namespace: 'lab' }).map((set) => [revisionOf(set), set.spec.replicas]),
  );
const scalings = () => lab.events('ScalingReplicaSet').map((message) => message.replace(/.* from /, ''));

it('spreads its replicas over the workers', async () => {
  await web({ replicas: 4 });
  expect(lab.nodesOf('web')).toEqual([WORKER, WORKER, WORKER2, WORKER2]);
  expect(reasons()).toEqual(['MinimumReplicasAvailable', 'NewReplicaSetAvailable']);
});

it.each([
  ['RollingUpdate', ['0 to 2', '0 to 1', '2 to 1', '1 to 2', '1 to 0']],
  ['Recreate', ['0 to 2', '2 to 0', '0 to 2']],
])('updates by %s', async (type, steps) => {
  await web({ replicas: 2, strategy: { type } });
  await setImage('1.37');
  expect([scalings(), sizes()]).toEqual([steps, { 1: 0, 2: 2 }]);
});

it('stalls at a bad image, scales in proportion, times out and rolls back', async () => {
  await web({ replicas: 4 });
  await setImage('9.9');
  expect(sizes()).toEqual({ 1: 3, 2: 2 });
  await change({ replicas: 8 });
  expect(sizes()).toEqual({ 1: 6, 2: 4 });
  await lab.wait(602);
  expect(reasons()).toContain('ProgressDeadlineExceeded');
  await setImage('1.36');
  expect(sizes()).toEqual({ 2: 0, 3: 8 });
});

it('scales but does not roll while paused', async () => {
  await web({ replicas: 1 });
  await change({ paused: true, replicas: 2 });
  await setImage('1.37');
  expect(sizes()).toEqual({ 1: 2 });
  expect(reasons()).toContain('DeploymentPaused');
  await change({ paused: false });
  expect(sizes()).toEqual({ 1: 0, 2: 2 });
});

it('keeps only revisionHistoryLimit old ReplicaSets', async () => {
  await web({ revisionHistoryLimit: 1 });
  for (const tag of ['1.35', '1.37']) await setImage(tag);
  expect(sizes()).toEqual({ 2: 0, 3: 1 });
});

it('reports refused Pods', async () => {
  await web({}, podSpec({ serviceAccountName: 'missing' }));
  expect(reasons()).toEqual(['NewReplicaSetCreated', 'MinimumReplicasUnavailable', 'FailedCreate']);
});

it('grows toward a million replicas at the pace of its client, up to the limit', async () => {
  await lab.workload('Deployment', 'web', podSpec({ nodeSelector: { no: 'node' } }), { replicas: 1_000_000 }).wait(10);
  expect(lab.pods('web').length).toBeLessThan(250);
  await lab.settle();
  expect(lab.cluster.api.list('Pod')).toHaveLength(LIMITS.pods);
  expect(reasons()).toContain('FailedCreate');
});
