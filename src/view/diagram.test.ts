import { beforeAll, describe, expect, it } from 'vitest';
import type { WorldSnapshot } from '../cluster/world';
import { Headless } from '../workstation/headless';
import { coverageView } from './coverage';
import { diagramView } from './diagram';
import { agentManifest, applying } from './fixtures';
import { commonPrefix } from './nodes';

const WORKER = 'devops-cluster-worker';
const follow = 'agents/agent';
const TOLERATION = 'tolerations: [{key: node-role.kubernetes.io/control-plane, operator: Exists}]';
const SURGE = 'updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}';
const agent = (options = {}) => applying(agentManifest(options));

let start: WorldSnapshot;
beforeAll(async () => {
  const lab = await Headless.create();
  await lab.run('kubectl create namespace agents');
  await lab.settle();
  start = lab.cluster.world.snapshot();
});

async function after(...commands: string[]) {
  const lab = await Headless.restore(start);
  for (const command of commands) {
    expect(await lab.run(command), command).toMatchObject({ exitCode: 0 });
    await lab.cluster.advance(60_000);
  }
  return lab;
}

describe('the verdict on a worker', () => {
  const affinity =
    'affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}}}';
  const missingPath = 'volumes: [{name: logs, hostPath: {path: /nowhere, type: Directory}}]';
  const enforce = 'kubectl label ns agents pod-security.kubernetes.io/enforce=restricted';

  it.each([
    [
      'a selector that does not match',
      [agent({ podSpec: 'nodeSelector: {disk: ssd}' })],
      'excluded',
      'nodeSelector',
      'needs disk=ssd',
      'nodeSelector.disk',
    ],
    [
      'an affinity that does not match',
      [agent({ podSpec: affinity })],
      'excluded',
      'affinity',
      'needs the label disk',
      'matchExpressions.0',
    ],
    [
      'a taint',
      [`kubectl taint node ${WORKER} a=b:NoSchedule`, agent()],
      'excluded',
      'taints',
      'a=b:NoSchedule is not tolerated',
      'tolerations',
    ],
    [
      'a taint added later',
      [agent(), `kubectl taint node ${WORKER} a=b:NoSchedule`],
      'excluded',
      'taints',
      'stays, but would not be created again',
      'tolerations',
    ],
    [
      'Pod Security',
      [enforce, agent()],
      'blocked',
      'admission',
      'refused by Pod Security (restricted)',
      'securityContext',
    ],
    [
      'Pod Security enforced later',
      [agent(), enforce],
      'eligible',
      'admission',
      'stays, but would not be created again',
      'securityContext',
    ],
    [
      'requests that do not fit',
      [agent({ container: 'resources: {requests: {cpu: 900}}' })],
      'blocked',
      'scheduler',
      'needs 900 cpu',
      'containers.0.resources',
    ],
    [
      'an image that does not exist',
      [agent({ image: 'busybox:9.99' })],
      'blocked',
      'kubelet',
      'cannot pull busybox:9.99',
      'containers.0.image',
    ],
    [
      'a failing probe',
      [agent({ container: "readinessProbe: {exec: {command: ['false']}}" })],
      'blocked',
      'kubelet',
      'its readiness probe fails',
      'readinessProbe',
    ],
    [
      'a missing host path',
      [agent({ podSpec: missingPath, container: 'volumeMounts: [{name: logs, mountPath: /l}]' })],
      'blocked',
      'kubelet',
      'cannot mount the volume logs',
      'volumes.0',
    ],
    [
      'a command that exits',
      [agent().replace("[sleep, '100000']", "[sh, -c, 'exit 3']")],
      'blocked',
      'kubelet',
      'main keeps exiting, with code 3',
      'command',
    ],
    ['a stopped node', [agent(), `docker stop ${WORKER}`], 'excluded', 'taints', 'the node is stopped', 'tolerations'],
  ])('%s', async (_, commands, standing, gate, reason, path) => {
    const { cluster } = await after(...commands);
    const { verdict } = diagramView(cluster, { follow }).nodes.find(({ name }) => name === WORKER)!;
    expect(verdict).toMatchObject({ standing, reason: expect.stringContaining(reason) });
    expect(verdict!.gates.find(({ result }) => result === 'failed')).toMatchObject({
      name: gate,
      path: expect.stringContaining(path),
    });
  });

  it('passes every gate for a running Pod, and reaches no gate after a taint', async () => {
    const [controlPlane, worker] = diagramView((await after(agent())).cluster, { follow }).nodes;
    expect(worker!.verdict!.reason).toBeUndefined();
    expect(worker!.verdict!.gates.map(({ result }) => result)).toEqual(Array(6).fill('passed'));
    expect(controlPlane!.verdict!.gates.map(({ result }) => result)).toEqual([
      'passed',
      'passed',
      'failed',
      ...Array(3).fill('not-reached'),
    ]);
  });
});

describe('the view', () => {
  it('is plain JSON that time alone does not change', async () => {
    const { cluster } = await after(agent());
    const view = diagramView(cluster, { follow });
    await cluster.advance(3_600_000);
    expect(diagramView(cluster, { follow })).toStrictEqual(JSON.parse(JSON.stringify(view)));
  });

  it('falls back to the newest DaemonSet, and to none', async () => {
    const lab = await after(agent());
    expect(diagramView(lab.cluster, {}).daemonSet?.key).toBe(follow);
    await lab.run('kubectl delete ds --all -A');
    expect(diagramView(lab.cluster)).toMatchObject({ choices: [], nodes: [{ pods: [] }, { pods: [] }, { pods: [] }] });
  });

  it('shows the old Pod beside the new during a surge', async () => {
    const { cluster } = await after(agent({ spec: SURGE }), agent({ spec: SURGE, image: 'busybox:9.99' }));
    expect(diagramView(cluster, { follow }).nodes[1]!.pods).toMatchObject([
      { old: true, revision: 1, state: 'ready' },
      { old: false, revision: 2, state: 'failing' },
    ]);
  });

  it('lists a Deployment’s Pods, but not those of the cluster itself', async () => {
    const { cluster } = await after('kubectl create deployment web -n agents --image=nginx:1.27 --replicas=3');
    const others = diagramView(cluster).nodes.flatMap((node) => node.otherPods);
    expect(others.map(({ owner }) => owner)).toEqual(Array(3).fill('Deployment web'));
  });

  it.each([false, true])('draws a DaemonSet that does not exist as empty nodes (concealed: %s)', async (conceal) => {
    const view = diagramView((await after(agent())).cluster, { follow: 'agents/other', conceal });
    expect(view.daemonSet).toMatchObject({ key: 'agents/other', name: 'other' });
    expect(view.daemonSet!.counts).toBeUndefined();
    expect(view.choices).toContain('agents/other');
    expect(view.nodes.flatMap((node) => node.pods)).toEqual([]);
  });

  it('shows one Deployment’s Pods beside the DaemonSet’s', async () => {
    const create = (name: string) => `kubectl create deployment ${name} -n agents --image=nginx:1.27 --replicas=2`;
    const { cluster } = await after(agent(), create('web'), create('shop'));
    const view = diagramView(cluster, { follow, beside: 'agents/web' });
    expect(view.beside).toEqual({ key: 'agents/web', name: 'web', counts: { replicas: 2, ready: 2 } });
    expect(view.nodes.flatMap((node) => node.besidePods!.map(({ name }) => name.slice(0, 4)))).toEqual([
      'web-',
      'web-',
    ]);
    expect(diagramView(cluster, { follow, beside: 'agents/web', concealNodes: true }).beside).toBeUndefined();
  });

  it('knows when the image matters, and how long a deleted Pod has', async () => {
    const imageChanged = async (...commands: string[]) =>
      diagramView((await after(...commands)).cluster, { follow }).daemonSet!.imageChanged;
    expect(await imageChanged(agent(), agent({ podSpec: TOLERATION }))).toBe(false);
    expect(await imageChanged(agent(), agent({ image: 'busybox:1.37' }))).toBe(true);
    const lab = await after(agent());
    await lab.run('kubectl delete pods --all -n agents --wait=false');
    const { from, until } = diagramView(lab.cluster, { follow }).nodes[1]!.pods[0]!.grace!;
    expect(until - from).toBe(2000);
    expect(Math.abs(from - lab.cluster.world.now)).toBeLessThan(1500);
  });

  it('gives nothing away when concealed', async () => {
    const { cluster } = await after(agent({ container: "readinessProbe: {exec: {command: ['false']}}" }));
    const previewed = { drafted: [], beside: () => ({ summary: 'Apply would…' }) };
    const view = diagramView(cluster, { follow, previewed, conceal: true });
    expect(JSON.stringify(view)).not.toMatch(/"(preview|verdict|tolerated|powered|failing)"|"relevant":true/);
    expect(JSON.stringify(coverageView(cluster, { conceal: true }))).not.toMatch(/"(reason|excluded|failing)"/);
    expect(view.nodes[1]!.pods).toMatchObject([{ status: 'Running', ready: '0/1' }]);
  });

  it('covers every DaemonSet on every node', async () => {
    const { daemonSets, nodes } = coverageView((await after(agent())).cluster);
    const column = (key: string) =>
      nodes.map(({ cells }) => cells[daemonSets.findIndex((each) => each.key === key)]!.state);
    expect(column(follow)).toEqual(['excluded', 'ready', 'ready']);
    expect(column('kube-system/kube-proxy')).toEqual(['ready', 'ready', 'ready']);
  });

  it.each([
    [['devops-cluster-control-plane', 'devops-cluster-worker'], 'devops-cluster-'],
    [['devops-cluster-control-plane'], 'devops-cluster-'],
    [['node-1', 'node-2'], ''],
    [['a-one', 'b-two'], ''],
    [[], ''],
  ])('shortens %j by %j', (names, prefix) => expect(commonPrefix(names)).toBe(prefix));
});
