import { beforeEach, describe, expect, it } from 'vitest';
import { currentHash, daemonPodFor } from '../controllers/daemonset/daemon-pods';
import { podSpec, TestCluster, WORKER, WORKER2 } from '../fixtures';
import { podCondition } from '../pods';
import type { core } from '../types';
import { whyNotFit } from './explain';
import { planPreemption } from './preemption';

let lab: TestCluster;
beforeEach(async () => void (lab = await TestCluster.create()));

const HOSTNAME = 'kubernetes.io/hostname';
const TAINTED = '1 node(s) had untolerated taint(s)';
const NO_HELP =
  ' no new claims to deallocate, preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.';
const NO_VICTIMS =
  ' no new claims to deallocate, preemption: 0/3 nodes are available: 1 Preemption is not helpful for scheduling, 2 No preemption victims found for incoming pod.';

const cpu = (amount: string, spec: Partial<core.PodSpec> = {}) =>
  podSpec(spec, { resources: { requests: { cpu: amount } } });
const near = (app: string) => ({
  requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: HOSTNAME, labelSelector: { matchLabels: { app } } }],
});
const named = (...names: string[]) => {
  const matchFields = names.map((name) => ({ key: 'metadata.name', operator: 'In', values: [name] }));
  return podSpec({
    affinity: {
      nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchFields }] } },
    },
  });
};
const message = (app: string) => podCondition(lab.pods(app)[0]!, 'PodScheduled')?.message;

describe('a Pod that fits nowhere', () => {
  it.each<[string, core.PodSpec, string]>([
    [
      'nodeSelector',
      podSpec({ nodeSelector: { a: 'b' } }),
      `${TAINTED}, 2 node(s) didn't match Pod's node affinity/selector.${NO_HELP}`,
    ],
    [
      'more than any node has',
      podSpec({}, { resources: { requests: { cpu: '64', memory: '100Gi' }, limits: { 'nvidia.com/gpu': '1' } } }),
      `${TAINTED}, 2 Insufficient cpu, 2 Insufficient memory, 2 Insufficient nvidia.com/gpu.${NO_HELP}`,
    ],
    ['more than is free', cpu('1901m'), `${TAINTED}, 2 Insufficient cpu.${NO_VICTIMS}`],
    [
      'a host port',
      podSpec({}, { ports: [{ containerPort: 80, hostPort: 9100 }] }),
      `${TAINTED}, 2 node(s) didn't have free ports for the requested pod ports.${NO_VICTIMS}`,
    ],
    [
      'Pod affinity',
      podSpec({ affinity: { podAffinity: near('nobody') } }),
      `${TAINTED}, 2 node(s) didn't match pod affinity rules.${NO_HELP}`,
    ],
    [
      'a topology label that is missing',
      podSpec({ topologySpreadConstraints: [{ maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'DoNotSchedule' }] }),
      `${TAINTED}, 2 node(s) didn't match pod topology spread constraints (missing required label).${NO_HELP}`,
    ],
    ['a node that does not exist', named('nope'), `3 node(s) didn't satisfy plugin(s) [NodeAffinity].${NO_HELP}`],
    ['two node names', named('a', 'b'), 'pod affinity terms conflict. not found'],
    [
      'a missing claim',
      podSpec({ volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'nope' } }] }),
      'persistentvolumeclaim "nope" not found. not found',
    ],
  ])('%s', async (_name, spec, reasons) => {
    await lab.pod('bare', spec).settle();
    expect([message('bare'), ...lab.events('FailedScheduling')]).toEqual(
      Array(2).fill(`0/3 nodes are available: ${reasons}`),
    );
  });
});

describe('trying again', () => {
  const onWorker = { nodeSelector: { [HOSTNAME]: WORKER } };
  it.each<[string, core.PodSpec, core.PodSpec]>([
    ['room', cpu('1900m', onWorker), cpu('1m', onWorker)],
    ['its anti-affinity', podSpec(onWorker), podSpec({ ...onWorker, affinity: { podAntiAffinity: near('first') } })],
    [
      "the other's anti-affinity",
      podSpec({ ...onWorker, affinity: { podAntiAffinity: near('second') } }),
      podSpec(onWorker),
    ],
  ])('when the Pod in the way of %s goes', async (_name, first, second) => {
    await lab.pod('first', first).pod('second', second).settle();
    expect(lab.nodesOf('second')).toEqual([undefined]);
    await lab.delete('Pod', 'first').settle();
    expect(lab.nodesOf('second')).toEqual([WORKER]);
  });

  it('when a node gets the label', async () => {
    await lab.pod('bare', podSpec({ nodeSelector: { a: 'b' } })).settle();
    await lab.patch('Node', WORKER2, { metadata: { labels: { a: 'b' } } }).settle();
    expect(lab.nodesOf('bare')).toEqual([WORKER2]);
  });

  it('when its gate is lifted', async () => {
    await lab.pod('bare', podSpec({ ...onWorker, schedulingGates: [{ name: 'wait' }] })).settle();
    expect(lab.nodesOf('bare')).toEqual([undefined]);
    await lab.patch('Pod', 'bare', { spec: { schedulingGates: null } }).settle();
    expect(lab.nodesOf('bare')).toEqual([WORKER]);
  });
});

describe('choosing', () => {
  it('avoids a PreferNoSchedule taint', async () => {
    await lab
      .taint(WORKER, { key: 'soft', effect: 'PreferNoSchedule' })
      .workload('Deployment', 'web', podSpec(), { replicas: 3 })
      .settle();
    expect(lab.nodesOf('web')).toEqual([WORKER2, WORKER2, WORKER2]);
  });

  it('counts the tainted control plane as an empty domain when spreading', async () => {
    const constraint = {
      maxSkew: 1,
      topologyKey: HOSTNAME,
      whenUnsatisfiable: 'DoNotSchedule',
      labelSelector: { matchLabels: { app: 'web' } },
    };
    await lab
      .workload('Deployment', 'web', podSpec({ topologySpreadConstraints: [constraint] }), { replicas: 3 })
      .settle();
    expect(lab.nodesOf('web')).toEqual([undefined, WORKER, WORKER2]);
  });
});

describe('preemption', () => {
  beforeEach(async () => {
    for (const [name, value] of [
      ['low', 1],
      ['high', 9],
    ] as const)
      lab.create('scheduling.k8s.io/v1', 'PriorityClass', name, { value });
    const slow = { command: ['sleep', '1000'], resources: { requests: { cpu: '900m' } } };
    lab
      .pod('lowest', podSpec({ nodeName: WORKER }, slow))
      .pod('low', podSpec({ nodeName: WORKER, priorityClassName: 'low' }, slow));
    await lab.settle();
  });

  it('takes no more than it needs, and holds the node while the victim stops', async () => {
    await lab.workload('DaemonSet', 'agent', cpu('500m', { priorityClassName: 'high' })).wait(10);
    expect(lab.pods()[0]?.status).toMatchObject({ phase: 'Pending', nominatedNodeName: WORKER });
    await lab.pod('rival', cpu('50m', { nodeSelector: { [HOSTNAME]: WORKER } })).wait(1);
    expect(lab.nodesOf('rival')).toEqual([undefined]);
    await lab.settle();
    expect([lab.counts(), lab.pods('lowest').length, lab.pods('low').length]).toEqual(['2 2 2 2 2 0', 0, 1]);
  });

  it('is explained for a Pod that does not exist yet', () => {
    const { api } = lab.workload('DaemonSet', 'agent', cpu('500m')).cluster;
    const pod = daemonPodFor(lab.daemonSet(), WORKER, currentHash(api, lab.daemonSet()));
    expect(whyNotFit(api, pod, lab.node(WORKER))).toMatchObject({
      text: 'needs 500m cpu, and 100m of 2 is free',
      path: ['containers', 0, 'resources'],
    });
    expect(whyNotFit(api, pod, lab.node(WORKER), lab.pods('low'))).toBeUndefined();
    const victimsOf = (candidate) => planPreemption(api, candidate, [lab.node(WORKER)], []).victims;
    expect(victimsOf(pod)).toBeUndefined();
    expect(victimsOf({ ...pod, spec: { ...pod.spec, priority: 9 } })).toEqual(lab.pods('lowest'));
  });
});
