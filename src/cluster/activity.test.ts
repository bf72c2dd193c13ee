import { expect, it } from 'vitest';
import { isUnderWay } from './activity';
import { podSpec, TestCluster, WORKER } from './fixtures';
import { isPodReady } from './pods';
import type { core } from './types';

const check = (command: string, initialDelaySeconds = 0) => ({ exec: { command: [command] }, initialDelaySeconds });
const needsSecret = podSpec({}, { envFrom: [{ secretRef: { name: 'token' } }] });
const needsVolume = podSpec(
  { volumes: [{ name: 'v', secret: { secretName: 'token' } }] },
  { volumeMounts: [{ name: 'v', mountPath: '/v' }] },
);

it.each<[string, core.PodSpec, boolean, number]>([
  ['a plain start', podSpec(), true, 3],
  ['a slow readiness probe', podSpec({}, { readinessProbe: check('true', 40) }), true, 60],
  [
    'an init container that takes a while',
    podSpec({ initContainers: [{ name: 'i', image: 'busybox:1.36', command: ['sleep', '20'] }] }),
    true,
    30,
  ],
  [
    'an init container that never ends',
    podSpec({ initContainers: [{ name: 'i', image: 'busybox:1.36', command: ['sleep', '99999'] }] }),
    false,
    130,
  ],
  ['a probe that never passes', podSpec({}, { readinessProbe: check('false') }), false, 60],
  ['a crash loop', podSpec({}, { command: ['false'] }), false, 30],
  ['a missing image', podSpec({}, { image: 'busybox:9.9' }), false, 5],
  ['a missing Secret', needsSecret, false, 5],
  ['a missing volume', needsVolume, false, 10],
  ['no room', podSpec({}, { resources: { requests: { cpu: '64' } } }), false, 1],
  ['refused Pods', podSpec({ serviceAccountName: 'missing' }), false, 2],
])('settles after %s', async (_name, spec, ready, within) => {
  const lab = await TestCluster.create();
  const start = lab.cluster.world.now;
  expect(isUnderWay(lab.workload('DaemonSet', 'agent', spec).cluster)).toBe(true);
  await lab.settle();
  expect(lab.pods().filter(isPodReady)).toHaveLength(ready ? 2 : 0);
  expect(lab.cluster.world.now - start).toBeLessThan(within * 1000);
});

it.each([
  ['Secret', 'token', needsSecret],
  ['Secret', 'token', needsVolume],
  ['ServiceAccount', 'late', podSpec({ serviceAccountName: 'late' })],
])('waits out a back-off once the missing %s exists', async (kind, name, spec) => {
  const lab = await TestCluster.create();
  await lab.workload('DaemonSet', 'agent', spec).wait(200);
  await lab.create('v1', kind, name, {}).settle();
  expect(lab.counts()).toBe('2 2 2 2 2 0');
});

it('waits for a stopped node to be tainted, and for the timed evictions that follow', async () => {
  const lab = await TestCluster.create();
  await lab.pod('bare', podSpec({ nodeName: WORKER })).settle();
  lab.cluster.nodes.stopNode(WORKER);
  await lab.settle();
  expect(lab.pods('bare')[0]?.metadata.deletionTimestamp).toBeDefined();
});
