import { beforeAll, expect, it } from 'vitest';
import { checkAsSaved } from '../../cluster/testing';
import { Headless } from '../../workstation/headless';

const WORKER = 'devops-cluster-worker';
const EXPORTER = '-n monitoring ds/kps-prometheus-node-exporter';
const debug = (target: string, flags: string) =>
  `kubectl debug ${target} -q --image=busybox --profile=general ${flags}`;
const onNode = (command: string) => debug(`node/${WORKER}`, `--attach -- ${command}`);
let running;

beforeAll(async () => {
  const lab = await Headless.create();
  await lab.run(`kubectl create ns lab; kubectl config set-context --current --namespace=lab; sleep 1
    kubectl run web --image=nginx --port=80 --overrides='{"spec":{"nodeName":"${WORKER}"}}'
    kubectl run app --image=busybox -- sh -c 'trap "echo reloaded" HUP; trap exit TERM; while :; do sleep 1000 & wait; done'`);
  await lab.settle();
  running = lab.cluster.world.snapshot();
}, 60_000);

it.each([
  ["a node's programs work after chroot", onNode('chroot /host systemctl is-active kubelet'), 'active\n'],
  [
    "a write after chroot reaches the node's disk",
    `${onNode("chroot /host sh -c 'echo a > /etc/mark'")}; docker exec ${WORKER} cat /etc/mark`,
    'a\n',
  ],
  [
    'nsenter reaches the node only from a privileged debugger',
    ['general', 'sysadmin']
      .map(
        (profile) =>
          `${onNode('nsenter -t 1 -m -u -i -n -p systemctl is-active kubelet').replace('general', profile)} 2>&1 | grep -E '^nsenter|^active'`,
      )
      .join('; '),
    "nsenter: can't open '/proc/1/ns/ipc': Permission denied\nactive\n",
  ],
  [
    'a token names its account',
    "kubectl create token default | cut -d. -f2 | tr _- /+ | sed 's/$/==/' | base64 -d 2>/dev/null | grep -o 'system:[a-z:]*'",
    'system:serviceaccount:lab:default\n',
  ],
  [
    'a token needs the API server',
    "docker stop devops-cluster-control-plane >/dev/null; kubectl create token default 2>&1 | grep -o 'was refused'",
    'was refused\n',
  ],
  ["a node's debugger sees the kubelet", onNode("sh -c 'pidof kubelet | wc -w'"), '1\n'],
  ["--target shows an image's own program as PID 1", debug('web', '--target=web --attach -- pidof nginx'), '1\n'],
  ['without --target, it does not', debug('web', "--attach -- sh -c 'pidof nginx || echo none'"), 'none\n'],
  [
    'a signal reaches the target',
    `${debug('app', '--target=app --attach -- kill -HUP 1')}; kubectl logs app -c app`,
    'reloaded\n',
  ],
  [
    'an ephemeral container ends with its target, and is not restarted',
    `${debug('app', '--target=app -- sleep 999')}; sleep 3; kubectl exec app -c app -- kill 1; sleep 30
     kubectl get pod app -o jsonpath='{..ephemeralContainerStatuses[0].state.terminated.exitCode} {.status.containerStatuses[0].restartCount}'`,
    '137 1',
  ],
  [
    'Pod Security judges an ephemeral container',
    `kubectl label ns lab pod-security.kubernetes.io/enforce=baseline >/dev/null; ${debug('app', '-c d')} 2>&1 | grep -o 'container "d" must not include "SYS_PTRACE"'`,
    'container "d" must not include "SYS_PTRACE"\n',
  ],
  [
    "a forwarded port serves an agent's metrics, even to a loop",
    `kubectl port-forward ${EXPORTER} 9100 >/dev/null & sleep 1; for i in 1 2; do curl -s localhost:9100/metrics | grep -c '^node_load1 '; done`,
    '1\n1\n',
  ],
  [
    'a forward ends when its Pod has gone',
    `kubectl port-forward web 8080:80 >/dev/null 2>log & sleep 1; kubectl delete pod web >/dev/null; curl -s localhost:8080; echo $?; wait; tail -1 log`,
    '52\nerror: lost connection to pod\n',
  ],
  [
    'the API server proxies to a Pod',
    'kubectl get --raw /api/v1/namespaces/lab/pods/web:80/proxy/ | grep -c "<title>Welcome"',
    '1\n',
  ],
  ['a low port needs root', 'kubectl port-forward web 80 2>&1 | grep -c "permission denied"', '1\n'],
  [
    'a Local node port answers only on nodes with a backend',
    `kubectl expose pod web --type=NodePort --overrides='{"spec":{"externalTrafficPolicy":"Local"}}' >/dev/null
     port=$(kubectl get svc web -o jsonpath='{..nodePort}')
     for n in 3 4; do curl -so /dev/null -w '%{http_code} ' 172.18.0.$n:$port; done`,
    '200 000 ',
  ],
  [
    'a Local Service answers only callers on a node with a backend',
    `kubectl expose pod web --cluster-ip=10.96.0.9 --overrides='{"spec":{"internalTrafficPolicy":"Local"}}' >/dev/null
     for n in ${WORKER} ${WORKER}2; do docker exec $n curl -so /dev/null -w '%{http_code} ' 10.96.0.9; done`,
    '200 000 ',
  ],
  [
    'cp needs tar in the image',
    'kubectl run p --image=registry.k8s.io/pause:3.10 >/dev/null; sleep 4; kubectl cp p:/etc/hosts h 2>&1 | grep -c \'"tar": executable file not found\'',
    '1\n',
  ],
  [
    'a refused write changes nothing',
    'kubectl delete pod web --as=x 2>/dev/null; kubectl get pod web -o name',
    'pod/web\n',
  ],
])('%s', async (_, command, stdout) => {
  const lab = await Headless.restore(running);
  expect(await lab.run(command)).toMatchObject({ stdout });
  checkAsSaved(lab.cluster.world.snapshot());
});

it('a restored ephemeral container still sees its target', async () => {
  const lab = await Headless.restore(running);
  await lab.run(`${debug('app', '--target=app -c d -- sleep 999')}; sleep 3`);
  const restored = await Headless.restore(lab.cluster.world.snapshot());
  const look = 'kubectl exec app -c d -- ps';
  const { stdout } = await restored.run(look);
  expect(stdout).toMatch(/^ +1 root .* sh -c trap/m);
  expect(stdout).toBe((await lab.run(look)).stdout);
});

it('a restore does not repeat what a script did to the kubelet', async () => {
  const lab = await Headless.restore(running);
  await lab.run(`${debug(`node/${WORKER}`, "-- sh -c 'chroot /host systemctl stop kubelet; sleep 999'")}; sleep 5`);
  await lab.run(`docker exec ${WORKER} systemctl start kubelet; sleep 1`);
  const restored = await Headless.restore(lab.cluster.world.snapshot());
  expect((await restored.run(`docker exec ${WORKER} systemctl is-active kubelet`)).stdout).toBe('active\n');
});

it.each([
  [`node/${WORKER}`, 'chroot /host\nsystemctl is-active kubelet\nexit\nexit\n', /^.*active$/m],
  [`node/${WORKER} -- chroot /host bash`, 'crictl ps\nexit\n', /kube-proxy/],
  ['web --target=web', 'ps\nexit\n', /1 root .*nginx[^]*Session ended, the ephemeral container will not be restarted/],
])('an interactive session on %s', async (target, typed, expected) => {
  const lab = await Headless.restore(running);
  let output = '';
  const print = (text) => (output += text);
  const line = lab.workstation.start(`kubectl debug -it --image=busybox --profile=sysadmin ${target}`, {
    stdout: print,
    stderr: print,
    note: print,
    terminal: true,
  });
  for (const text of typed.match(/.*\n/g)) {
    expect(await lab.advance(60_000, () => line.wantsInput)).toBe(true);
    line.input(text);
    await lab.advance(1000);
  }
  expect(line.exitCode).toBe(0);
  expect(output).toMatch(expected);
});

it('Ctrl-C ends a forward quietly and frees its port', async () => {
  const lab = await Headless.restore(running);
  const first = await lab.run('kubectl port-forward web 8080:80', 2000);
  expect(first).toMatchObject({
    stdout: expect.stringContaining('Forwarding from 127.0.0.1:8080 -> 80\n'),
    stderr: '',
  });
  expect((await lab.run('curl -s localhost:8080')).exitCode).toBe(7);
});
