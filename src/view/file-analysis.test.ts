import { beforeAll, describe, expect, it } from 'vitest';
import type { WorldSnapshot } from '../cluster/world';
import { lineOf } from '../protocol/file-analysis';
import { Headless } from '../workstation/headless';
import { analyseFile } from './file-analysis';
import { agentManifest, applying, patching } from './fixtures';
import { ifUnchanged } from './unchanged';

const FILE = agentManifest();

let start: WorldSnapshot;
beforeAll(async () => {
  const lab = await Headless.create();
  await lab.run('kubectl create namespace agents; kubectl label node devops-cluster-worker disktype=ssd');
  await lab.run('kubectl taint node devops-cluster-worker2 dedicated=gpu:NoSchedule');
  await lab.cluster.advance(5000);
  start = lab.cluster.world.snapshot();
});

async function after(...commands: string[]) {
  const lab = await Headless.restore(start);
  for (const command of commands) {
    expect(await lab.run(command), command).toMatchObject({ exitCode: 0 });
    await lab.cluster.advance(20_000);
  }
  const analyse = (text: string, conceal = false) =>
    analyseFile(lab.cluster, { name: 'agent.yaml', text, namespace: 'default', conceal });
  return { lab, analyse };
}

describe('drift', () => {
  const selector = patching({ nodeSelector: { role: 'edge' } });
  const probe = patching({ containers: [{ name: 'main', readinessProbe: { exec: { command: ['true'] } } }] });
  const withSelector = agentManifest({ podSpec: 'nodeSelector:\n  role: edge' });

  it.each([
    ['a patched selector', FILE, selector, ['+nodeSelector:', '+role: edge']],
    [
      'a patched toleration',
      FILE,
      patching({ tolerations: [{ operator: 'Exists' }] }),
      ['+tolerations:', '+- operator: Exists'],
    ],
    [
      'a new image',
      FILE,
      'kubectl set image ds/agent -n agents main=busybox:1.37',
      ['-image: busybox:1.36 # pinned', '+image: busybox:1.37 # pinned'],
    ],
    ['a probe, without its defaults', FILE, probe, ['+readinessProbe:', '+exec:', '+command:', '+- "true"']],
    [
      'a sidecar, without its defaults',
      FILE,
      patching({ containers: [{ name: 'side', image: 'busybox:1.37' }] }),
      ['+- image: busybox:1.37', '+name: side'],
    ],
    ['a removed selector', withSelector, patching({ nodeSelector: null }), ['-nodeSelector:', '-role: edge']],
    ['a label', FILE, 'kubectl label ds agent -n agents constructor=x', ['+labels:', '+constructor: x']],
  ])('is brought in for %s', async (_, text, command, expected) => {
    const { lab, analyse } = await after(applying(text), command);
    const drift = analyse(text).drift!;
    const changed = drift.hunks.flatMap(({ lines }) => lines).filter(({ type }) => type !== 'same');
    expect(changed.map((line) => (line.type === 'added' ? '+' : '-') + line.text.trim())).toEqual(expected);
    expect(drift.objects).toEqual(['daemonset/agent']);
    expect(analyse(drift.text).drift).toBeUndefined();
    expect(ifUnchanged(lab.cluster.api, { text: drift.text, namespace: 'default' })).toEqual([]);

    const generation = () => lab.cluster.api.get('DaemonSet', 'agents', 'agent')!.metadata.generation;
    const before = generation();
    await lab.run(applying(drift.text));
    expect(generation()).toBe(before);
  });

  const service = 'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {type: NodePort, ports: [{port: 80}]}\n';
  it.each([
    ['an applied file', [applying(FILE)], FILE],
    ['the file’s own edits', [applying(FILE)], agentManifest({ image: 'busybox:1.37', podSpec: 'hostPID: true' })],
    ['the file’s own removals', [applying(withSelector)], FILE],
    [
      'a field that the file has edited too',
      [applying(FILE), selector],
      agentManifest({ podSpec: 'nodeSelector: {role: core}' }),
    ],
    [
      'edits after kubectl create',
      [applying(FILE).replace('apply', 'create')],
      agentManifest({ image: 'busybox:1.37' }),
    ],
    ['what the server fills in', [applying(service)], service],
    ['a file never applied', [], FILE],
    ['broken YAML', [applying(FILE), selector], `${FILE}  a: [`],
  ])('is absent for %s', async (_, commands, text) =>
    expect((await after(...commands)).analyse(text).drift).toBeUndefined(),
  );

  it('keeps the file’s own edits, its other documents and its line ends', async () => {
    const { analyse } = await after(applying(FILE).replace('apply', 'create'), selector);
    const file = (podSpec: string) =>
      `---\n${service}---\n${agentManifest({ image: 'busybox:1.37', podSpec })}`.replaceAll('\n', '\r\n');
    expect(analyse(file('')).drift?.text).toBe(file('nodeSelector:\n  role: edge'));
  });

  it('lets a field be removed once it is brought in and applied, and says so until then', async () => {
    const { lab, analyse } = await after(applying(FILE), selector);
    expect(analyse(FILE).advice).toMatchObject([{ message: expect.stringMatching(/keep nodeSelector.role: edge/) }]);
    await lab.run(applying(analyse(FILE).drift!.text));
    await lab.run(applying(FILE));
    expect(lab.cluster.api.get('DaemonSet', 'agents', 'agent')!.spec.template.spec!.nodeSelector).toBeUndefined();
  });
});

describe('advice', () => {
  const affinity = (key: string) =>
    `affinity:\n  nodeAffinity:\n    requiredDuringSchedulingIgnoredDuringExecution:\n      nodeSelectorTerms:\n        - matchExpressions:\n            - {key: ${key}, operator: In, values: [ssd]}`;
  const hostPath = {
    podSpec: 'volumes: [{name: logs, hostPath: {path: /var/log}}]',
    container: 'volumeMounts:\n  - name: logs\n    mountPath: /logs',
  };

  it.each([
    [
      'a slip in a selector’s key',
      { podSpec: 'nodeSelector:\n  diskType: ssd' },
      'The nearest is disktype=ssd',
      'diskType',
      true,
    ],
    [
      'a slip in a selector’s value',
      { podSpec: 'nodeSelector:\n  disktype: sdd' },
      'The nearest is disktype=ssd',
      'sdd',
      true,
    ],
    [
      'a value that no node has',
      { podSpec: 'nodeSelector:\n  disktype: nvme' },
      'The nearest is disktype=ssd',
      'nvme',
      false,
    ],
    ['a label that no node has', { podSpec: 'nodeSelector:\n  rack: r1' }, 'kubectl label node', 'rack', false],
    [
      'labels on different nodes',
      { podSpec: 'nodeSelector: {disktype: ssd, kubernetes.io/hostname: devops-cluster-worker2}' },
      'at once',
      'nodeSelector',
      false,
    ],
    ['a slip in an affinity', { podSpec: affinity('disktyp') }, 'The nearest is disktype=ssd', 'disktyp', true],
    [
      'the master label',
      { podSpec: "nodeSelector:\n  node-role.kubernetes.io/master: ''" },
      'replaced that key',
      'master',
      true,
    ],
    [
      'keeping off the master label',
      { podSpec: affinity('node-role.kubernetes.io/master').replace('In, values: [ssd]', 'DoesNotExist') },
      'rules out no node',
      'master',
      true,
    ],
    [
      'the master taint',
      { podSpec: 'tolerations:\n  - key: node-role.kubernetes.io/master\n    effect: NoSchedule' },
      'replaced the master key',
      'master',
      true,
    ],
    [
      'a toleration’s effect',
      { podSpec: 'tolerations:\n  - key: dedicated\n    value: gpu\n    effect: NoExecute' },
      'its effect is "NoExecute", not "NoSchedule"',
      'NoExecute',
      true,
    ],
    [
      'a toleration’s value',
      { podSpec: 'tolerations:\n  - key: dedicated' },
      'its value is "", not "gpu"',
      'dedicated',
      true,
    ],
    ['replicas', { spec: 'replicas: 3' }, 'no replicas field', 'replicas', true],
    [
      'requests that fit nowhere',
      { container: 'resources: {requests: {memory: 900Gi}}' },
      'fit no eligible node',
      'resources',
      false,
    ],
    ['a writable hostPath', hostPath, 'can write to /var/log', '- name: logs', true],
    ['Pod Security', { namespace: 'default' }, 'enforces the restricted', 'name: main', false],
  ])('is given on %s', async (_, options, message, onLine, fixable) => {
    const { analyse } = await after();
    const text = agentManifest(options);
    const { advice } = analyse(text);
    expect(advice).toMatchObject([{ message: expect.stringContaining(message) }]);
    const { line, fix } = advice[0]!;
    expect(text.split('\n')[line - 1]).toContain(onLine);
    expect(fix && analyse(fix.text).advice).toEqual(fixable ? [] : undefined);
    expect(analyse(text, true).advice).toEqual([]);
  });

  it.each([
    ['a plain manifest', {}],
    [
      'both control-plane keys',
      { podSpec: 'tolerations: [{key: node-role.kubernetes.io/master}, {key: node-role.kubernetes.io/control-plane}]' },
    ],
    ['a mount that is writable on purpose', { ...hostPath, container: `${hostPath.container}\n    readOnly: false` }],
  ])('is not given on %s', async (_, options) =>
    expect((await after()).analyse(agentManifest(options)).advice).toEqual([]),
  );

  it('copes with every stage of typing a manifest', async () => {
    const { lab, analyse } = await after(applying(FILE), patching({ hostPID: true }));
    const text = agentManifest({
      ...hostPath,
      podSpec: `${hostPath.podSpec}\n${affinity('disktyp')}\ntolerations:\n  - key: dedicated`,
    });
    for (let length = 0; length < text.length; length++) {
      const draft = { text: text.slice(0, length), namespace: 'default' };
      expect(analyse(draft.text).text).toBe(draft.text);
      expect(() => ifUnchanged(lab.cluster.api, draft)).not.toThrow();
    }
  });
});

it('finds the line of a field, or of its nearest ancestor', async () => {
  const { outlines } = (await after()).analyse(`apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n---\n${FILE}`);
  expect(outlines.map(({ key }) => key)).toEqual(['a', 'agents/agent']);
  const paths = ['spec.template.spec.containers.0.image', 'spec.template.spec.tolerations.0', 'status'];
  expect(paths.map((path) => lineOf(outlines[1]!, path))).toEqual([21, 17, 6]);
});
