import { expect, it } from 'vitest';
import { isUnderWay } from '../activity';
import { isNodeReady, isPodReady } from '../pods';
import { createCluster, type ClusterSpec } from './create';

const master = { key: 'node-role.kubernetes.io/master', effect: 'NoSchedule' };

it.each<[string, ClusterSpec, number, number]>([
  ['the default', {}, 3, 19],
  ['one node', { preset: '1' }, 1, 11],
  ['two nodes', { preset: '2' }, 2, 15],
  ['ten mixed nodes', { preset: '10' }, 10, 41],
  ['fifty mixed nodes', { preset: '50' }, 50, 185],
  [
    'the old master taint',
    { nodes: [{ name: 'master', role: 'control-plane', taints: [master] }, { name: 'node01' }] },
    2,
    15,
  ],
])('boots %s, settled and with nothing in the journal', async (_name, spec, nodes, pods) => {
  const cluster = await createCluster(spec);
  expect(cluster.api.list('Node').map(isNodeReady)).toEqual(Array(nodes).fill(true));
  expect(cluster.api.list('Pod').map(isPodReady)).toEqual(Array(pods).fill(true));
  expect(cluster.timers.pending().map(({ kind }) => kind)).toEqual(['event-expiry']);
  expect([isUnderWay(cluster), cluster.journal.entries()]).toEqual([false, []]);
});

it('enforces restricted in default, and furnishes every namespace', async () => {
  const { api } = await createCluster();
  expect(api.get('Namespace', undefined, 'default')?.metadata.labels).toMatchObject({
    'pod-security.kubernetes.io/enforce': 'restricted',
  });
  expect(['Namespace', 'ServiceAccount', 'ConfigMap'].map((kind) => api.list(kind).length)).toEqual([7, 7, 7]);
});

it('names the presets when asked for another', async () => {
  await expect(createCluster({ preset: 'constructor' })).rejects.toThrow('The presets are 1, 2, 3, 10, 50.');
});
