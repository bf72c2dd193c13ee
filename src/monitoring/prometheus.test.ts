import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { Headless } from '../workstation/headless';
import { Prometheus } from './prometheus';
import { QueryError } from './promql/series';
import { recordMetrics } from './samples';

const MINUTE = 60_000;

async function monitored() {
  const headless = await Headless.create();
  recordMetrics(headless.cluster);
  const prometheus = new Prometheus(headless.cluster.world);
  const active = () =>
    Object.fromEntries(
      prometheus
        .state()
        .rules.filter(({ state }) => state !== 'inactive')
        .map(({ name, state }) => [name, state]),
    );
  return { headless, prometheus, active };
}

const agent = (
  script = 'trap exit TERM; sleep 99999 & wait',
  namespace = 'loki',
) => `kubectl apply -n ${namespace} -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: main, image: busybox, command: [sh, -c, '${script}']}]}
EOF`;

describe('alerts', () => {
  it.each([
    ['a healthy DaemonSet', `${agent()}`, {}],
    ['a crash loop', agent('exit 1'), { KubeDaemonSetRolloutStuck: 'firing', KubePodCrashLooping: 'firing' }],
    [
      'refused Pods',
      agent(undefined, 'default'),
      { KubeDaemonSetNotScheduled: 'firing', KubeDaemonSetRolloutStuck: 'firing' },
    ],
    [
      'a stopped node',
      'docker stop devops-cluster-worker',
      {
        KubeDaemonSetMisScheduled: 'firing',
        KubeDaemonSetRolloutStuck: 'firing',
        KubeNodeUnreachable: 'firing',
        KubeNodeNotReady: 'firing',
      },
    ],
    [
      'a stopped node that is cordoned and on its way out',
      'kubectl delete ds promtail -n loki; kubectl delete ds -n monitoring --all; kubectl delete ds -n kube-system --all; n=devops-cluster-worker; kubectl cordon $n; kubectl taint node $n ToBeDeletedByClusterAutoscaler=1:NoSchedule; docker stop $n',
      {},
    ],
  ])('half an hour after %s', async (_, commands, expected) => {
    const { headless, active } = await monitored();
    await headless.run(`${commands}\nsleep 1800`);
    expect(active()).toEqual(expected);
  });

  it('go pending, fire when forecast, and resolve', async () => {
    const { headless, prometheus, active } = await monitored();
    const { cluster } = headless;
    await headless.run(`${agent(undefined, 'default')}\nsleep 30`);
    expect(active().KubeDaemonSetNotScheduled).toBe('pending');
    const [alert] = prometheus.state().rules.find(({ name }) => name === 'KubeDaemonSetNotScheduled').alerts;
    expect(alert.labels).toEqual({ job: 'kube-state-metrics', namespace: 'default', daemonset: 'agent' });
    expect(prometheus.nextFiring()).toBe(alert.activeAt + 10 * MINUTE);
    await cluster.advance(alert.firesAt - cluster.world.now - 1);
    expect(active().KubeDaemonSetNotScheduled).toBe('pending');
    await cluster.advance(1);
    expect(active().KubeDaemonSetNotScheduled).toBe('firing');
    await headless.run('kubectl delete ds agent; sleep 15');
    expect(active()).toEqual({});
  });

  it('hold RolloutStuck back for five minutes after the updated count moves', async () => {
    const { headless, active } = await monitored();
    await headless.run(`${agent()}\nsleep 60; kubectl set image ds/agent -n loki main=busybox:nope; sleep 240`);
    expect(active()).toEqual({});
    await headless.run('sleep 90');
    expect(active()).toEqual({ KubeDaemonSetRolloutStuck: 'pending' });
  });

  it('need no more scrapes once the cluster has long been still', async () => {
    const { headless, prometheus } = await monitored();
    await headless.run('sleep 1800');
    expect(prometheus.nextScrape()).toBe(Infinity);
  });
});

describe('queries', () => {
  let prometheus;
  beforeAll(async () => {
    const setting = await monitored();
    await setting.headless.run(
      `sleep 60\n${agent()}\nsleep 60; kubectl taint node devops-cluster-control-plane node-role.kubernetes.io/control-plane-; sleep 60`,
    );
    prometheus = setting.prometheus;
  });
  const table = (query) =>
    prometheus
      .query(query)
      .series.map(({ labels, values }) => `${Object.values(labels).join(',')} ${values[0]}`.trim());
  const DESIRED = 'kube_daemonset_status_desired_number_scheduled';

  it.each([
    ['1 + 2 * 3 ^ 2 % 5', ['4']],
    ['-2 ^ 2', ['-4']],
    ['2 > bool 1', ['1']],
    [`${DESIRED}{daemonset="agent"}`, [`${DESIRED},kube-state-metrics,loki,agent 3`]],
    [`${DESIRED}{daemonset=~"ag"}`, []],
    [`sum by (namespace) (${DESIRED})`, ['kube-system 6', 'loki 6', 'monitoring 3']],
    [`count(${DESIRED}{namespace!="loki"})`, ['3']],
    [`count without (daemonset, job) (${DESIRED}) > 1`, ['kube-system 2', 'loki 2']],
    ['topk(1, count by (node) (kube_pod_info))', ['devops-cluster-control-plane 12']],
    [`changes(${DESIRED}{daemonset="agent"}[5m])`, ['kube-state-metrics,loki,agent 1']],
    [`min_over_time(${DESIRED}{daemonset="agent"}[5m])`, ['kube-state-metrics,loki,agent 2']],
    [`count_over_time(${DESIRED}{daemonset="agent"}[1m])`, ['kube-state-metrics,loki,agent 4']],
    ['count(kube_node_spec_unschedulable unless on (node) kube_pod_info{created_by_name="coredns-x"})', ['3']],
    ['count(kube_node_spec_unschedulable and on (node) kube_pod_info{created_by_kind="ReplicaSet"})', ['1']],
    [`count(${DESIRED} or kube_node_spec_unschedulable)`, ['8']],
    ['sum by (phase) (kube_pod_status_phase * on (uid) group_left (node) kube_pod_info) > 0', ['Running 22']],
  ])('%s', (query, expected) => expect(table(query)).toEqual(expected));

  it('gives a graph with gaps where a series did not exist', () => {
    const { values } = prometheus.query(`${DESIRED}{daemonset="agent"}`, 3 * MINUTE).series[0];
    expect([...new Set(values)]).toEqual([null, 2, 3]);
  });

  it.each([
    ['rate(kube_pod_info[5m])', 'The function "rate" is not simulated'],
    ['stddev(kube_pod_info)', 'The aggregation "stddev" is not simulated'],
    ['kube_pod_info offset 5m', '"offset" is not simulated'],
    ['max_over_time(kube_pod_info[5m:1m])', 'subquery is not simulated'],
    ['label_replace(kube_pod_info, "a", "b", "c", "d")', '"label_replace"'],
    ['node_cpu_seconds_total', 'The metric "node_cpu_seconds_total" is not simulated'],
    ['nope(kube_pod_info)', 'unknown function with name "nope"'],
    ['kube_pod_info{', 'unexpected end of input'],
    ['1 > 2', 'must use BOOL modifier'],
    ['kube_pod_info + on (node) kube_node_spec_unschedulable', 'many-to-one matching must be explicit'],
  ])('refuses %s', (query, message) => expect(() => prometheus.query(query)).toThrow(message));

  it('gives a result or a clean error for any input', () => {
    const words = [
      'kube_pod_info',
      '{',
      '}',
      '(',
      ')',
      '[5m]',
      'sum',
      'topk',
      'by',
      'on',
      'group_left',
      'node',
      '=~',
      '"',
      '"a"',
      ',',
      '1',
      '-',
      '>',
      'bool',
      'or',
      'changes',
      '__proto__',
    ];
    const property = fc.property(fc.array(fc.constantFrom(...words), { maxLength: 10 }), (parts) => {
      try {
        expect(prometheus.query(parts.join(' ')).times).toHaveLength(1);
      } catch (error) {
        expect(error).toBeInstanceOf(QueryError);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
