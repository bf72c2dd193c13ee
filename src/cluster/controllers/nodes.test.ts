import { beforeEach, describe, expect, it } from 'vitest';
import { plainLayout } from '../bootstrap/presets';
import { podSpec, TestCluster, WORKER, WORKER2 } from '../fixtures';
import { isDeleting, nodeCondition } from '../pods';
import { formatTaint } from '../taints';

let lab: TestCluster;
beforeEach(async () => void (lab = await TestCluster.create()));

const taints = (node = WORKER2) =>
  lab.node(node).spec.taints?.map((taint) => formatTaint(taint).replace('node.kubernetes.io/', '')) ?? [];

describe('node lifecycle', () => {
  it('taints a cordoned node', async () => {
    await lab.patch('Node', WORKER2, { spec: { unschedulable: true } }).settle();
    expect(taints()).toEqual(['unschedulable:NoSchedule']);
    await lab.patch('Node', WORKER2, { spec: { unschedulable: false } }).settle();
    expect(taints()).toEqual([]);
  });

  it('notices an outage late, moves a Deployment five minutes later, and keeps the daemon', async () => {
    await lab.workload('DaemonSet', 'agent').workload('Deployment', 'web', podSpec(), { replicas: 2 }).settle();
    lab.cluster.nodes.stopNode(WORKER2);
    await lab.wait(40);
    expect([taints(), lab.counts()]).toEqual([[], '2 2 2 2 2 0']);
    await lab.wait(20);
    expect([taints(), lab.counts()]).toEqual([['unreachable:NoSchedule', 'unreachable:NoExecute'], '1 1 1 1 1 1']);
    expect(nodeCondition(lab.node(WORKER2), 'Ready')).toMatchObject({ status: 'Unknown', reason: 'NodeStatusUnknown' });
    await lab.wait(300);
    expect([lab.pods('web').map(isDeleting), lab.pods().map(isDeleting)]).toEqual([
      [false, false, true],
      [false, false],
    ]);
    lab.cluster.nodes.startNode(WORKER2);
    await lab.settle();
    expect([taints(), lab.counts(), lab.nodesOf('web')]).toEqual([[], '2 2 2 2 2 0', [WORKER, WORKER]]);
  });

  it('never notices a short outage', async () => {
    lab.cluster.nodes.stopNode(WORKER2);
    await lab.wait(20);
    lab.cluster.nodes.startNode(WORKER2);
    await lab.wait(120);
    expect(
      lab.cluster.api.list('Event').filter(({ message }) => message?.includes('status is now: NodeNotReady')),
    ).toEqual([]);
  });

  it('evicts nothing while most of a small cluster is down', async () => {
    lab = await TestCluster.create({ nodes: plainLayout(3) });
    for (const node of [WORKER, WORKER2, `${WORKER}3`]) lab.cluster.nodes.stopNode(node);
    await lab.settle();
    expect(taints()).toEqual(['unreachable:NoSchedule']);
    lab.cluster.nodes.startNode(WORKER);
    await lab.settle();
    expect(taints()).toEqual(['unreachable:NoSchedule', 'unreachable:NoExecute']);
  });

  it('collects the Pods of a deleted node after about a minute', async () => {
    await lab.workload('DaemonSet', 'agent').settle();
    lab.cluster.nodes.stopNode(WORKER2);
    await lab.delete('Node', WORKER2).wait(30);
    expect(lab.counts()).toBe('2 2 2 2 2 0');
    await lab.wait(50);
    expect([lab.counts(), lab.nodesOf()]).toEqual(['1 1 1 1 1 0', [WORKER]]);
  });
});

describe('taint eviction', () => {
  const start = async (tolerations: object[]) => {
    await lab.pod('bare', podSpec({ nodeName: WORKER2, tolerations })).settle();
    lab.taint(WORKER2, { key: 'a', effect: 'NoExecute' }, { key: 'b', effect: 'NoExecute' });
  };
  const tolerate = (key: string, tolerationSeconds?: number) => ({
    key,
    operator: 'Exists',
    effect: 'NoExecute',
    tolerationSeconds,
  });

  it.each([
    ['one taint is not tolerated', [tolerate('a')], 0, 0],
    ['the shorter toleration runs out', [tolerate('a', 30), tolerate('b', 600)], 1, 0],
    ['both are tolerated for good', [tolerate('a'), tolerate('b')], 1, 1],
  ])('when %s', async (_name, tolerations, early, late) => {
    await start(tolerations);
    await lab.wait(25);
    expect(lab.pods('bare')).toHaveLength(early);
    await lab.wait(10);
    expect(lab.pods('bare')).toHaveLength(late);
  });

  it('is called off when the taint goes', async () => {
    await start([tolerate('a', 30), tolerate('b', 30)]);
    await lab.wait(25);
    await lab.taint(WORKER2).wait(60);
    expect([lab.nodesOf('bare'), lab.events('TaintManagerEviction')]).toEqual([
      [WORKER2],
      ['Cancelling deletion of Pod lab/bare'],
    ]);
  });
});
