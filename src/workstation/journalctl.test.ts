import { describe, expect, test } from 'vitest';
import { LIMITS } from '../base/limits';
import { WORKER } from '../cluster/fixtures';
import { deleteSystemLog, readSystemLog } from '../cluster/nodes/machine/system-log';
import { Headless } from './headless';

const fresh = (await Headless.create()).cluster.world.snapshot();
const node = `docker exec ${WORKER}`;
const journal = `${node} journalctl -u kubelet`;
const CONFIG = '/var/lib/kubelet/config.yaml';
const restart = `${node} systemctl restart kubelet`;
const edit = (script) => `${node} sed -i '${script}' ${CONFIG}`;
const write = (path, text) => `printf '${text}' | docker exec -i ${WORKER} tee ${path} >/dev/null`;
const manifest = (text) => write('/etc/kubernetes/manifests/a.yaml', text);
const breakConfig = `${node} cp ${CONFIG} /tmp/good; ${write(CONFIG, 'a: b\\n c: d\\n')}; ${restart}`;

function pod(container, spec = {}) {
  const containers = [{ name: 'c', image: 'busybox:1.36', command: ['sleep', '9999'], ...container }];
  const body = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'p' },
    spec: { nodeName: WORKER, containers, ...spec },
  };
  return `echo '${JSON.stringify(body)}' | kubectl apply -n loki -f - >/dev/null`;
}
const crashing = pod({ command: ['false'] });
const unready = pod({ readinessProbe: { exec: { command: ['false'] }, periodSeconds: 2 } });

async function run(command, lab?: Headless) {
  const { cluster, workstation } = lab ?? (await Headless.restore(fresh));
  const result = { stdout: '', stderr: '', notes: '' };
  const commandLine = workstation.start(command, {
    stdout: (text) => (result.stdout += text),
    stderr: (text) => (result.stderr += text),
    note: (text) => (result.notes += text),
    terminal: false,
  });
  await cluster.advance(7_200_000, () => commandLine.exitCode !== undefined);
  return { ...result, exitCode: commandLine.exitCode };
}

describe("the kubelet's journal", () => {
  test.each([
    [
      crashing,
      String.raw`"Error syncing pod, skipping" err="failed to \"StartContainer\" for \"c\" with CrashLoopBackOff: \"back-off 10s`,
    ],
    [pod({ image: 'busybox:9.9' }), 'log.go:32] "PullImage from image service failed" err="rpc error: code = NotFound'],
    [
      pod(
        { volumeMounts: [{ name: 'v', mountPath: '/v' }] },
        { volumes: [{ name: 'v', configMap: { name: 'nope' } }] },
      ),
      '(durationBeforeRetry 2s). Error: MountVolume.SetUp failed for volume "v" (UniqueName: "kubernetes.io/configmap/',
    ],
    [unready, '"Probe failed" probeType="Readiness" pod="loki/p"'],
    [pod({ resources: { requests: { cpu: '9' } } }), 'pod="loki/p" reason="OutOfcpu"'],
    [`lab node pressure ${WORKER} disk`, '"Eviction manager: pod is evicted successfully" pod="loki/promtail-'],
    [`lab node pressure ${WORKER} pid`, '"Eviction manager: cannot evict a critical pod" pod="kube-system/'],
    [
      manifest('a: b\\n c: d\\n'),
      "a.yaml: couldn't parse as pod(yaml: line 2: mapping values are not allowed in this context)",
    ],
    [manifest('a: b\\n'), String.raw`(Object 'Kind' is missing in '{\"a\":\"b\"}'), please check config file`],
    [
      manifest('apiVersion: v1\\nkind: Pod\\nmetadata: {name: x}\\nspec: {containers: [{name: c}]}'),
      'err="invalid pod: [spec.containers[0].image: Required value]"',
    ],
    [`${node} systemctl stop kubelet`, 'systemd[1]: kubelet.service: Deactivated successfully.'],
  ])('explains %s', async (cause, line) =>
    expect((await run(`${cause}; sleep 30; ${journal}`)).stdout).toContain(line),
  );

  test('has the form of systemd and klog, with the PID that systemctl gives', async () => {
    const { stdout } = await run(`${restart}; ${journal} -g 'kubelet version' -n 1; ${node} systemctl status kubelet`);
    const [, pid] =
      /^Jan 20 (?:[\d:]{8}) \S+ kubelet\[(\d+)\]: I0120 [\d:]{8}\.\d{6} +\1 server\.go:529\] "Kubelet/.exec(stdout)!;
    expect(stdout).toContain(`   Main PID: ${pid} (kubelet)\n`);
    expect(stdout).toMatch(/Active: active \(running\) since Tue 2026-01-20 [\d:]{8} UTC; \d+ms ago/);
  });

  test('is silent while the kubelet is stopped, also after a start in the same instant', async () => {
    const stop = `${node} sh -c 'systemctl restart kubelet; systemctl stop kubelet'`;
    const { stdout } = await run(
      `${pod({ command: ['sleep', '5'] })}; sleep 2; ${stop}; sleep 20; ${journal} -n 1 -o cat`,
    );
    expect(stdout).toBe('Stopped kubelet.service - kubelet: The Kubernetes Node Agent.\n');
  });

  test('stays small in a long crash loop, keeps its start, and comes back from a snapshot', async () => {
    const lab = await Headless.restore(fresh);
    const { stdout } = await run(`${crashing}; sleep 3600; ${journal}`, lab);
    const records = readSystemLog(lab.cluster.world, WORKER);
    expect(Math.max(...records.map(({ times }) => times.length))).toBe(LIMITS.nodeLogRepeats);
    expect(stdout).toContain('"Started kubelet"');
    expect((await run(journal, await Headless.restore(lab.cluster.world.snapshot()))).stdout).toBe(stdout);

    await run(`for i in $(seq 100); do ${restart}; done`, lab);
    expect(readSystemLog(lab.cluster.world, WORKER)).toHaveLength(LIMITS.nodeLogRecords[1]);
  });

  test("tells the kubelet's present state in a world that has no log", async () => {
    const lab = await Headless.restore(fresh);
    await run(breakConfig, lab);
    deleteSystemLog(lab.cluster.world, WORKER);
    const { stdout, notes } = await run(journal, lab);
    expect(stdout).toContain('"command failed"');
    expect(notes).toContain('Earlier lines are missing');
  });
});

describe('journalctl', () => {
  test.each([
    [`${journal} -n 3 --no-pager | wc -l; ${journal} -n | wc -l; ${journal} -n0 -q | wc -l`, '3\n10\n0\n'],
    [`${journal} -r -o cat | tail -1`, 'Starting kubelet.service - kubelet: The Kubernetes Node Agent...\n'],
    [
      `sleep 600; ${journal} --since '5 min ago'; ${journal} -S -1h -U 09:00:01 -g 'started kubelet"' | wc -l`,
      '-- No entries --\n1\n',
    ],
    [`${journal} --no-hostname -o short-iso | head -1 | cut -d' ' -f1,2`, '2026-01-20T09:00:00+0000 systemd[1]:\n'],
    [`${node} journalctl -xeu kubelet | grep -c '^-- Subject'`, '2\n'],
    [`${node} journalctl -u containerd.service -g 'pullimage.*promtail' | wc -l`, '2\n'],
    [`${breakConfig}; ${journal} -p warning -o cat`, "kubelet.service: Failed with result 'exit-code'.\n"],
    [
      `docker restart ${WORKER} >/dev/null; sleep 5; for b in '' -b '-b -1'; do ${journal} $b | grep -c 'Kubelet version\\|^-- Boot'; done`,
      '3\n1\n1\n',
    ],
    [`(sleep 5; ${restart}) & timeout 20 ${journal} -f -n 0 -o cat | grep -c 'Started kubelet'`, '2\n'],
    [`${breakConfig}; timeout 4 ${journal} -f -n 0 | grep -c 'command failed'`, '3\n'],
  ])('%s', async (command, stdout) => expect(await run(command)).toMatchObject({ stdout, stderr: '' }));

  test.each([
    ['--since foo', 'Failed to parse timestamp: foo'],
    ['-p foo', 'Unknown log level foo'],
    ['-o foo', "Unknown output format 'foo'."],
    ["-g '('", 'Bad pattern "(": missing closing parenthesis'],
    ['-b -1', 'Data from the specified boot (-1) is not available: No such boot ID in journal'],
    ['-r -f', 'Please specify either --reverse= or --follow=, not both.'],
    ['kubelet', "Failed to add match 'kubelet': Invalid argument"],
    ['--disk-usage', 'journalctl: the option --disk-usage is not simulated in this lab'],
  ])('refuses %s', async (options, error) =>
    expect(await run(`${journal} ${options}`)).toMatchObject({ stderr: `${error}\n`, exitCode: 1 }),
  );

  test('says why -p err finds nothing', async () =>
    expect(await run(`${crashing}; sleep 20; ${journal} -p err`)).toMatchObject({
      stdout: '-- No entries --\n',
      notes: expect.stringContaining("-g '^E'"),
    }));
});

describe("the kubelet's configuration", () => {
  const state = `${node} systemctl is-active kubelet; kubectl get node ${WORKER} --no-headers | awk '{print $2}'`;
  const capacity = `kubectl get node ${WORKER} -o jsonpath='{.status.capacity.pods} {.status.allocatable.pods},'`;
  const web =
    'apiVersion: v1\\nkind: Pod\\nmetadata: {name: web, namespace: loki}\\nspec: {containers: [{name: c, image: nginx}]}';
  const webs = 'sleep 9; kubectl get pods -n loki | grep -c web';

  test.each([
    [
      `${breakConfig}; sleep 60; ${state}; ${node} cp /tmp/good ${CONFIG}; sleep 3; ${state}`,
      'activating\nNotReady\nactive\nReady\n',
    ],
    [
      `${breakConfig}; ${node} systemctl stop kubelet; ${node} cp /tmp/good ${CONFIG}; sleep 60; ${state}`,
      'inactive\nNotReady\n',
    ],
    [`${node} rm ${CONFIG}; ${restart}; ${node} systemctl status kubelet | grep -c ConditionPathExists`, '2\n'],
    [
      `${edit('$a maxPods: 4')}; ${capacity}; ${restart}; ${capacity}; ${edit('$d')}; ${restart}; ${capacity}`,
      '110 110,4 4,110 110,',
    ],
    [
      `${edit('$a maxPods: 4')}; ${restart}; ${crashing}; sleep 1; kubectl get pod p -n loki -o jsonpath={.status.reason}`,
      'OutOfpods',
    ],
    [
      `${edit('s|/etc/kubernetes/manifests|/srv|')}; ${write('/srv/web.yaml', web)}; ${webs}; ${restart}; ${webs}; ${node} rm /srv/web.yaml; ${webs}`,
      '0\n1\n0\n',
    ],
    [
      `${edit('s/verbosity: 2/verbosity: 0/')}; ${restart}; ${unready}; sleep 9; ${journal} -g Probe`,
      '-- No entries --\n',
    ],
  ])('%s', async (command, stdout) => expect(await run(command)).toMatchObject({ stdout, stderr: '' }));

  test.each([
    [breakConfig, 'error failed to decode: yaml: line 2: mapping values are not allowed in this context"'],
    [
      edit('$a maxPods: many'),
      'cannot unmarshal string into Go struct field KubeletConfiguration.maxPods of type int32',
    ],
    [edit('$a maxPods: -1'), 'maxPods (--max-pods) -1 must not be a negative number'],
    [edit('d'), 'was empty'],
    [edit('s|/etc/kubernetes/manifests|/nope|'), 'err="path does not exist, ignoring" path="/nope"'],
  ])('%s is in the status', async (change, line) =>
    expect((await run(`${change}; ${restart}; sleep 1; ${node} systemctl status kubelet`)).stdout).toContain(line),
  );

  test('an edit that has no effect here gets a note', async () => {
    expect((await run(`${edit('s/100Mi/1Gi/')}; ${restart}`)).notes).toContain('`evictionHard` is not simulated');
    expect((await run(`${edit('$a maxPods: 50')}; ${restart}`)).notes).toBe('');
  });
});
