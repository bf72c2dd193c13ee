import { describe, expect, test } from 'vitest';
import { EVERYWHERE, podSpec, TestCluster, WORKER } from '../../fixtures';
import { nodeCondition } from '../../pods';
import { checkAsSaved } from '../../testing';

const onWorker = (spec = {}, container = {}) => podSpec({ nodeName: WORKER, ...spec }, container);
const requesting = (requests) => ({ resources: { requests } });
const CRITICAL = { priorityClassName: 'system-cluster-critical' };
const PINNED = { nodeSelector: { 'kubernetes.io/hostname': WORKER } };

const statusOf = (lab, name) => lab.pods(name)[0].status;
const taintsOf = (lab) => lab.node(WORKER).spec.taints?.map(({ key, effect }) => `${key}:${effect}`) ?? [];

async function shortOf(lab, ...shortages) {
  lab.cluster.nodes.setShortages(WORKER, shortages);
  await lab.settle();
  return lab;
}

test.each([
  ['memory', 'MemoryPressure', 'KubeletHasInsufficientMemory'],
  ['disk', 'DiskPressure', 'KubeletHasDiskPressure'],
  ['pid', 'PIDPressure', 'KubeletHasInsufficientPID'],
])('a node that is short of %s has a condition and a taint, until five minutes after', async (what, type, reason) => {
  const lab = await shortOf(await TestCluster.create(), what);
  expect(nodeCondition(lab.node(WORKER), type)).toMatchObject({ status: 'True', reason });
  expect(taintsOf(lab)).toEqual([`node.kubernetes.io/${what}-pressure:NoSchedule`]);
  lab.cluster.nodes.setShortages(WORKER, []);
  await lab.wait(295);
  checkAsSaved(lab.cluster.world.snapshot());
  expect(taintsOf(lab)).toHaveLength(1);
  await lab.wait(10);
  expect([nodeCondition(lab.node(WORKER), type).status, taintsOf(lab)]).toEqual(['False', []]);
});

describe('admission', () => {
  test.each([
    [['disk'], 'tolerates everything', onWorker(EVERYWHERE, requesting({ cpu: '1m' })), '[DiskPressure]'],
    [['pid'], 'tolerates everything', onWorker(EVERYWHERE), '[PIDPressure]'],
    [['memory'], 'requests nothing', onWorker(), '[MemoryPressure]'],
    [['memory', 'disk'], 'has a request', onWorker({}, requesting({ cpu: '1m' })), '[MemoryPressure DiskPressure]'],
  ])('short of %s, it rejects a Pod that %s', async (shortages, _, spec, conditions) => {
    const lab = await shortOf(await TestCluster.create(), ...shortages);
    await lab.pod('one', spec).wait(3);
    expect(statusOf(lab, 'one')).toMatchObject({
      phase: 'Failed',
      reason: 'Evicted',
      message: `Pod was rejected: The node had condition: ${conditions}. `,
    });
  });

  test.each([
    ['disk', 'is critical', onWorker(CRITICAL)],
    ['memory', 'tolerates that', onWorker(EVERYWHERE)],
    ['memory', 'has a request', onWorker({}, requesting({ cpu: '1m' }))],
  ])('short of %s, it admits a Pod that %s', async (shortage, _, spec) => {
    const lab = await shortOf(await TestCluster.create(), shortage);
    lab.cluster.nodes.setShortages(WORKER, []);
    await lab.pod('one', spec).wait(5);
    expect(statusOf(lab, 'one').phase).toBe('Running');
  });
});

describe('eviction', () => {
  test.each([
    ['memory', 'greedy over-high within'],
    ['disk', 'greedy over-high within'],
    ['pid', 'within greedy over-high'],
  ])('for %s takes the Pods in the order %s, and spares a critical one', async (shortage, order) => {
    const lab = await TestCluster.create();
    for (const [name, value] of Object.entries({ low: -1, high: 1_000_000_000 }))
      lab.create('scheduling.k8s.io/v1', 'PriorityClass', name, { value }, { namespace: undefined });
    lab.pod('over-high', onWorker({ priorityClassName: 'high' }));
    lab.pod(
      'within',
      onWorker({ priorityClassName: 'low' }, requesting({ memory: '1Gi', 'ephemeral-storage': '1Gi' })),
    );
    await lab.pod('critical', onWorker(CRITICAL)).pod('greedy', onWorker()).settle();
    await shortOf(lab, shortage);
    const evicted = lab
      .journal()
      .flatMap((line) => line.match(/is evicting (greedy|over-high|within|critical) /)?.[1] ?? []);
    expect(evicted.join(' ')).toBe(order);
    expect(statusOf(lab, 'critical').phase).toBe('Running');
  });

  test('fails the Pod with the reason, and does not wait out its grace period', async () => {
    const lab = await TestCluster.create();
    await lab.pod('one', onWorker({ terminationGracePeriodSeconds: 600 }, { command: ['sleep', '9999'] })).settle();
    lab.cluster.nodes.setShortages(WORKER, ['disk']);
    await lab.wait(15);
    const { phase, reason, message, conditions, containerStatuses } = statusOf(lab, 'one');
    expect([phase, reason, containerStatuses[0].state.terminated.exitCode]).toEqual(['Failed', 'Evicted', 137]);
    expect(message).toMatch(
      /^The node was low on resource: ephemeral-storage\. Threshold quantity: \d+, available: \d+Ki\. Container main was using \d+Ki, request is 0, has larger consumption of ephemeral-storage\. $/,
    );
    expect(conditions[0]).toMatchObject({ type: 'DisruptionTarget', reason: 'TerminationByKubelet', message });
  });

  test('goes on after the node has restarted', async () => {
    const lab = await shortOf(await TestCluster.create(), 'disk');
    lab.cluster.nodes.stopNode(WORKER);
    await lab.wait(5);
    lab.cluster.nodes.startNode(WORKER);
    await lab.pod('one', onWorker()).wait(40);
    expect(statusOf(lab, 'one').reason).toBe('Evicted');
    expect(taintsOf(lab)).toEqual(['node.kubernetes.io/disk-pressure:NoSchedule']);
  });
});

describe('a controller whose Pods are all rejected lets the cluster settle, and recovers', () => {
  const surge = { updateStrategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } } };

  test.each([
    ['DaemonSet', {}, 1],
    ['DaemonSet', surge, 5],
    ['Deployment', {}, 5],
  ])('%s with %j', async (kind, spec, failed) => {
    const lab = await shortOf(await TestCluster.create(), 'disk');
    await lab.workload(kind, 'agent', podSpec({ ...EVERYWHERE, ...PINNED }), spec).wait(20);
    expect(lab.pods().map(({ status }) => status.reason)).toEqual(Array(failed).fill('Evicted'));
    await shortOf(lab);
    await lab.wait(900);
    expect(lab.pods().filter(({ status }) => status.phase === 'Running')).toHaveLength(1);
  });
});
