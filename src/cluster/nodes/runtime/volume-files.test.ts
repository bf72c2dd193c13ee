import { expect, test } from 'vitest';
import { podSpec, TestCluster, WORKER } from '../../fixtures';

const TRY = 'for each in etc var/lib run tmp; do touch /host/$each/test 2>/dev/null && echo -n "$each "; done';

test.each([
  [{}, 'etc var/lib run tmp ', undefined],
  [{ readOnly: true }, 'var/lib run tmp ', 'Disabled'],
  [{ readOnly: true, recursiveReadOnly: 'Enabled' }, '', 'Enabled'],
  [{ readOnly: true, recursiveReadOnly: 'IfPossible' }, '', 'Enabled'],
])("the node's root, mounted with %j, can be written in: %s", async (mount, writable, reported) => {
  const lab = await TestCluster.create();
  const spec = podSpec(
    { nodeName: WORKER, restartPolicy: 'Never', volumes: [{ name: 'root', hostPath: { path: '/' } }] },
    {
      command: ['sh', '-c', `(${TRY}; echo -n .) > /dev/termination-log`],
      volumeMounts: [{ name: 'root', mountPath: '/host', ...mount }],
    },
  );
  await lab.pod('one', spec).settle();
  const [{ state, volumeMounts }] = lab.pods('one')[0].status.containerStatuses;
  expect([state.terminated.message, volumeMounts[0].recursiveReadOnly]).toEqual([`${writable}.`, reported]);
});
