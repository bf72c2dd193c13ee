import { expect, test } from 'vitest';
import { podSpec, TestCluster, WORKER } from '../../fixtures';

const [OS, ARCH] = ['kubernetes.io/os', 'kubernetes.io/arch'];

test.each([
  [{}, 'linux', 'amd64'],
  [{ os: 'windows' }, 'windows', 'amd64'],
  [{ labels: { [ARCH]: 'arm64' } }, 'linux', 'arm64'],
])("a node made with %j gets its own platform's labels back", async (spec, os, arch) => {
  const lab = await TestCluster.create();
  lab.cluster.nodes.addNode({ name: 'extra', ...spec });
  await lab.settle();
  await lab.patch('Node', 'extra', { metadata: { labels: { [OS]: 'plan9', [ARCH]: null } } }).wait(1);
  expect(lab.node('extra').metadata.labels).toMatchObject({ [OS]: 'plan9', [`beta.${OS}`]: 'plan9' });
  await lab.settle();
  expect(lab.node('extra').metadata.labels).toMatchObject({ [OS]: os, [`beta.${OS}`]: os, [ARCH]: arch });
});

test('a Pod that selects a false operating system is scheduled, and then rejected', async () => {
  const lab = await TestCluster.create();
  lab.patch('Node', WORKER, { metadata: { labels: { [OS]: 'Linux' } } });
  await lab.pod('agent', podSpec({ nodeSelector: { [OS]: 'Linux' } })).wait(2);
  expect(lab.pods()).toMatchObject([{ spec: { nodeName: WORKER }, status: { reason: 'NodeAffinity' } }]);
});
