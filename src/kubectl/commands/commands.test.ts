import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import type { WorldSnapshot } from '../../cluster/world';
import { Headless } from '../../workstation/headless';
import type { KubectlHost } from '../command';
import { allCommands } from '.';

const AGENT = `apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      nodeSelector: {kubernetes.io/os: linux}
      containers:
        - name: main
          image: busybox:1.36
          command: [sh, -c, 'trap exit TERM; for i in 1 2 3; do echo tick $i; sleep 100 & wait; done']
`;
const WORKER = 'devops-cluster-worker';
const field = (path: string) => `kubectl get ds agent -o jsonpath='{${path}}'`;

let running: WorldSnapshot;
const start = (host?: KubectlHost) => Headless.restore(running, host);

beforeAll(async () => {
  const lab = await Headless.create();
  await lab.run(`cat > agent.yaml <<'EOF'\n${AGENT}EOF
    kubectl create ns lab; kubectl config set-context --current --namespace=lab; kubectl apply -f agent.yaml`);
  await lab.settle();
  running = lab.cluster.world.snapshot();
}, 60_000);

describe('changes', () => {
  it.each([
    [
      'apply removes what it once set, and keeps what it never did',
      `kubectl set env ds/agent A=b; sed /nodeSelector/d agent.yaml | kubectl apply -f -`,
      field('.spec.template.spec.nodeSelector}{..env'),
      '[{"name":"A","value":"b"}]',
    ],
    [
      'replace drops what apply would keep',
      'kubectl set env ds/agent A=b; kubectl replace -f agent.yaml',
      field('..env}{.metadata.generation'),
      '3',
    ],
    [
      'apply --force gets past the immutable selector',
      `sed 's/app: agent/app: b/' agent.yaml | kubectl apply --force -f -`,
      field('.spec.selector.matchLabels.app}{.metadata.generation'),
      'b1',
    ],
    [
      'server-side apply takes over from client-side apply',
      'kubectl apply --server-side -f agent.yaml; sed /nodeSelector/d agent.yaml | kubectl apply --server-side -f -',
      field('.spec.template.spec.nodeSelector}{.metadata.generation'),
      '2',
    ],
    [
      'no dry run changes anything',
      `for mode in client server; do kubectl set image ds/agent main=x --dry-run=$mode
        kubectl patch ds agent -p 'spec: {minReadySeconds: 1}' --dry-run=$mode; kubectl delete ds agent --dry-run=$mode; done`,
      field('.metadata.generation'),
      '1',
    ],
    [
      'undo restores the template and makes its revision the latest',
      'kubectl set image ds/agent main=busybox:1.37 --record; kubectl rollout undo ds/agent',
      `${field('..image')}; kubectl rollout history ds/agent`,
      'busybox:1.36daemonset.apps/agent \nREVISION  CHANGE-CAUSE\n2         kubectl set image ds/agent main=busybox:1.37 --record=true\n3         <none>\n\n',
    ],
    [
      'a taint replaces only its own key and effect',
      `kubectl taint node ${WORKER} a=1:NoSchedule a=1:PreferNoSchedule b:NoSchedule; kubectl taint node ${WORKER} a=2:NoSchedule b- --overwrite`,
      `kubectl get node ${WORKER} -o jsonpath='{.spec.taints[*].value}'`,
      '2 1',
    ],
    [
      'constructor is an ordinary label',
      'kubectl label ds agent constructor=a',
      'kubectl label ds agent --list',
      'constructor=a\n',
    ],
    [
      'folders give their manifests, and with -R those below',
      `mkdir -p d/e; sed s/agent/one/ agent.yaml > d/a.yml; sed s/agent/two/ agent.yaml > d/e/b.yaml; echo x > d/notes.txt; kubectl apply -f d`,
      'kubectl apply -R -f d',
      'daemonset.apps/one unchanged\ndaemonset.apps/two created\n',
    ],
    [
      'a ConfigMap takes files, folders and literals',
      'mkdir d; echo 1 > d/a; kubectl create cm c --from-file=d --from-file=b=d/a --from-literal=c=x=y',
      `kubectl get cm c -o jsonpath='{.data}'`,
      '{"a":"1\\n","b":"1\\n","c":"x=y"}',
    ],
    [
      "diff hides a Secret's values",
      'kubectl create secret generic s --from-literal=a=1 --from-literal=b=1',
      `kubectl create secret generic s --from-literal=a=2 --dry-run=client -o yaml | kubectl diff -f - | grep '\\*'`,
      "-  a: '*** (before)'\n+  a: '*** (after)'\n   b: '***'\n",
    ],
  ])('%s', async (_, action, question, answer) => {
    const lab = await start();
    expect(await lab.run(`set -e; ${action}`)).toMatchObject({ exitCode: 0 });
    expect((await lab.run(question)).stdout).toBe(answer);
  });
});

describe('refusals', () => {
  it.each([
    ['kubectl apply -f agent.yaml -f nope.yaml', 'error: the path "nope.yaml" does not exist', 1],
    [
      'kubectl apply -f https://example.com/a.yaml',
      'error: reading a manifest from a URL is not simulated in this lab',
      1,
    ],
    ['kubectl diff -f nope.yaml', 'error: the path "nope.yaml" does not exist', 2],
    [
      `kubectl patch ds agent -p '{spec:1}'`,
      "Error from server (BadRequest): invalid character 's' looking for beginning of object key string",
      1,
    ],
    ['kubectl set image ds/agent nope=x', 'error: unable to find container named "nope"', 1],
    [`kubectl taint node ${WORKER} a:NoSchedule-`, 'error: taint "a:NoSchedule" not found', 1],
    ['kubectl expose ds agent --port=80', 'error: cannot expose a DaemonSet.apps', 1],
    [
      'kubectl wait ds/agent --for=condition=Ready --timeout=2s',
      'error: timed out waiting for the condition on daemonsets/agent',
      1,
    ],
    [`kubectl exec ds/agent -- sh -c 'exit 7'`, 'command terminated with exit code 7', 7],
  ])('%s', async (command, message, exitCode) => {
    expect(await (await start()).run(command)).toEqual({ stdout: '', stderr: `${message}\n`, exitCode });
  });
});

describe('verbs that block', () => {
  it('rollout status shows every stage', async () => {
    const { stdout } = await (
      await start()
    ).run('kubectl rollout restart ds/agent >/dev/null; kubectl rollout status ds/agent | uniq');
    expect(stdout.replaceAll('Waiting for daemon set "agent" rollout to finish: ', '').split('\n')).toEqual([
      '0 out of 2 new pods have been updated...',
      '1 out of 2 new pods have been updated...',
      '1 of 2 updated pods are available...',
      'daemon set "agent" successfully rolled out',
      '',
    ]);
  });

  it('delete waits until a Pod has used up its grace period', async () => {
    const lab = await start();
    await lab.run(
      'kubectl run stubborn --image=busybox:1.36 -- sleep 1000; kubectl wait pod/stubborn --for=condition=Ready',
    );
    const began = lab.cluster.world.now;
    await lab.run('kubectl delete pod stubborn');
    expect(lab.cluster.api.get('Pod', 'lab', 'stubborn')).toBeUndefined();
    expect(lab.cluster.world.now - began).toBeGreaterThan(30_000);
  });

  it('logs -f streams until the container exits', async () => {
    expect((await (await start()).run('kubectl logs -f ds/agent')).stdout).toBe('tick 1\ntick 2\ntick 3\n');
  });

  it('drain retries an eviction until the budget allows it', async () => {
    const lab = await start();
    await lab.run(`kubectl create deployment web --image=nginx --replicas=2; kubectl rollout status deploy/web
      kubectl create pdb web --selector=app=web --min-available=2; sleep 1`);
    const outcome = await lab.run(
      `(sleep 7; kubectl delete pdb web) & kubectl drain ${WORKER} --ignore-daemonsets --pod-selector=app=web`,
    );
    expect(outcome.stderr.match(/will retry after 5s/g)).toHaveLength(2);
    expect(outcome.stdout).toMatch(/ evicted\nnode\/devops-cluster-worker drained\n$/);
  });

  it("run --rm passes on the container's output and exit code, and cleans up", async () => {
    const lab = await start();
    expect(
      await lab.run(`echo 'echo hi; exit 3' | kubectl run once --image=busybox:1.36 --rm -iq --restart=Never -- sh`),
    ).toEqual({
      stdout: 'hi\n',
      stderr: 'pod lab/once terminated (Error)\n',
      exitCode: 3,
    });
    await lab.cluster.advance(5000);
    expect(lab.cluster.api.get('Pod', 'lab', 'once')).toBeUndefined();
  });
});

describe('edit', () => {
  it('reopens the file with the errors and the edits, then saves the repair', async () => {
    const shown: string[] = [];
    const edits = [
      ['restartPolicy: Always', 'restartPolicy: Never'],
      [/Never|1\.36$/gm, (old: string) => (old === 'Never' ? 'Always' : '1.37')],
    ] as const;
    const lab = await start({
      async edit(proc, path) {
        const [from, to] = edits[shown.length];
        shown.push(proc.fs.read(path));
        proc.fs.write(path, shown.at(-1)!.replace(from, to as string));
      },
    });
    expect(await lab.run('kubectl edit ds agent')).toEqual({
      stdout: 'daemonset.apps/agent edited\n',
      stderr: 'error: daemonsets.apps "agent" is invalid\n',
      exitCode: 0,
    });
    expect(shown[1]).toContain('# * spec.template.spec.restartPolicy: Unsupported value: "Never"');
    expect((await lab.run(`${field('..image')}; ls /tmp`)).stdout).toBe('busybox:1.37');
  });
});

it('reports any mix of words and flags without a fault of its own', async () => {
  const words = [
    'ds/agent',
    'ds',
    'agent',
    'pods',
    `node/${WORKER}`,
    'ns/lab',
    'a=b',
    'a-',
    '=',
    '-',
    '--',
    '/',
    '""',
    'main=x',
    'a:NoSchedule',
    '-f agent.yaml',
    '-f odd.yaml',
    '--local',
    '--all',
    '-l app',
    "-l '('",
    '-o yaml',
    '--dry-run=server',
    '--image=x',
    '--replicas=1',
    '-p null',
    '-p \'{"kind":1}\'',
    '--type=merge',
    '--for=delete --timeout=1s',
    '--limits=cpu=1',
    '--force',
    '--list',
    '--overrides=1',
  ];
  const command = fc.tuple(
    fc.constantFrom(...(await allCommands()).map(({ path }) => path)),
    fc.array(fc.constantFrom(...words), { maxLength: 4 }),
  );
  const lab = await start();
  await lab.run(`sed 's/- name/  name/; s/matchLabels.*/[]/' agent.yaml > odd.yaml`);
  const property = fc.asyncProperty(command, async ([path, args]) => {
    const { stderr } = await lab.run(`timeout 5 kubectl ${path} ${args.join(' ')}`);
    expect(stderr).not.toMatch(/the lab could not run|undefined|\[object /);
  });
  await fc.assert(property, { seed: 1, numRuns: 300, endOnFailure: true });
}, 60_000);
