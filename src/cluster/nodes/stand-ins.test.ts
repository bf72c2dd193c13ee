import { beforeAll, expect, it } from 'vitest';
import { Headless } from '../../workstation/headless';
import type { WorldSnapshot } from '../world';

const VENDOR = 'ghcr.io/vendor/agent:1.0';
const sh = (script: string) => ({ command: ['sh', '-c', script] });
const exec = (script: string) => ({ exec: sh(script) });
const scripts = { volumeMounts: [{ name: 'scripts', mountPath: '/scripts' }] };

let start: WorldSnapshot;
beforeAll(async () => {
  const lab = await Headless.create({ preset: '1' });
  await lab.run(`kubectl create namespace agents
    kubectl create configmap scripts -n agents --from-literal=own='exec /bin/agent' --from-literal=bad='exit 3'`);
  await lab.advance(2000);
  start = lab.cluster.world.snapshot();
});

async function deploy(container: object, role: 'main' | 'init' | 'job' = 'main') {
  const lab = await Headless.restore(start);
  const tried = { name: 'tried', image: VENDOR, ...container };
  const spec = {
    volumes: [{ name: 'scripts', configMap: { name: 'scripts' } }],
    containers: [role === 'init' ? { name: 'idle', image: 'registry.k8s.io/pause:3.10' } : tried],
    ...(role === 'init' && { initContainers: [tried] }),
    ...(role === 'job' && { restartPolicy: 'Never' }),
  };
  const template = { metadata: { labels: { app: 'a' } }, spec };
  const metadata = { name: 'a', namespace: 'agents' };
  lab.cluster.api.create(
    role === 'job'
      ? { kind: 'Job', metadata, spec: { template } }
      : { kind: 'DaemonSet', metadata, spec: { selector: { matchLabels: { app: 'a' } }, template } },
    { manager: 'test' },
  );
  await lab.advance(60_000);
  const [pod] = lab.cluster.api.list('Pod', { namespace: 'agents' });
  const { status } = pod!;
  const isReady = status.conditions?.some((each) => each.type === 'Ready' && each.status === 'True');
  return { lab, pod: pod!, works: isReady && status.containerStatuses?.[0]?.restartCount === 0 };
}

it.each<[string, object, ('main' | 'init')?]>([
  ['a script of the image', sh('WAIT=no source /install.sh; /loop -v')],
  ['a program of the image, after a tool', sh('echo start; exec env A=1 agent run')],
  ['a loop that waits for a program of the image', sh('until agent ping; do sleep 1; done'), 'init'],
  ['files of the image', { command: ['bash', '-o', 'pipefail', '-ec'], args: ['cp -r /etc/agent /tmp'] }, 'init'],
  ['a mounted script that starts the image’s program', { ...scripts, command: ['sh', '/scripts/own'] }],
  ['a subcommand with a tool’s name', { args: ['watch'] }],
  ['nsenter in a known image', { image: 'alpine:3.20', command: ['nsenter', '-t1', '-m', 'true'] }, 'init'],
  [
    'chroot, and a port that it opens',
    { image: 'busybox:1.36', ...sh('chroot /host agent'), readinessProbe: { tcpSocket: { port: 80 } } },
  ],
  ['mounting', sh('mount | grep bpf || mount -t bpf bpf /sys/fs/bpf'), 'init'],
  [
    'a kernel setting that the lab lacks',
    { image: 'busybox:1.36', ...sh('sysctl -w kernel.sched_rt_runtime_us=-1') },
    'init',
  ],
  ['a probe for a file that the program writes', { livenessProbe: exec('test -f /tmp/alive') }],
  ['a probe that is a program of the image', { ...sh('sleep 9999'), readinessProbe: exec('/bin/check') }],
  ['a hook that fails without the program', { lifecycle: { postStart: exec('cat /tmp/pid') } }],
  ['runAsNonRoot', { securityContext: { runAsNonRoot: true } }],
  ['cgr.dev', { image: 'cgr.dev/vendor/agent' }],
  ['ECR', { image: '111122223333.dkr.ecr.eu-west-1.amazonaws.com/agent:v1' }],
  ['a company’s registry', { image: 'harbor.vendor.io:8443/infra/agent:v1' }],
])('runs a correct manifest with %s', async (_name, container, role) => {
  expect((await deploy(container, role)).works).toBe(true);
});

it.each<[string, object, RegExp]>([
  ['a tag that busybox lacks', { image: 'busybox:1.99' }, /not found/],
  ['a slip in a registry’s name', { image: 'qauy.io/vendor/agent' }, /no such host/],
  ['a registry that cannot exist', { image: 'registry.example.com/agent' }, /no such host/],
  ['busybox as non-root', { image: 'busybox:1.36', securityContext: { runAsNonRoot: true } }, /will run as root/],
  ['an official image as non-root', { image: 'redis:7', securityContext: { runAsNonRoot: true } }, /will run as root/],
  ['a program that busybox lacks', { image: 'busybox:1.36', ...sh('curl localhost') }, /"exitCode":127/],
  ['a script that fails by itself', sh('greet() { echo hi; }; greet; exit 3'), /"exitCode":3/],
  ['a mounted script that fails by itself', { ...scripts, command: ['sh', '/scripts/bad'] }, /"exitCode":3/],
  ['a key that the ConfigMap lacks', { ...scripts, command: ['/scripts/absent'] }, /no such file/],
])('still fails with %s', async (_name, container, cause) => {
  const { works, pod } = await deploy(container);
  expect(works).toBe(false);
  expect(JSON.stringify(pod.status.containerStatuses)).toMatch(cause);
});

it('completes a Job whose program it cannot run', async () => {
  expect((await deploy({}, 'job')).pod.status.phase).toBe('Succeeded');
});

it('says what a known image’s command needed, also after a restore', async () => {
  const { lab, pod } = await deploy({ image: 'alpine:3.20', ...sh('apk add curl && sleep 9999') });
  const { cluster } = await Headless.restore(lab.cluster.world.snapshot());
  expect(cluster.nodes.standInNote(pod, 'tried')).toContain('needs apk');
  expect(cluster.nodes.logs(pod, 'tried')).toEqual([]);
});

it('tells somebody who runs a bare Pod that its tool is not simulated', async () => {
  const lab = await Headless.restore(start);
  await lab.run('kubectl run dns -n agents --image=busybox:1.36 --restart=Never -- nslookup kubernetes; sleep 10');
  expect((await lab.run('kubectl logs dns -n agents')).stdout).toBe('nslookup is not simulated in this lab\n');
});
