import { describe, expect, test } from 'vitest';
import { podSpec, TestCluster, WORKER } from '../fixtures';
import type { core } from '../types';

const script = (text: string) => ({ command: ['sh', '-c', text] });
const own = (image: string) => ({ image, command: undefined });

async function start(container: Partial<core.Container>, spec: Partial<core.PodSpec> = {}) {
  const lab = await TestCluster.create();
  lab.create('v1', 'Pod', 'one', { spec: podSpec({ nodeName: WORKER, ...spec }, container) });
  const pod = () => lab.cluster.api.get('Pod', 'lab', 'one');
  return { lab, pod, status: () => pod()!.status.containerStatuses![0]! };
}

describe('a container', () => {
  test.each<[string, Partial<core.Container>, string]>([
    ['whose tag does not exist', { image: 'busybox:9.9' }, 'ImagePullBackOff'],
    ['whose image may not be pulled', { imagePullPolicy: 'Never' }, 'ErrImageNeverPull'],
    ['whose image has capitals', { image: 'BusyBox' }, 'InvalidImageName'],
    ['that needs a missing Secret', { envFrom: [{ secretRef: { name: 'none' } }] }, 'CreateContainerConfigError'],
    ['that may not be root', { securityContext: { runAsNonRoot: true } }, 'CreateContainerConfigError'],
  ])('%s waits', async (_, container, reason) => {
    const { lab, status } = await start(container);
    await lab.wait(45);
    expect(status().state?.waiting?.reason?.replace(/^ErrImagePull$/, 'ImagePullBackOff')).toBe(reason);
  });

  test.each<[string, Partial<core.Container>, string, number]>([
    ['ends', script('true'), 'Completed', 0],
    ['fails', script('exit 3'), 'Error', 3],
    ['names no program', { command: ['slep'] }, 'StartError', 128],
    [
      'outgrows its limit',
      { ...script('tail /dev/zero'), resources: { limits: { memory: '20Mi' } } },
      'OOMKilled',
      137,
    ],
    [
      'is too big for its limit',
      { ...own('fluent/fluentd'), resources: { limits: { memory: '8Mi' } } },
      'OOMKilled',
      137,
    ],
  ])('that %s terminates', async (_, container, reason, exitCode) => {
    const { lab, status } = await start(container, { restartPolicy: 'Never' });
    await lab.wait(10);
    expect(status().state?.terminated).toMatchObject({ reason, exitCode });
  });

  test('restarts at once, and then after 10, 20, 40 and 80 s', async () => {
    const { lab, status } = await start(script('exit 1'));
    const starts: number[] = [];
    for (let second = 1; second <= 240; second++) {
      await lab.wait(1);
      if (status().restartCount > starts.length) starts.push(second);
    }
    expect(starts[0]).toBeLessThanOrEqual(3);
    // The kubelet looks again every 10 to 15 s, so it overshoots a delay by up to that.
    [10, 20, 40, 80].forEach((delay, i) => {
      expect(starts[i + 1]! - starts[i]!).toBeGreaterThanOrEqual(delay);
      expect(starts[i + 1]! - starts[i]!).toBeLessThanOrEqual(delay + 17);
    });
  });

  test.each<[string, Partial<core.Container>, number]>([
    ['traps SIGTERM', {}, 0],
    ['is PID 1 without a trap', script('sleep 9999'), 20],
    ['traps it behind a foreground sleep', script('trap exit TERM; while true; do sleep 12; done'), 7],
    ['has a preStop hook', { lifecycle: { preStop: { exec: { command: ['sleep', '5'] } } } }, 5],
    ["is an image's own daemon", own('nginx'), 0],
  ])('that %s goes in its own time', async (_, container, seconds) => {
    const { lab, pod } = await start(container, { terminationGracePeriodSeconds: 20 });
    await lab.wait(5);
    lab.delete('Pod', 'one');
    await lab.wait(seconds + 0.3);
    expect(pod()).toBeDefined();
    await lab.wait(2);
    expect(pod()).toBeUndefined();
  });
});

test.each([
  ['/var/log', 'Directory', 'Running'],
  ['/var/log', 'File', 'Pending'],
  ['/nope', 'Directory', 'Pending'],
  ['/nope/deep', 'DirectoryOrCreate', 'Running'],
  ['/etc/new', 'FileOrCreate', 'Running'],
  ['/nope/new', 'FileOrCreate', 'Pending'],
  ['/run/containerd/containerd.sock', 'Socket', 'Running'],
  ['/var/run/docker.sock', 'Socket', 'Pending'],
  ['/dev/null', 'CharDevice', 'Running'],
])('the hostPath %s as a %s leaves a Pod %s', async (path, type, phase) => {
  const volumes = [{ name: 'host', hostPath: { path, type } }];
  const { lab, pod } = await start({ volumeMounts: [{ name: 'host', mountPath: '/host' }] }, { volumes });
  await lab.wait(5);
  expect(pod()!.status.phase).toBe(phase);
});

test.each<[Partial<core.Container>, string]>([
  [{}, 'Running'],
  [{ command: ['/install-cni'] }, 'Running'],
  [{ command: ['cp', '/plugin', '/tmp'] }, 'Running'],
  [script('exit 1'), 'Pending'],
])('an init container of an unknown image with %j leaves a Pod %s', async (container, phase) => {
  const { lab, pod } = await start(
    {},
    { initContainers: [{ name: 'init', image: 'quay.io/some/cni:1', ...container }] },
  );
  await lab.wait(10);
  expect(pod()!.status.phase).toBe(phase);
});
