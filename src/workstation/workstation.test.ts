import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { labHost } from '../import/host';
import { Headless } from './headless';

const WORKER = 'devops-cluster-worker';
const ready = `kubectl get node ${WORKER} --no-headers | awk '{print $2}'`;
const renewal = `kubectl get lease -n kube-node-lease ${WORKER} -o jsonpath={.spec.renewTime}`;
const web = `kubectl run web -n loki --image=nginx --overrides='{"spec":{"nodeName":"${WORKER}","containers":[{"name":"web","image":"nginx","ports":[{"containerPort":80,"hostPort":8080}]}]}}' >/dev/null; sleep 5`;
const inPod = (flags: string, command: string) =>
  `kubectl run a -n loki --image=busybox ${flags} --overrides='{"spec":{"nodeName":"${WORKER}"}}' -- ${command} >/dev/null; sleep 3; kubectl logs a -n loki`;
const bound = (role: string) =>
  `kubectl create role reader --verb=get --resource=pods,pods/log -n loki >/dev/null; kubectl create rolebinding b ${role} --serviceaccount=loki:a -n loki >/dev/null`;
const canI = (question: string) => `kubectl auth can-i ${question} --as=system:serviceaccount:loki:a`;

async function run(command: string) {
  const { cluster, workstation } = await Headless.create(undefined, labHost());
  const result = { stdout: '', stderr: '', notes: '' };
  const commandLine = workstation.start(command, {
    stdout: (text) => (result.stdout += text),
    stderr: (text) => (result.stderr += text),
    note: (text) => (result.notes += text),
    terminal: false,
  });
  await cluster.advance(600_000, () => commandLine.exitCode !== undefined);
  return { ...result, exitCode: commandLine.exitCode };
}

test.each([
  ['kind get clusters; kind get nodes --name devops-cluster | wc -l', 'devops-cluster\n3\n'],
  [`docker stop ${WORKER}; docker ps -q | wc -l; docker ps -aq | wc -l`, `${WORKER}\n2\n3\n`],
  [`docker stop ${WORKER} >/dev/null; sleep 30; ${ready}; sleep 30; ${ready}`, 'Ready\nNotReady\n'],
  [`docker exec ${WORKER} systemctl stop kubelet; sleep 60; ${ready}`, 'NotReady\n'],
  [`docker stop ${WORKER} >/dev/null; sleep 60; docker start ${WORKER} >/dev/null; sleep 5; ${ready}`, 'Ready\n'],
  [`a=$(${renewal}); sleep 11; [ $a != $(${renewal}) ] && echo renewed`, 'renewed\n'],
  [`docker stop ${WORKER} >/dev/null; a=$(${renewal}); sleep 11; [ $a = $(${renewal}) ] && echo stale`, 'stale\n'],
  [
    `lab node add gpu --taint gpu:NoSchedule; sleep 9; kubectl get pods -A -o wide | grep -c ' gpu '`,
    'node/gpu joined\n3\n',
  ],
  [
    `lab node remove ${WORKER}; sleep 1; kubectl get leases -n kube-node-lease -o name | wc -l`,
    `node/${WORKER} removed\n2\n`,
  ],
  [`${web}; docker exec ${WORKER} curl -s localhost:8080 | grep title`, '<title>Welcome to nginx!</title>\n'],
  [
    `${inPod('--privileged', 'sysctl -qw vm.swappiness=1')}; docker exec ${WORKER} sysctl vm.swappiness`,
    'vm.swappiness = 1\n',
  ],
  [inPod('', 'sysctl -w vm.swappiness=1'), "sysctl: error setting key 'vm.swappiness': Read-only file system\n"],
  [inPod('', 'sh -c "mkdir /data && chown -R 1000:1000 /data && echo done"'), 'done\n'],
  ['k get ds -n loki -o name | xargs k get -n loki -o name', 'daemonset.apps/promtail\n'],
  ["alias k='echo mine'\nk get pods", 'mine get pods\n'],
  ['help | grep -c "^k is short for kubectl"', '1\n'],
  ['kubectl get ds,sts,jobs -n loki -o name', 'daemonset.apps/promtail\n'],
  [`${bound('--role=reader')}; ${canI('get pods --subresource=log -n loki')}; ${canI('get pods')}`, 'yes\nno\n'],
  [`${bound('--clusterrole=cluster-admin')}; ${canI('delete ds -n loki')}; ${canI('delete ds -A')}`, 'yes\nno\n'],
])('%s', async (command, stdout) => expect(await run(command)).toMatchObject({ stdout, stderr: '' }));

test.each([
  'kubectl proxy',
  'kubectl apply -k github.com/example/agent',
  'kubectl get flowschemas',
  `echo '{"apiVersion":"autoscaling/v2","kind":"HorizontalPodAutoscaler","metadata":{"name":"a"}}' | kubectl apply -f -`,
  'kubectl delete clusterrole view',
  'docker run nginx',
  'kind create cluster',
  'helm list',
])('%s says that it is not simulated', async (command) => {
  const { stdout, stderr, exitCode } = await run(command);
  expect(stderr).toContain('not simulated in this lab');
  expect([stdout, exitCode === 0]).toEqual(['', false]);
});

test.each([
  ['$ kubectl get pods', 'is a prompt'],
  ['kubctl get pods', 'Did you mean kubectl?'],
  ['kubectl get pods –n loki', 'long dash'],
  ['kubectl get “pods”', 'curly quotes'],
  ['kubectl get\u00a0pods', 'non-breaking space'],
  ['kubectl logs <pod-name>', '<pod-name> stands for a real value'],
  ['kubectl get storageclass', 'the StorageClass standard'],
])('%s gets a note beside its output', async (command, note) => {
  const { stdout, stderr, notes } = await run(command);
  expect(notes).toContain(note);
  expect(stdout + stderr).not.toContain(note);
});

test('every example that help gives runs', async () => {
  const examples = [...(await run('help')).stdout.matchAll(/^ {2}((?:kubectl|lab) .*?) {2}/gm)].map(([, line]) => line);
  expect(examples).toHaveLength(5);
  const file = 'kubectl create namespace demo --dry-run=client -o yaml > FILE';
  expect(await run([file, ...examples].join(' && '))).toMatchObject({ stderr: '', exitCode: 0 });
});

test('k completes as kubectl does', async () => {
  const { workstation } = await Headless.create();
  expect((await workstation.complete('watch k get ds -n loki pro')).candidates).toEqual(['promtail']);
});

test.each(['k version', 'help'])('%s works neither on a node nor in a container', async (command) => {
  expect(await run(`docker exec ${WORKER} bash -c '${command}'`)).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(/not found|not simulated/),
  });
  expect((await run(inPod('', `sh -c '${command}'`))).stdout).toMatch(/not found|not simulated/);
});

describe('whatever is typed', () => {
  const words = (text: string) => fc.constantFrom(...text.split(' '));
  const line = (first: fc.Arbitrary<string>, rest: fc.Arbitrary<string>) =>
    fc
      .tuple(first, fc.array(fc.oneof({ arbitrary: rest, weight: 12 }, fc.string({ unit: 'grapheme', maxLength: 4 }))))
      .map((parts) => parts.flat().join(' '));

  test.each([
    [
      'to the shell',
      line(
        words(
          'echo printf cat ls sort cut head sed awk jq grep test [[ for case if f() x=1 (( read cd xargs find date',
        ),
        words(
          '| && ; > < ( ) { } " $x ${x ${x%a} $((1/0)) $(( )) ]] * - -n -1 -k %s %d a in do done then fi esac <<E / .',
        ),
      ),
    ],
    [
      'to kubectl',
      line(
        words('get describe events top explain config auth api-resources logs').map((verb) => `kubectl ${verb}`),
        words(
          'ds pods no all ev sts lease ns/loki ds/promtail constructor __proto__ -A -nloki -l a=b -o wide yaml jsonpath={..name} custom-columns=A:.a --sort-by=.spec --raw / can-i view --as=a',
        ),
      ),
    ],
    [
      'to docker, kind and lab',
      line(
        words('docker kind lab'),
        words(
          `ps exec stop start node add remove get nodes ${WORKER} crictl ls -a --format {{.Names}} --cpu --taint 1`,
        ),
      ),
    ],
  ])('%s ends with an exit code, and no fault of the lab', async (_, commands) => {
    const lab = await Headless.create();
    const property = fc.asyncProperty(commands, async (command) => {
      const { stderr, exitCode } = await lab.run(`timeout 5 bash -c '${command.replaceAll("'", '')}'`);
      expect(stderr).not.toMatch(/the lab could not run|\[object Object\]/);
      expect(exitCode).toBeLessThan(256);
    });
    await fc.assert(property, { seed: 20, numRuns: 400 });
  });
});
