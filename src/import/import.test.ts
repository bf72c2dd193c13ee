import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkWorld } from '../cluster/check-world';
import { toYaml } from '../kubectl/printers/yaml';
import { Headless } from '../workstation/headless';
import { importCluster } from './fresh';
import { labHost } from './host';
import { reportText } from './report';
import { agentManifest, asList, cloudObjects, PASSWORD, PROVIDERS } from './samples';

const DUMPS = 'e2e/dumps';
const recorded = (name, file = 'dump.txt') => readFileSync(`${DUMPS}/${name}/${file}`, 'utf8');
const json = (value) => `${JSON.stringify(value, undefined, 4)}\n`;
const yaml = (value) => toYaml(JSON.parse(json(value)));
const everything = (world) => JSON.stringify([...world.tables].map(([name, rows]) => [name, [...rows]]));
const { eks } = PROVIDERS;
const sample = (nodes = 6) => JSON.parse(json(cloudObjects(eks, nodes)));
const named = (objects, name) => objects.find(({ metadata }) => metadata.name === name);

async function open(text) {
  const { world, report } = await importCluster(typeof text === 'string' ? text : json(asList(text)));
  const lab = await Headless.restore(world, labHost());
  const write = (manifest) => lab.workstation.fs.write(`${lab.workstation.cwd}/change.yaml`, manifest);
  const out = async (command) => {
    const { stdout, stderr } = await lab.run(command);
    return stdout + stderr;
  };
  async function preview(manifest) {
    write(typeof manifest === 'string' ? manifest : yaml(manifest));
    return JSON.parse(await out('lab preview -f change.yaml -o json')).daemonSets[0];
  }
  return { lab, world, report, said: reportText(report), write, out, preview };
}

describe.each(readdirSync(DUMPS))('the real cluster of %s', (name) => {
  it('has its counts, and the forecast of a change is what it then did', async () => {
    const { report, preview, world } = await open(recorded(name));
    // Where a node was tainted after its Pods had started, the real status lags, and the report says so.
    expect(report.differences.flatMap(({ items }) => items.filter((item) => !item.endsWith('out of date.')))).toEqual(
      [],
    );
    checkWorld(world);
    const { status } = await preview(recorded(name, 'change.yaml'));
    expect({ updatedNumberScheduled: 0, ...status }).toMatchObject(JSON.parse(recorded(name, 'after.json')));
  });
});

describe.each(Object.entries(PROVIDERS))('a cluster on %s', (_, provider) => {
  it('keeps its nodes and Pods, and can roll its agent onto the pool that it misses', async () => {
    const objects = cloudObjects(provider, 6);
    const { lab, out, report, preview } = await open(yaml(asList(objects)));
    expect(report.summary).toBe('Imported 6 nodes, 1 DaemonSet and 17 Pods. The lab’s counts agree with the dump’s.');
    await lab.advance(3_600_000);
    expect((await out('kubectl get pods -A --no-headers')).match(/ 1\/1 +Running +0 +30d$/gm)).toHaveLength(17);
    expect(await out('kubectl get ds -A -o name')).toBe('daemonset.apps/agent\n');

    const change = agentManifest(provider);
    Object.assign(change.spec.template.spec, { tolerations: [{ key: 'dedicated', operator: 'Exists' }] });
    change.spec.template.spec.containers[0].image += '-next';
    expect(await preview(change)).toMatchObject({ outcome: 'completes', pods: { added: 1, replaced: 5 } });
    await out('kubectl apply -f change.yaml; sleep 600');
    for (const { metadata, spec, status } of objects.slice(0, 6)) {
      const node = lab.cluster.api.get('Node', undefined, metadata.name);
      expect(node).toMatchObject({
        metadata: { labels: metadata.labels },
        status: { allocatable: status.allocatable },
      });
      expect([node.spec.taints, node.status.nodeInfo.kubeletVersion]).toEqual([spec.taints, provider.version]);
      expect(node.status.conditions).toContainEqual(expect.objectContaining({ type: 'KernelDeadlock' }));
    }
  });
});

describe('values', () => {
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'agent', namespace: 'logging' } };
  const configMap = { ...secret, kind: 'ConfigMap', data: { settings: `password: ${PASSWORD}\nnaïve: true\n` } };
  const applied = (manifest, stored = manifest) => ({
    ...stored,
    metadata: {
      ...stored.metadata,
      annotations: {
        'kubectl.kubernetes.io/last-applied-configuration': `${JSON.stringify({ ...manifest, metadata: { annotations: {}, ...manifest.metadata } })}\n`,
        'kapp.k14s.io/original': JSON.stringify(manifest),
      },
    },
  });
  const files = [agentManifest(eks), configMap, { ...secret, data: { key: btoa(PASSWORD) } }];
  const objects = () => [...sample(), ...files.slice(1).map((each) => applied(each))];

  it('are nowhere in the world, and nor are logs', async () => {
    const dump = objects();
    named(dump, 'agent-0').status.containerStatuses[0].lastState = { terminated: { exitCode: 1, message: PASSWORD } };
    const log = 'logs for container agent of pod logging/agent-0 ====';
    const custom = {
      apiVersion: 'example.com/v1',
      kind: 'Node',
      metadata: { name: 'db' },
      spec: { password: PASSWORD },
    };
    const { world, said } = await open(
      `${json(asList([...dump, custom]))}==== START ${log}\n${PASSWORD}==== END ${log}\n`,
    );
    for (const value of [PASSWORD, btoa(PASSWORD)]) expect(everything(world) + said).not.toContain(value);
    expect(said).toMatch(/The logs of 1 container\.\n.*1 of kind Node\.example\.com/);
  });

  it('do not make an unchanged manifest look changed, however it is applied', async () => {
    const { lab, out, write, preview } = await open(objects());
    expect((await preview(files.map(yaml).join('---\n'))).outcome).toBe('unchanged');
    expect(await out('kubectl diff -f change.yaml')).toBe('');
    expect((await out('kubectl apply -f change.yaml')).match(/ unchanged$/gm)).toHaveLength(3);
    const data = () => lab.cluster.api.get('Secret', 'logging', 'agent').data;
    const before = data();
    write([files[0], { ...secret, stringData: { key: PASSWORD } }].map(yaml).join('---\n'));
    await out(`kubectl apply -f change.yaml; kubectl apply --server-side --force-conflicts -f change.yaml`);
    await out(`kubectl replace -f change.yaml; kubectl set env ds/agent -n logging PASSWORD=${PASSWORD}`);
    expect([await out('kubectl get ds agent -n logging -o jsonpath={.metadata.generation}'), data()]).toEqual([
      '4',
      before,
    ]);
  });

  it('count as a change when they differ', async () => {
    const { preview } = await open(objects());
    const change = yaml(agentManifest(eks)).replace(`value: ${PASSWORD}`, 'value: another');
    expect(await preview(change)).toMatchObject({ outcome: 'completes', pods: { replaced: 5 } });
  });
});

describe('what is not well', () => {
  const fail = (pod, reason, more = {}) => {
    pod.status.phase = more.lastState ? 'Running' : 'Pending';
    pod.status.conditions[1].status = 'False';
    Object.assign(pod.status.containerStatuses[0], { ready: false, state: { waiting: { reason } }, ...more });
  };

  it('stays so: Pods', async () => {
    const dump = sample();
    fail(named(dump, 'agent-0'), 'CrashLoopBackOff', { restartCount: 7, lastState: { terminated: { exitCode: 2 } } });
    fail(named(dump, 'agent-1'), 'ContainerCreating');
    const { out, said } = await open(dump);
    expect(said).toContain('DaemonSet logging/agent: ready is 3 here and was 5.');
    expect(await out('sleep 900; kubectl get pods -n logging')).toMatch(
      /CrashLoopBackOff +7 .*\n.* ContainerCreating /,
    );
  });

  it.each([
    ['ImagePullBackOff', {}, /ErrImagePull|ImagePullBackOff/],
    ['CrashLoopBackOff', { lastState: { terminated: { exitCode: 1 } } }, /Error|CrashLoopBackOff/],
    ['CreateContainerConfigError', {}, /CreateContainerConfigError|ContainerCreating/],
  ])('comes back in a new Pod if every Pod had %s', async (reason, more, status) => {
    const dump = sample(2);
    for (const name of ['agent-0', 'agent-1']) fail(named(dump, name), reason, more);
    const { out } = await open(dump);
    await out('kubectl delete pods -n logging --all; sleep 60');
    expect(await out('kubectl get pods -n logging --no-headers | head -1')).toMatch(status);
  });

  it('stays so: nodes', async () => {
    const dump = sample();
    dump[0].status.conditions[1].status = 'Unknown';
    dump[1].status.conditions[1].status = 'False';
    dump[2].status.conditions.push({ type: 'DiskPressure', status: 'True' });
    dump[3].spec.unschedulable = true;
    const { lab, out } = await open(dump);
    await out('sleep 200');
    expect(lab.cluster.api.list('Node').map(({ spec }) => spec.taints?.[0].key.replace(/.*\//, ''))).toEqual([
      'unreachable',
      'not-ready',
      'disk-pressure',
      'unschedulable',
      undefined,
      'dedicated',
    ]);
    expect(lab.cluster.api.podsOn(dump[2].metadata.name).map(({ status }) => status.phase)).toEqual(
      Array(3).fill('Running'),
    );
  });
});

describe('a dump that lacks something', () => {
  const only = (...kinds) => sample().filter(({ kind }) => kinds.includes(kind));

  it('may be nodes alone', async () => {
    const { out, report } = await open(only('Node'));
    expect(report.summary).toMatch(/^Imported 6 nodes\./);
    await out('kubectl create deployment web --image=nginx; sleep 10');
    expect(await out('kubectl get pods -A --no-headers')).toMatch(/^default +web-\S+ +1\/1 +Running.*\n$/);
  });

  it('is supplied with what its Pods refer to', async () => {
    const { said } = await open(sample());
    for (const line of [
      '1 ServiceAccount: logging/agent.',
      '1 Secret: logging/agent.',
      '1 PriorityClass: agents.',
      '1 ReplicaSet:',
      '3 Namespaces:',
    ])
      expect(said).toContain(line);
  });

  it('gets guessed nodes, and is told so', async () => {
    const { said } = await open(only('DaemonSet', 'Pod'));
    expect(said).toMatch(/desired is 6 here and was 5[^]*6 nodes: .* guessed/);
  });

  it('starts the Pods of its DaemonSets', async () => {
    const { report } = await open(only('Node', 'DaemonSet'));
    expect(report.differences[0].items).toEqual([expect.stringMatching(/^5 Pods that the dump lacks started here/)]);
  });

  it('does not double the Pods of a Deployment whose ReplicaSet it lacks', async () => {
    const dump = sample();
    const { nodeName: _node, ...spec } = named(dump, 'shop-0-0-5d4f-0').spec;
    const labels = { app: 'shop-0-0' };
    const metadata = { name: 'shop-0-0', namespace: 'team-0' };
    const deployment = {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { replicas: 6, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
    };
    const { report, out } = await open([...dump, deployment]);
    expect(report.differences).toEqual([]);
    expect(await out('kubectl get deployments -A')).toMatch(/shop-0-0 +6\/6 +6 +6/);
  });
});

describe('the text', () => {
  const list = yaml(asList(sample()));
  const [nodes, rest] = [sample().slice(0, 6), sample().slice(6)];

  it.each([
    ['with Windows line ends and a mark', `\ufeff${list.replaceAll('\n', '\r\n')}`],
    [
      'with the prompts and a warning',
      `$ kubectl get all -A -o yaml\nWarning: v1 Endpoints is deprecated\n${list}me@laptop:~$ `,
    ],
    ['appended to another', yaml(asList(nodes)) + yaml(asList(rest))],
    ['as YAML and then JSON on one line', `${yaml(asList(nodes))}${JSON.stringify(asList(rest))}\n`],
    ['as separate documents', sample().map(yaml).join('---\n')],
    ['twice', list + list],
    [
      'with its items indented',
      list.replace(/(?<=^items:\n)[^]*?(?=^kind: List)/m, (items) => items.replace(/^(?=.)/gm, '  ')),
    ],
  ])('is read %s', async (_, text) => {
    expect((await open(text)).report.summary).toMatch(/^Imported 6 nodes, 1 DaemonSet and 17 Pods\. .* agree/);
  });

  it('may have fields of other versions, and objects that cannot be read', async () => {
    const dump = sample();
    dump[0].status.declaredFeatures = ['Future'];
    named(dump, 'shop-0-1-0').spec.containers = 'none';
    const { said } = await open(dump);
    expect(said).toMatch(
      /16 Pods[^]*another version of Kubernetes: declaredFeatures\.\n {2}Pod team-1\/shop-0-1-0, because/,
    );
  });

  const middle = list.indexOf('- apiVersion', list.length / 2);
  it.each([
    ['NAME     STATUS   ROLES\nworker   Ready    <none>\n', 'This is a table'],
    ['Name:               worker\nRoles:              <none>\n', 'kubectl describe'],
    ['error: You must be logged in to the server (Unauthorized)\n', 'It said: error: You must be logged in'],
    ['', 'no Kubernetes objects'],
    [list.slice(0, middle), 'The end of the output is missing'],
    [list.slice(0, middle + 100), 'The end of the output is missing'],
    [list.slice(middle), 'The start of the output is missing'],
    [list.slice(middle + 100), 'The start of the output is missing'],
    [json(asList(sample())).slice(0, 5000), 'The end of the output is missing'],
    [json(asList(sample())).slice(5000), 'The start of the output is missing'],
    [`${list}==== START logs for container a of pod b/c ====\nline\n`, 'The end of the output is missing'],
    [list.replace('  spec:', '  spec: ['), /^Line \d+ is not valid YAML/],
    [yaml(agentManifest(eks)), 'This has no nodes'],
    [json(asList(cloudObjects(eks, 501, 0))), 'at most 500 nodes'],
  ])('is refused with its cause: %#', async (text, cause) => {
    await expect(importCluster(text)).rejects.toThrow(cause);
  });
});

describe('lab import', () => {
  it('replaces the cluster, kind’s own DaemonSets too, and changes nothing if it refuses', async () => {
    const lab = await Headless.create(undefined, labHost());
    lab.workstation.fs.write(`${lab.workstation.cwd}/cluster.yaml`, yaml(asList(sample())));
    expect((await lab.run('kubectl get nodes | lab import -')).stderr).toContain('This is a table');
    expect((await lab.run('kubectl get ds -A -o name')).stdout).toContain('kindnet');
    for (const _time of [1, 2]) {
      expect((await lab.run('lab import cluster.yaml')).stdout).toContain('counts agree');
      expect((await lab.run('sleep 600; kubectl get ds -A --no-headers')).stdout).toMatch(
        /^logging +agent +5 +5 +5 +5 +5 .*\n$/,
      );
    }
    checkWorld(lab.cluster.world.snapshot());
  });

  it('takes what the lab itself prints, static Pods too', async () => {
    const lab = await Headless.create(undefined, labHost());
    const pods = async () => (await lab.run('kubectl get pods -A -o wide')).stdout.replace(/\d+[smh]\w*| +/g, '');
    const before = await pods();
    expect(
      (await lab.run('kubectl get nodes,ns,ds,deploy,rs,pods,sa -A -o yaml | lab import -; sleep 60')).stdout,
    ).toContain('counts agree');
    expect(await pods()).toBe(before);
  });
});
