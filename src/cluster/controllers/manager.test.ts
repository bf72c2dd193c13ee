import { beforeEach, describe, expect, it } from 'vitest';
import { podSpec, TestCluster } from '../fixtures';

let lab: TestCluster;
beforeEach(async () => void (lab = await TestCluster.create()));

const count = (...kinds: string[]) => kinds.map((kind) => lab.cluster.api.list(kind, { namespace: 'lab' }).length);
const hold = (finalizers: string[] | null) =>
  lab.patch('Pod', lab.pods('web')[0]!.metadata.name, { metadata: { finalizers } });

describe('garbage collection', () => {
  it.each([
    [undefined, [0, 0, 1], [0, 0, 0]],
    ['Foreground', [1, 1, 1], [0, 0, 0]],
    ['Orphan', [0, 1, 1], [0, 1, 1]],
  ] as const)('with policy %s, while a finalizer holds a Pod and after', async (policy, held, released) => {
    await lab.workload('Deployment', 'web').settle();
    await hold(['example.com/hold']).delete('Deployment', 'web', policy).settle();
    expect(count('Deployment', 'ReplicaSet', 'Pod')).toEqual(held);
    await hold(null).settle();
    expect(count('Deployment', 'ReplicaSet', 'Pod')).toEqual(released);
  });

  it('deletes an object that is created with an owner that does not exist', async () => {
    const ownerReferences = [{ apiVersion: 'apps/v1', kind: 'DaemonSet', name: 'gone', uid: '1' }];
    await lab.create('v1', 'Secret', 'stray', {}, { ownerReferences }).settle();
    expect(count('Secret')).toEqual([0]);
  });
});

describe('namespaces', () => {
  it('stays Terminating until its Pods are gone, and then says what else holds it', async () => {
    const complaints = () =>
      lab.cluster.api
        .get('Namespace', undefined, 'lab')
        ?.status.conditions?.filter(({ status }) => status === 'True')
        .map(({ message }) => message);
    await lab
      .workload('Deployment', 'web')
      .create('v1', 'Secret', 'kept', {}, { finalizers: ['example.com/hold'] })
      .settle();
    await hold(['example.com/hold']).delete('Namespace', 'lab').settle();
    expect(complaints()).toEqual([]);
    await hold(null).settle();
    expect(complaints()).toEqual([
      'Some resources are remaining: secrets. has 1 resource instances',
      'Some content in the namespace has finalizers remaining: example.com/hold in 1 resource instances',
    ]);
    await lab.patch('Secret', 'kept', { metadata: { finalizers: null } }).settle();
    expect(lab.cluster.api.get('Namespace', undefined, 'lab')).toBeUndefined();
    expect(count('Deployment', 'Pod', 'Event', 'ConfigMap', 'ServiceAccount')).toEqual([0, 0, 0, 0, 0]);
  });

  it('gets its ServiceAccount and root certificate back', async () => {
    await lab.delete('ServiceAccount', 'default').delete('ConfigMap', 'kube-root-ca.crt').settle();
    expect(count('ServiceAccount', 'ConfigMap')).toEqual([1, 1]);
  });
});

it('charges and refunds a quota', async () => {
  const used = () => lab.cluster.api.get('ResourceQuota', 'lab', 'cap')?.status.used;
  await lab.create('v1', 'ResourceQuota', 'cap', { spec: { hard: { pods: '1' } } }).settle();
  await lab.workload('DaemonSet', 'agent').settle();
  expect([used(), lab.counts()]).toEqual([{ pods: '1' }, '2 1 1 1 1 0']);
  await lab.delete('DaemonSet', 'agent').settle();
  expect(used()).toEqual({ pods: '0' });
});

it.each([
  ['Deployment', { minAvailable: 1 }, 1, 'SufficientPods'],
  ['Deployment', { minAvailable: '51%' }, 0, 'InsufficientPods'],
  ['Deployment', { maxUnavailable: 2 }, 2, 'SufficientPods'],
  ['DaemonSet', { minAvailable: 1 }, 1, 'SufficientPods'],
  ['DaemonSet', { maxUnavailable: 1 }, 0, 'SyncFailed'],
])('budgets two Pods of a %s with %j', async (kind, limits, disruptionsAllowed, reason) => {
  lab.workload(kind, 'web', podSpec(), kind === 'Deployment' ? { replicas: 2 } : {});
  await lab
    .create('policy/v1', 'PodDisruptionBudget', 'pdb', {
      spec: { selector: { matchLabels: { app: 'web' } }, ...limits },
    })
    .settle();
  expect(lab.cluster.api.get('PodDisruptionBudget', 'lab', 'pdb')?.status).toMatchObject({
    disruptionsAllowed,
    conditions: [{ reason }],
  });
});

it('lists the Pods behind a Service, by named port, until it is deleted', async () => {
  lab.workload('DaemonSet', 'agent', podSpec({}, { ports: [{ name: 'metrics', containerPort: 9100 }] }));
  await lab
    .create('v1', 'Service', 'agent', {
      spec: { selector: { app: 'agent' }, ports: [{ port: 80, targetPort: 'metrics' }] },
    })
    .settle();
  const ips = lab.pods().map(({ status }) => status.podIP);
  expect(lab.cluster.api.get('Endpoints', 'lab', 'agent')?.subsets).toMatchObject([
    { addresses: ips.map((ip) => ({ ip })), ports: [{ port: 9100 }] },
  ]);
  expect(lab.cluster.api.list('EndpointSlice', { namespace: 'lab' })).toMatchObject([
    { endpoints: ips.map((ip) => ({ addresses: [ip] })) },
  ]);
  await lab.delete('Service', 'agent').settle();
  expect(count('Endpoints', 'EndpointSlice')).toEqual([0, 0]);
});
