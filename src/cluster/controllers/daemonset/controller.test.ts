import { beforeEach, describe, expect, it } from 'vitest';
import { plainLayout } from '../../bootstrap/presets';
import { CONTROL_PLANE, EVERYWHERE, podSpec, TestCluster, WORKER, WORKER2 } from '../../fixtures';
import { setControlPlaneRuns } from '../../control-plane';
import type { apps } from '../../types';
import { revisionsOf } from './daemon-pods';

let lab: TestCluster;
beforeEach(async () => void (lab = await TestCluster.create()));

const agent = (spec = podSpec(), more: Partial<apps.DaemonSetSpec> = {}) =>
  lab.workload('DaemonSet', 'agent', spec, more).settle();
const setImage = (tag: string) => lab.setImage('DaemonSet', 'agent', `busybox:${tag}`).settle();
const images = () => lab.pods().map(({ spec }) => spec.containers[0]?.image?.split(':')[1]);
const names = () => lab.pods().map(({ metadata }) => metadata.name);
const revisions = () => revisionsOf(lab.cluster.api, lab.daemonSet()).map(({ revision }) => revision);
const edge = (effect: string) => ({ key: 'edge', effect });

function watchCounts() {
  const seen: string[] = [];
  lab.cluster.api.watch(({ object }) => {
    if (object.kind === 'DaemonSet') seen.push(lab.counts().slice(0, -2));
  });
  return seen;
}

describe('placing Pods', () => {
  it('reports the counts that `get -w` shows', async () => {
    const seen = watchCounts();
    await agent();
    expect(seen).toEqual(['0 0 0 0 0', '2 1 0 1 0', '2 2 0 2 0', '2 2 1 2 1', '2 2 2 2 2']);
    expect(lab.nodesOf()).toEqual([WORKER, WORKER2]);
  });

  it('follows node labels, and says why it deletes', async () => {
    await agent(podSpec({ nodeSelector: { disk: 'ssd' } }));
    await lab.patch('Node', WORKER2, { metadata: { labels: { disk: 'ssd' } } }).settle();
    const [name] = names();
    await lab.patch('Node', WORKER2, { metadata: { labels: { disk: 'hdd' } } }).settle();
    expect(lab.counts()).toBe('0 0 0 0 0 0');
    expect(lab.journal()).toContain(
      `DaemonSet controller deleted ${name} on ${WORKER2}: the node is not eligible: needs disk=ssd but has disk=hdd`,
    );
  });

  it('counts a Pod under a late NoSchedule taint as misscheduled only at the next sync', async () => {
    await agent();
    await lab.taint(WORKER2, edge('NoSchedule')).wait(600);
    expect(lab.counts()).toBe('2 2 2 2 2 0');
    await lab.patch('DaemonSet', 'agent', { metadata: { annotations: { note: 'x' } } }).settle();
    expect([lab.counts(), lab.nodesOf()]).toEqual(['1 1 1 1 1 1', [WORKER, WORKER2]]);
    await lab.taint(WORKER2).settle();
    expect(lab.counts()).toBe('2 2 2 2 2 0');
  });

  it('leaves a node with a NoExecute taint', async () => {
    await agent();
    await lab.taint(WORKER2, edge('NoExecute')).settle();
    expect([lab.counts(), lab.nodesOf()]).toEqual(['1 1 1 1 1 0', [WORKER]]);
  });

  it('retries refused Pods ever more slowly', async () => {
    await agent(podSpec({ serviceAccountName: 'missing' }));
    await lab.wait(60);
    const [event] = lab.cluster.api.list('Event', { namespace: 'lab' });
    expect([lab.counts(), event?.reason]).toEqual(['2 0 0 0 0 0', 'FailedCreate']);
    expect(event?.count).toBeGreaterThan(12);
    expect(event?.count).toBeLessThan(17);
  });

  it('backs off from Pods that the kubelet rejects', async () => {
    await lab
      .workload('DaemonSet', 'agent', podSpec({ nodeName: WORKER }, { resources: { requests: { cpu: '9' } } }))
      .wait(20);
    // After 0, 1, 3, 7 and 15 seconds.
    expect(lab.events('FailedDaemonPod')).toHaveLength(5);
  });

  it('does nothing while the controller manager is down, and catches up afterwards', async () => {
    const switchTo = (runs: boolean) => {
      setControlPlaneRuns(lab.cluster.world, 'kube-controller-manager', runs);
      lab.cluster.timers.enqueue('control-plane', 'kube-controller-manager', 0);
    };
    await agent();
    switchTo(false);
    await lab.delete('Pod', names()[0]!).wait(60);
    expect([lab.counts(), lab.nodesOf()]).toEqual(['2 2 2 2 2 0', [WORKER2]]);
    switchTo(true);
    await lab.settle();
    expect(lab.nodesOf()).toEqual([WORKER, WORKER2]);
  });
});

describe('ownership', () => {
  it('adopts the Pods and revisions that its namesake orphaned', async () => {
    await agent();
    const before = names();
    await lab.delete('DaemonSet', 'agent', 'Orphan').settle();
    expect(lab.pods().map(({ metadata }) => metadata.ownerReferences)).toEqual([undefined, undefined]);
    await agent();
    expect([names(), revisions(), lab.counts()]).toEqual([before, [1], '2 2 2 2 2 0']);
  });

  it('replaces a Pod that loses its label, and keeps the older when it returns', async () => {
    await agent();
    const before = names();
    await lab.wait(5);
    await lab.patch('Pod', before[0]!, { metadata: { labels: { app: 'debug' } } }).settle();
    expect([lab.nodesOf(), lab.pods('debug')[0]?.metadata.ownerReferences]).toEqual([[WORKER, WORKER2], undefined]);
    await lab.patch('Pod', before[0]!, { metadata: { labels: { app: 'agent' } } }).settle();
    expect(names()).toEqual(before);
  });
});

describe('updates', () => {
  it('replaces one node at a time', async () => {
    await agent(podSpec(EVERYWHERE));
    const [first] = names();
    const seen = watchCounts();
    await setImage('1.37');
    expect(seen).toEqual([
      '3 3 3 3 3',
      '3 3 3 0 3',
      '3 2 2 0 2',
      '3 3 2 1 2',
      '3 3 3 1 3',
      '3 2 2 1 2',
      '3 3 2 2 2',
      '3 3 3 2 3',
      '3 2 2 2 2',
      '3 3 2 3 2',
      '3 3 3 3 3',
    ]);
    expect(lab.journal()).toContain(
      `DaemonSet controller deleted ${first} on ${CONTROL_PLANE}: its template is old, and 0 of 1 allowed are unavailable`,
    );
  });

  it.each<[string, apps.DaemonSetUpdateStrategy, number, number]>([
    ['the default', {}, 9, 1],
    ['maxUnavailable 3', { rollingUpdate: { maxUnavailable: 3 } }, 7, 3],
    ['maxUnavailable 25%, rounded up', { rollingUpdate: { maxUnavailable: '25%' } }, 7, 3],
    ['maxUnavailable 100%', { rollingUpdate: { maxUnavailable: '100%' } }, 0, 10],
    ['maxSurge 2', { rollingUpdate: { maxUnavailable: 0, maxSurge: 2 } }, 10, 2],
    ['maxSurge 1%, rounded up', { rollingUpdate: { maxUnavailable: 0, maxSurge: '1%' } }, 10, 1],
    ['OnDelete', { type: 'OnDelete' }, 10, 0],
  ])('stops at a bad image under %s, and recovers', async (_name, updateStrategy, old, broken) => {
    lab = await TestCluster.create({ nodes: plainLayout(10) });
    await agent(podSpec(), { updateStrategy });
    await setImage('9.9');
    expect(images().map(String).sort()).toEqual([...Array(old).fill('1.36'), ...Array(broken).fill('9.9')]);
    await setImage('1.36');
    expect([images(), lab.counts()]).toEqual([Array(10).fill('1.36'), '10 10 10 10 10 0']);
  });

  it('updates a Pod under OnDelete once it is deleted', async () => {
    await agent(podSpec(), { updateStrategy: { type: 'OnDelete' } });
    await setImage('1.37');
    await lab.delete('Pod', names()[1]!).settle();
    expect([images(), lab.counts()]).toEqual([['1.36', '1.37'], '2 2 2 1 2 0']);
  });

  it('waits minReadySeconds before the next node', async () => {
    await agent(podSpec(), { minReadySeconds: 25 });
    await lab.setImage('DaemonSet', 'agent', 'busybox:1.37').wait(20);
    expect([images(), lab.counts()]).toEqual([['1.37', '1.36'], '2 2 2 1 1 0']);
    await lab.settle();
    expect(lab.counts()).toBe('2 2 2 2 2 0');
  });

  it('renumbers a revision whose template returns, and keeps its change-cause', async () => {
    await agent();
    lab.patch('DaemonSet', 'agent', { metadata: { annotations: { 'kubernetes.io/change-cause': 'bump' } } });
    await setImage('1.37');
    await setImage('1.36');
    const history = revisionsOf(lab.cluster.api, lab.daemonSet());
    expect(
      history.map(({ revision, metadata }) => [revision, metadata.annotations?.['kubernetes.io/change-cause']]),
    ).toEqual([
      [2, 'bump'],
      [3, undefined],
    ]);
    for (const { metadata } of history) expect(metadata.name).toMatch(/^agent-[4-9bcdf]{7,10}$/);
  });

  it.each([
    ['RollingUpdate', [3, 4]],
    ['OnDelete', [1, 4]],
  ])('trims history under %s, but not a revision that Pods run', async (type, kept) => {
    await agent(podSpec(), { revisionHistoryLimit: 1, updateStrategy: { type } });
    for (const tag of ['1.35', '1.37', '1.28']) await setImage(tag);
    expect(revisions()).toEqual(kept);
  });
});
