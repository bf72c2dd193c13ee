import { beforeEach, expect, it } from 'vitest';
import { CONTROL_PLANE, podSpec, TestCluster, WORKER } from '../../fixtures';
import type { batch, core, Job } from '../../types';
import { IndexSet } from './indexes';

let lab: TestCluster;
beforeEach(async () => void (lab = await TestCluster.create()));

function start(script: string, spec: Partial<batch.JobSpec> = {}, pod: Partial<core.PodSpec> = {}) {
  const template = {
    metadata: { labels: { app: 'work' } },
    spec: podSpec(
      { restartPolicy: 'Never', terminationGracePeriodSeconds: 1, ...pod },
      { command: ['sh', '-c', script] },
    ),
  };
  return lab.create('batch/v1', 'Job', 'work', { spec: { template, ...spec } });
}
const job = () => lab.cluster.api.get('Job', 'lab', 'work') as Job;
const ending = () => job().status.conditions?.find(({ type }) => type === 'Complete' || type === 'Failed')?.reason;
const counts = () => [job().status.active ?? 0, job().status.succeeded ?? 0, job().status.failed ?? 0];

it('never runs more Pods than parallelism allows, nor more than are still needed', async () => {
  let most = 0;
  lab.cluster.api.watch(() => {
    const running = lab.pods('work').filter(({ status }) => status.phase !== 'Succeeded');
    most = Math.max(most, running.length);
  });
  await start('sleep 5', { completions: 7, parallelism: 3 }).wait(120);
  expect([most, lab.pods('work').length, counts(), ending()]).toEqual([3, 7, [0, 7, 0], 'CompletionsReached']);
});

it('grows toward a parallelism of a million at the pace of its client', async () => {
  await start('true', { parallelism: 1_000_000 }, { nodeSelector: { no: 'node' } }).wait(10);
  expect(lab.pods('work').length).toBeGreaterThan(150);
  expect(lab.pods('work').length).toBeLessThan(350);
});

it('forgets its back-off when the controller manager restarts', async () => {
  await start('exit 1').wait(80);
  expect(counts()).toEqual([0, 0, 4]);
  lab.cluster.nodes.stopNode(CONTROL_PLANE);
  await lab.wait(5);
  lab.cluster.nodes.startNode(CONTROL_PLANE);
  await lab.wait(8);
  expect(counts()).toEqual([0, 0, 5]);
});

it('doubles its wait after each failure, and gives up after backoffLimit retries', async () => {
  await start('exit 1', { backoffLimit: 3 }).wait(600);
  const times = lab.pods('work').map(({ metadata }) => Date.parse(metadata.creationTimestamp) / 1000);
  const gaps = times
    .sort((a, b) => a - b)
    .flatMap((time, index) => (index > 0 ? Math.floor((time - times[index - 1]!) / 10) * 10 : []));
  expect([gaps, counts(), ending()]).toEqual([[10, 20, 40], [0, 0, 4], 'BackoffLimitExceeded']);
});

it('settles while it waits out a back-off, a deadline or a time to live', async () => {
  const before = lab.cluster.world.now;
  await start('exit 1', { activeDeadlineSeconds: 600, ttlSecondsAfterFinished: 600 }).settle();
  expect(counts()).toEqual([0, 0, 1]);
  await lab.patch('Job', 'work', { spec: { backoffLimit: 0 } }).settle();
  expect(ending()).toBe('BackoffLimitExceeded');
  expect(lab.cluster.world.now - before).toBeLessThan(10_000);
});

it('counts its deadline from when it was last resumed', async () => {
  await start('sleep 1000', { activeDeadlineSeconds: 60 }).wait(30);
  await lab.patch('Job', 'work', { spec: { suspend: true } }).wait(20);
  await lab.patch('Job', 'work', { spec: { suspend: false } }).wait(50);
  expect([counts(), ending()]).toEqual([[1, 0, 0], undefined]);
  await lab.wait(20);
  expect([counts(), ending()]).toEqual([[0, 0, 1], 'DeadlineExceeded']);
});

it('goes with its Pods when its time to live has passed', async () => {
  await start('true', { ttlSecondsAfterFinished: 60 }).wait(55);
  expect(ending()).toBe('CompletionsReached');
  await lab.wait(20);
  expect([job(), lab.pods('work')]).toEqual([undefined, []]);
});

it('replaces a Pod whose node is removed, and counts it as failed', async () => {
  await start('sleep 1000').settle();
  const [lost] = lab.nodesOf('work');
  lab.cluster.nodes.removeNode(lost!);
  await lab.wait(200);
  expect(counts()).toEqual([1, 0, 1]);
  expect(lab.nodesOf('work')).toEqual([expect.not.stringMatching(`^${lost}$`)]);
});

it('does not run again on a node that joins later, as a DaemonSet would', async () => {
  await start('true', {}, { nodeName: WORKER }).wait(30);
  lab.cluster.nodes.addNode({ name: 'extra' });
  await lab.settle();
  expect([lab.nodesOf('work'), ending()]).toEqual([[WORKER], 'CompletionsReached']);
});

it('starts once whatever refused its Pods is put right', async () => {
  await start('sleep 1000', {}, { serviceAccountName: 'later' }).wait(100);
  expect(lab.events('FailedCreate')).not.toEqual([]);
  await lab.create('v1', 'ServiceAccount', 'later', {}).settle();
  expect(counts()).toEqual([1, 0, 0]);
});

it('lets its namespace be deleted while it runs', async () => {
  await start('sleep 1000', { parallelism: 2 }).settle();
  await lab.delete('Namespace', 'lab').wait(60);
  expect(lab.cluster.api.get('Namespace', undefined, 'lab')).toBeUndefined();
});

it('retries only the index that failed', async () => {
  const script = '[ $JOB_COMPLETION_INDEX != 2 ]';
  await start(script, { completionMode: 'Indexed', completions: 5, parallelism: 5, backoffLimit: 1 }).wait(60);
  expect([job().status.completedIndexes, counts()]).toEqual(['0,1,3,4', [0, 4, 2]]);
});

it.each([
  ['', [3, 1, 2], '1-3', [0, 4]],
  ['0-2,5', [3], '0-3,5', [4, 6]],
  ['0,1', [99], '0,1', [2, 3]],
])('adds to the indexes %j', (text, added, written, missing) => {
  const set = new IndexSet(text, 10).with(added);
  expect([set.toString(), set.firstMissing(2)]).toEqual([written, missing]);
});

it('notes the fields that it stores and ignores', () => {
  const podFailurePolicy = { rules: [{ action: 'FailJob', onExitCodes: { operator: 'In', values: [3] } }] };
  const spec = { podFailurePolicy, template: { spec: podSpec({ restartPolicy: 'Never' }) } };
  const { notes } = lab.cluster.api.create(
    { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'work', namespace: 'lab' }, spec },
    { manager: 'test', fieldValidation: 'Strict' },
  );
  expect(notes).toEqual(['podFailurePolicy is stored, but has no effect in this lab.']);
});
