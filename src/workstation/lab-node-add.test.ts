import { expect, it } from 'vitest';
import { Headless } from './headless';

const COLUMNS =
  'N:.metadata.name,C:.status.capacity.cpu,M:.status.capacity.memory,T:.spec.taints[*].key,L:.metadata.labels.a';

it('adds a pool in one step, and goes on from the names that are taken', async () => {
  const lab = await Headless.create();
  const { stdout } = await lab.run(`{
    lab node add --count 2 --size 4x16Gi --pool gpu --taint dedicated=gpu:NoSchedule --label a=b
    lab node add edge --count=1 --pool=edge --size 500mx1Gi; lab node add edge --count 1 --pool edge
    } >/dev/null; sleep 30; kubectl get nodes -l pool --no-headers -o 'custom-columns=${COLUMNS}' | tr -s ' '`);
  expect(stdout.trim().split('\n')).toEqual([
    'devops-cluster-worker3 4 16Gi dedicated b',
    'devops-cluster-worker4 4 16Gi dedicated b',
    'edge-1 500m 1Gi <none> <none>',
    'edge-2 2 8Gi <none> <none>',
  ]);
});

it('refuses a bad pool whole', async () => {
  const lab = await Headless.create();
  for (const [options, message] of [
    ['--count 0', '--count takes a number from 1 to 500, not "0"'],
    ['--count', '--count takes a number'],
    ['--count 498', 'at most 500 nodes, so there is room for 497 more'],
    ['--count 2 --size large', 'such as 4x16Gi'],
    ['--count 2 --size 999x1Gi', '100m to 256 CPUs'],
    ['--count 2 --pool "a b"', 'Invalid value: "a b"'],
    ['--pool --count 2', '--pool takes a name'],
    ['--count 2 --taint a:Never', 'Never'],
    [`${'a'.repeat(61)} --count 10`, 'is over 63 characters'],
    ['a b', '--count for more nodes'],
  ]) {
    const outcome = await lab.run(`lab node add ${options}`);
    expect(outcome, options).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining(message) });
  }
  await lab.settle();
  expect(lab.cluster.api.list('Node')).toHaveLength(3);
});

it.each([
  ['lab node add --co', ['--count']],
  ['lab node add gpu --count 3 --s', ['--size']],
  ['lab node add --size 4', ['4x16Gi']],
  ['lab node add --count ', []],
])('completes "%s"', async (text, candidates) => {
  const { workstation } = await Headless.create();
  expect((await workstation.complete(text)).candidates).toEqual(candidates);
});
