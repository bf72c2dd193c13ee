import { beforeAll, describe, expect, it } from 'vitest';
import type { WorldSnapshot } from '../../cluster/world';
import { STAND_INS } from '../../protocol/groups';
import { diagramView } from '../../view/diagram';
import { agentManifest, applying } from '../../view/fixtures';
import { Headless } from '../../workstation/headless';
import { previewHost } from '../host';
import { findRemedies } from './remedies';

const key = 'agents/agent';
const POOL = 'eks.amazonaws.com/nodegroup';
const copy = (world) => Headless.restore(world);
const required = (...terms) =>
  `affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [${terms.map((term) => `{matchExpressions: [${term}]}`).join()}]}}}`;
const FILL = [
  'kubectl create deployment web -n agents --image=nginx:1.27 --replicas=0',
  `kubectl patch deployment web -n agents -p '{"spec":{"replicas":2,"template":{"spec":{"nodeSelector":{"${POOL}":"small"},"containers":[{"name":"nginx","resources":{"requests":{"cpu":"600m"}}}]}}}}'`,
].join('; ');

let start: WorldSnapshot;
beforeAll(async () => {
  const lab = await Headless.create({ preset: '2' });
  await lab.run(`kubectl create namespace agents; kubectl label node devops-cluster-worker ${POOL}=general disk=ssd
    for i in 1 2; do
      lab node add gpu-$i --label ${POOL}=gpu --taint dedicated=gpu:NoSchedule
      lab node add small-$i --label ${POOL}=small --cpu 1
    done
    lab node add win --label ${POOL}=windows --os windows --taint os=windows:NoSchedule
    lab node add virtual --label eks.amazonaws.com/compute-type=fargate --taint eks.amazonaws.com/compute-type=fargate:NoSchedule`);
  await lab.settle();
  start = lab.cluster.world.snapshot();
});

async function after(...commands: string[]) {
  const lab = await Headless.restore(start, previewHost());
  for (const command of commands) {
    expect(await lab.run(command), command).toMatchObject({ exitCode: 0 });
    await lab.cluster.advance(120_000);
  }
  return lab;
}

const groupOf = ({ cluster }, name) =>
  diagramView(cluster, { follow: key }).grouping.groups.find((group) => group.name === name);

describe('a remedy', () => {
  const cpu = 'resources: {requests: {cpu: 500m}}';
  it.each([
    [
      'a taint',
      'gpu',
      { podSpec: 'tolerations: [{key: a, operator: Exists}]' },
      ['Tolerate `dedicated=gpu:NoSchedule`'],
    ],
    [
      'another pool',
      'small',
      { podSpec: `nodeSelector: {${POOL}: general}` },
      [`Select \`${POOL} in (general, small)\``],
    ],
    [
      'a slip',
      'small',
      { podSpec: `nodeSelector: {${POOL}: smal}` },
      [`Select \`${POOL}=small\` in place of \`smal\``],
    ],
    [
      'a missing label and a taint',
      'gpu',
      { podSpec: 'nodeSelector: {disk: ssd, kubernetes.io/os: linux}' },
      ['Drop the selector `disk=ssd` and tolerate `dedicated=gpu:NoSchedule`'],
    ],
    [
      'an affinity with two terms',
      'small',
      {
        podSpec: required(
          '{key: a, operator: Exists}, {key: b, operator: Exists}',
          `{key: ${POOL}, operator: In, values: [gpu]}`,
        ),
      },
      [`Select \`${POOL} in (gpu, small)\``],
    ],
    [
      'an affinity that avoids the pool',
      'small',
      { podSpec: required(`{key: ${POOL}, operator: NotIn, values: [small]}`) },
      [`Drop the affinity rule on \`${POOL}\``],
    ],
    [
      'a limit that stands for a request',
      'small',
      { container: 'resources: {limits: {cpu: 1500m}}' },
      ['Request at most `300m` of cpu, not `1500m`'],
    ],
    [
      'full nodes',
      'small',
      { container: cpu },
      ['Request at most `300m` of cpu, not `500m`', 'Give it the priority `system-node-critical`'],
    ],
    ['a bad image behind a taint', 'gpu', { image: 'busybox:none' }, []],
    ['Windows', 'windows', {}, []],
    ['another system', 'small', { podSpec: 'nodeSelector: {kubernetes.io/os: windows}' }, []],
    ['Fargate', 'fargate', {}, []],
  ])('for %s does what it says, as a command and in the file', async (_, pool, options, titles) => {
    const text = agentManifest(options);
    const lab = await after(FILL, applying(text));
    const { nodes, ready } = groupOf(lab, pool);
    expect(ready).toBe(0);
    const world = lab.cluster.world.snapshot();
    const draft = { name: 'agent.yaml', text, namespace: 'default' };
    const remedies = await findRemedies(copy, world, { source: 'cluster', key, nodes, draft });
    expect(remedies.map(({ title }) => title)).toEqual(titles);
    for (const { command, file } of remedies) {
      expect(file.text).toContain('# pinned');
      for (const way of [command, applying(file.text)]) {
        const changed = await copy(world);
        expect(await changed.run(`${way}\nsleep 120`)).toMatchObject({ exitCode: 0, stderr: '' });
        expect(groupOf(changed, pool).ready).toBe(nodes.length);
      }
    }
  });

  it('tells what else it does', async () => {
    const lab = await after(FILL, applying(agentManifest({ container: cpu })));
    const question = { source: 'cluster', key, nodes: groupOf(lab, 'small').nodes } as const;
    expect((await findRemedies(copy, lab.cluster.world.snapshot(), question))[1].effect).toBe(
      'On a copy of the cluster, both got a ready Pod. It also preempts 2 Pods (Deployment web) and replaces 1 Pod elsewhere.',
    );
  });
});

describe('lab preview on a cluster with pools', () => {
  const preview = (text, format = '') => `lab preview -f - ${format} <<'EOF'\n${text}EOF`;

  it('groups a stall that chance places, and offers a change that lets the rollout pass', async () => {
    const lab = await after(applying(agentManifest()));
    const text = agentManifest({ container: 'resources: {requests: {cpu: 1500m}}' });
    const [{ coverage, remedies }] = JSON.parse((await lab.run(preview(text, '-o json'))).stdout).daemonSets;
    const reason = 'at risk: needs 1500m cpu, which is more than is free';
    expect(coverage.groups.find(({ name }) => name === 'small')).toMatchObject({ ready: 0, gaps: [{ reason }] });
    expect(remedies.find((each) => each.reason === reason)).toMatchObject({
      groups: ['small'],
      nodes: ['small-1', 'small-2'],
      patch: expect.stringContaining('cpu: 900m'),
    });
  });

  it.each(['', '-o markdown'])('says each thing once, with "%s"', async (format) => {
    const { stdout } = await (await after()).run(preview(agentManifest(), format));
    for (const part of [
      'gpu 0 of 2, taint `dedicated` is not tolerated',
      'small 2 of 2',
      'in about',
      'key: dedicated',
      STAND_INS,
    ])
      expect(stdout.split(part), part).toHaveLength(2);
  });

  it('says that images are stand-ins even if no Pod is made', async () => {
    const lab = await after(applying(agentManifest()));
    for (const text of [agentManifest(), agentManifest({ spec: 'replicas: 1' })])
      expect((await lab.run(preview(text))).stdout).toContain(STAND_INS);
  });
});
