import { expect, test } from 'vitest';
import { CONTROL_PLANE, podSpec, TestCluster, WORKER, WORKER2 } from '../fixtures';

test('evictions are called off when the last node goes down, and begin again when one is back', async () => {
  const lab = await TestCluster.create();
  const evicts = () => lab.node(WORKER).spec.taints.some(({ effect }) => effect === 'NoExecute');
  const isEvicted = () => lab.pods('web')[0].metadata.deletionTimestamp !== undefined;
  await lab.pod('web', podSpec({ nodeName: WORKER })).settle();
  lab.cluster.nodes.stopNode(WORKER);
  await lab.wait(60);
  expect(evicts()).toBe(true);

  // The API server runs on without its Node.
  lab.delete('Node', CONTROL_PLANE).cluster.nodes.stopNode(WORKER2);
  await lab.wait(600);
  expect([evicts(), isEvicted()]).toEqual([false, false]);

  lab.cluster.nodes.startNode(WORKER2);
  await lab.wait(330);
  expect([evicts(), isEvicted()]).toEqual([true, true]);
});
