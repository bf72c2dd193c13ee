import { beforeAll, describe, expect, it } from 'vitest';
import type { WorldSnapshot } from '../cluster/world';
import { agentManifest, applying, patching } from '../view/fixtures';
import { Headless } from '../workstation/headless';
import { previewHost } from './host';
import { previewApply } from './preview';

const WORKER = 'devops-cluster-worker';
const TOLERATION = 'tolerations: [{key: node-role.kubernetes.io/control-plane, operator: Exists}]';
const ON_DELETE = 'updateStrategy: {type: OnDelete}';
const SURGE = 'updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}';
const HOST_PORT = 'ports: [{containerPort: 7000, hostPort: 7000}]';
const NEW_NAMESPACE = 'apiVersion: v1\nkind: Namespace\nmetadata: {name: fresh}\n---\n';
const image = 'busybox:1.37';
const agent = (options = {}) => applying(agentManifest(options));

let start: WorldSnapshot;
beforeAll(async () => {
  const lab = await Headless.create();
  await lab.run('kubectl create namespace agents');
  await lab.settle();
  start = lab.cluster.world.snapshot();
});

async function withFile(commands: string[], text: string) {
  const lab = await Headless.restore(start, previewHost());
  for (const command of commands) {
    expect(await lab.run(command), command).toMatchObject({ exitCode: 0 });
    await lab.cluster.advance(60_000);
  }
  lab.workstation.fs.write(`${lab.workstation.cwd}/agent.yaml`, text);
  return lab;
}

async function preview(commands: string[], text: string) {
  const { cluster } = await withFile(commands, text);
  const draft = { text, namespace: 'default', name: 'agent.yaml' };
  const previewed = await previewApply((world) => Headless.restore(world), cluster.world.snapshot(), draft);
  return previewed.beside('agents/agent');
}

describe('the preview', () => {
  it.each([
    ['a new DaemonSet', [], agentManifest(), '- add add'],
    ['a new DaemonSet below its new Namespace', [], NEW_NAMESPACE + agentManifest({ namespace: 'fresh' }), '- add add'],
    ['a restricted namespace', [], agentManifest({ namespace: 'default' }), '- stall stall'],
    ['a toleration', [agent()], agentManifest({ podSpec: TOLERATION }), 'add replace replace'],
    [
      'a selector',
      [agent()],
      agentManifest({ podSpec: `nodeSelector: {kubernetes.io/hostname: ${WORKER}}` }),
      '- replace remove',
    ],
    ['a new image', [agent()], agentManifest({ image }), '- replace replace'],
    [
      'a new image where a taint came later',
      [agent(), `kubectl taint node ${WORKER} a=b:NoSchedule`],
      agentManifest({ image }),
      '- remove replace',
    ],
    ['OnDelete', [agent()], agentManifest({ spec: ON_DELETE, podSpec: TOLERATION }), 'add outdate outdate'],
    ['leaving OnDelete', [agent(), agent({ spec: ON_DELETE, image })], agentManifest({ image }), '- replace replace'],
    [
      'a host port that the old Pod gives up',
      [agent({ container: HOST_PORT })],
      agentManifest({ container: HOST_PORT, image }),
      '- replace replace',
    ],
    [
      'a host port under surge',
      [agent({ container: HOST_PORT })],
      agentManifest({ container: HOST_PORT, spec: SURGE, image }),
      '- risk risk',
    ],
    ['orphans to adopt', [agent(), 'kubectl delete ds agent -n agents --cascade=orphan'], agentManifest(), '- - -'],
    ['a change outside the template', [agent()], agentManifest({ spec: 'minReadySeconds: 5' }), '- - -'],
  ])('draws %s', async (_, commands, text, expected) => {
    const [{ changes }] = (await preview(commands, text)).daemonSets;
    const nodes = ['devops-cluster-control-plane', WORKER, `${WORKER}2`];
    expect(nodes.map((name) => changes.find(({ node }) => node === name)?.action ?? '-').join(' ')).toBe(expected);
  });

  it.each([
    ['a missing namespace', [], agentManifest({ namespace: 'nowhere' }), 'namespaces "nowhere" not found'],
    ['an unknown field', [agent()], agentManifest({ spec: 'replicas: 2' }), 'unknown field "spec.replicas"'],
    ['a changed selector', [agent()], agentManifest().replaceAll('app: agent', 'app: other'), 'field is immutable'],
    ['broken YAML', [], agentManifest({ spec: 'a: [' }), 'line 8: The [ on this line is not closed'],
  ])('is a refusal for %s', async (_, commands, text, message) => {
    const result = await preview(commands, text);
    expect(result).toMatchObject({ outcome: 'refused', refusal: expect.stringContaining(message), daemonSets: [] });
    expect(JSON.stringify(result)).not.toContain('last-applied');
  });

  it('names the patched-in fields that would survive', async () => {
    const commands = [agent(), patching({ nodeSelector: { role: 'edge' } })];
    expect(await preview(commands, agentManifest({ podSpec: TOLERATION }))).toMatchObject({
      summary: 'Apply would not touch any Pod.',
      surviving: ['nodeSelector.role: edge'],
    });
  });

  it('tells taking back a command from an edit of the file', async () => {
    const commands = [agent(), `kubectl set image ds/agent -n agents main=${image}`];
    expect(await preview(commands, agentManifest())).toMatchObject({
      outcome: 'reverts',
      daemonSets: [{ changes: [{ reason: '→ busybox:1.36' }, {}] }],
    });
  });

  it('tells what preemption costs another workload', async () => {
    const commands = [
      'kubectl create deployment web -n agents --image=nginx:1.27 --replicas=0',
      'kubectl set resources deployment web -n agents --requests=cpu=1200m',
      'kubectl scale deployment web -n agents --replicas=2',
    ];
    const text = agentManifest({
      podSpec: 'priorityClassName: system-node-critical',
      container: 'resources: {requests: {cpu: 1200m}}',
    });
    expect(await preview(commands, text)).toMatchObject({
      outcome: 'trouble',
      summary: expect.stringMatching(/add 2 Pods in about \d+ s, but Deployment web would lose 2 ready Pods\.$/),
    });
  });

  it('sees that another object of the file mends a DaemonSet', async () => {
    const text = agentManifest({ podSpec: 'serviceAccountName: agent' });
    const account = 'apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: agent, namespace: agents}\n---\n';
    expect((await preview([applying(text)], account + text)).summary).toMatch(
      /^Apply would create ServiceAccount agent and add 2 Pods in about/,
    );
  });

  it('tells of Pods that fail after the rollout has ended', async () => {
    const text = agentManifest().replace("[sleep, '100000']", "[sleep, '60']");
    expect((await preview([agent()], text)).summary).toMatch(
      /replace 2 Pods in about \d+ s, but leave 2 nodes without a ready Pod/,
    );
  });

  it('says what it cannot know of an image', async () => {
    const { sections } = await preview([], agentManifest({ image: 'quay.io/example/agent:1.0' }));
    expect(sections.at(-1)).toEqual({
      heading: 'What the lab cannot know',
      items: [expect.stringContaining('does not know quay.io/example/agent:1.0'), expect.stringContaining('stand-ins')],
    });
  });
});

describe('lab preview', () => {
  it('changes nothing', async () => {
    const lab = await withFile([agent()], agentManifest({ image }));
    const before = lab.cluster.world.snapshot();
    expect((await lab.run('lab preview -f agent.yaml')).stdout).toMatch(
      /^Apply would change agents\/agent and replace 2/,
    );
    const after = lab.cluster.world.snapshot();
    const changed = [...after.tables].filter(([name, rows]) => before.tables.get(name) !== rows);
    expect([after.random, changed.map(([name]) => name)]).toEqual([before.random, ['shell']]);
  });

  it.each([
    'lab preview -f agent.yaml -o json',
    'lab preview --filename=agent.yaml -ojson',
    'cat agent.yaml | lab preview -f - -o=json',
    'lab preview -f <(cat agent.yaml) --output json',
    '(mkdir sub; cd sub; lab preview -f ../agent.yaml -o json)',
    "sed '/namespace:/d' agent.yaml | lab preview -f - -n agents -o json",
    "sed 's/$/\\r/' agent.yaml > 'a, b.yaml'; lab preview -f 'a, b.yaml' -o json",
  ])('prints JSON for %s', async (command) => {
    const lab = await withFile([agent()], agentManifest({ image }));
    expect(JSON.parse((await lab.run(command)).stdout).daemonSets).toMatchObject([
      { namespace: 'agents', name: 'agent', outcome: 'completes', status: { updatedNumberScheduled: 2 } },
    ]);
  });

  it.each([
    ['lab preview', 'usage: lab preview -f FILE'],
    ['lab preview -f nothing.yaml', 'the path "nothing.yaml" does not exist'],
    ['lab preview -f .', 'is a directory'],
    ['lab preview -f agent.yaml -o yaml', '-o takes json or markdown, not "yaml"'],
    ['seq 200000 | lab preview -f -', 'at most 1024 KiB'],
  ])('refuses %s', async (command, message) => {
    const lab = await withFile([], agentManifest());
    expect(await lab.run(command)).toMatchObject({ stdout: '', stderr: expect.stringContaining(message), exitCode: 1 });
  });
});
