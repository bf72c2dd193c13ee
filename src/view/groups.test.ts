import { describe, expect, it } from 'vitest';
import type { Node } from '../cluster/types';
import { groupLine } from '../protocol/groups';
import { shortNodeName } from '../protocol/node-names';
import { Headless } from '../workstation/headless';
import { coverageView } from './coverage';
import { diagramView } from './diagram';
import { agentManifest, applying } from './fixtures';
import { byCause } from './groups';
import { namingOf, nodeFacts } from './nodes';
import { poolsOf } from './pools';

const node = (labels, name = 'n') => ({ metadata: { name, labels }, spec: {}, status: {} }) as unknown as Node;
const ZONE = 'topology.kubernetes.io/zone';
const CONTROL_PLANE = { 'node-role.kubernetes.io/control-plane': '' };

describe('pools', () => {
  it.each([
    [[{ 'eks.amazonaws.com/nodegroup': 'a' }, { 'karpenter.sh/nodepool': 'b' }], 'pool: a b'],
    [[{ 'alpha.eksctl.io/nodegroup-name': 'a' }, { 'eks.amazonaws.com/compute-type': 'fargate' }], 'pool: a fargate'],
    [[{ 'cloud.google.com/gke-nodepool': 'a', pool: 'mine', [ZONE]: 'x' }, { [ZONE]: 'y' }], 'pool: a no pool'],
    [[{ 'kubernetes.azure.com/agentpool': 'a' }, { agentpool: 'b' }, { agentpool: 'b' }], 'pool: b a'],
    [[{ 'kops.k8s.io/instancegroup': 'nodes' }, CONTROL_PLANE], 'pool: control-plane nodes'],
    [[{ [ZONE]: 'x' }, { [ZONE]: 'y' }, { [ZONE]: 'y', ...CONTROL_PLANE }], 'zone: control-plane x y'],
    [[{ [ZONE]: 'x' }, { [ZONE]: 'x', 'node-role.kubernetes.io/edge': '' }], 'role: edge workers'],
    [[{ pool: '' }, undefined], 'role: workers'],
  ])('of %j are by %s', (labels, expected) => {
    const { by, pools } = poolsOf(labels.map((each) => node(each)));
    expect(`${by}: ${pools.map(({ name }) => name).join(' ')}`).toBe(expected);
  });

  it("draws a node's pool, and none of its provider's other labels", () => {
    const labels = { 'kubernetes.azure.com/agentpool': 'a', agentpool: 'a', 'topology.gke.io/zone': 'x', team: 'red' };
    const drawn = nodeFacts(node(labels), new Set()).labels.filter(({ relevant }) => relevant);
    expect(drawn.map(({ key }) => key)).toEqual(['kubernetes.azure.com/agentpool', 'team']);
  });
});

it.each([
  [['ip-10-0-12-34.eu-west-1.compute.internal', 'ip-10-0-9-1.eu-west-1.compute.internal'], 'ip-10-0-12-34'],
  [['gke-prod-default-pool-1a2b3c4d-x9z8', 'gke-prod-gpu-5e6f7a8b-0abc'], 'default-pool-1a2b3c4d-x9z8'],
  [['aks-gpu-12345678-vmss00000a', 'aks-system-87654321-vmss000000'], 'gpu-12345678-vmss00000a'],
  [['node.east.example', 'node.west.example'], 'node.east.example'],
  [['10.0.0.1', '11.0.0.1'], '10.0.0.1'],
])('the first of %j is %s for short', (names, short) => expect(shortNodeName(namingOf(names), names[0])).toBe(short));

it.each([
  [['needs 2 cpu, and 1 of 2 is free', 'needs 2 cpu, and 1 of 2 is free'], 'needs 2 cpu, and 1 of 2 is free'],
  [['needs 2 cpu, and 1 of 2 is free', 'needs 2 cpu, and 0 of 2 is free'], 'needs 2 cpu, which is more than is free'],
  [['host port 1/TCP is taken by a', 'host port 1/TCP is taken by b'], 'host port 1/TCP is taken'],
  [['needs a=b but has a=c', 'needs a=b but has no label a'], 'needs a=b'],
])('%j are one cause', (reasons, expected) =>
  expect(byCause(reasons.map((reason) => ({ reason }))).map(({ reason }) => reason)).toEqual([expected]),
);

it('the diagram and the coverage pane group a verdict alike, unless it is concealed', async () => {
  const lab = await Headless.create({ preset: '10' });
  await lab.run(`kubectl create ns agents; kubectl taint node devops-cluster-worker2 a:NoSchedule`);
  await lab.run(`${applying(agentManifest())}\nsleep 30; docker stop devops-cluster-worker`);
  const follow = 'agents/agent';
  const { grouping } = diagramView(lab.cluster, { follow });
  expect(grouping.groups.map(groupLine)).toEqual([
    'general 2 of 4 (1: the node is stopped, so this status is stale; 1: taint `a` is not tolerated)',
    'edge 2 of 2',
    'gpu 0 of 2, taint `nvidia.com/gpu` is not tolerated',
    'control-plane 0 of 1, taint `node-role.kubernetes.io/control-plane` is not tolerated',
    'windows 0 of 1, taint `os` is not tolerated',
  ]);
  expect(coverageView(lab.cluster).daemonSets.find(({ key }) => key === follow).grouping).toEqual(grouping);
  for (const view of [
    diagramView(lab.cluster, { follow, conceal: true }),
    coverageView(lab.cluster, { conceal: true }),
  ])
    expect(JSON.stringify(view)).not.toMatch(/grouping|tolerated/);
});
