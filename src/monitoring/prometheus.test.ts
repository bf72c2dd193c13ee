import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { lackingReadyPod } from '../protocol/monitoring';
import { Headless } from '../workstation/headless';
import { Prometheus } from './prometheus';
import { QueryError } from './promql/series';
import { recordMetrics, tracksOf } from './samples';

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
    prometheus.query(query).table.map(({ labels, value }) => `${Object.values(labels).join(',')} ${value}`.trim());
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

  describe.each(['kube-system', 'loki', 'monitoring'])('with NaN for %s', (namespace) => {
    const all = `sum by (namespace) (${DESIRED} * ${DESIRED})`;
    const nan = `sum by (namespace) (${DESIRED}{namespace="${namespace}"}) * NaN`;
    const [low, high] = { 'kube-system': [9, 18], loki: [9, 18], monitoring: [18, 18] }[namespace];
    // Either side of `or` comes first.
    it.each([`${nan} or ${all}`, `(${all} unless ${nan}) or ${nan}`])(
      'min, max and the rankings skip it: %#',
      (mixed) => {
        const values = ['min(', 'max(', 'bottomk(1, ', 'topk(1, ', 'sum('].map(
          (call) => prometheus.query(`${call}${mixed})`).table[0].value,
        );
        expect(values).toEqual([low, high, low, high, NaN]);
        expect([...table(`min(${nan})`), ...table(`max(${nan})`)]).toEqual(['NaN', 'NaN']);
      },
    );
  });

  it('gives a graph with gaps where a series did not exist', () => {
    const { values } = prometheus.query(`${DESIRED}{daemonset="agent"}`, 3 * MINUTE).graph.series[0];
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
        expect(prometheus.query(parts.join(' ')).graph.times).toHaveLength(1);
      } catch (error) {
        expect(error).toBeInstanceOf(QueryError);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('the table and the graph', () => {
  const CORDONED = 'kube_node_spec_unschedulable == 1';
  const cordonBriefly = (node: string) => `kubectl cordon ${node}; sleep 15; kubectl uncordon ${node}`;
  const runs = (values) => values.filter((value, index) => value !== values[index - 1]);

  it('a series that has ended is in the graph, and is neither listed nor counted', async () => {
    const { headless, prometheus } = await monitored();
    await headless.run(
      `sleep 60; ${cordonBriefly('devops-cluster-worker')}; kubectl cordon devops-cluster-worker2; sleep 30`,
    );
    const { table, seriesCount, graph } = prometheus.query(CORDONED, 30 * MINUTE);
    expect([seriesCount, table.map(({ labels }) => labels.node)]).toEqual([1, ['devops-cluster-worker2']]);
    expect(graph.series.map(({ labels, values }) => [labels.node, runs(values)])).toEqual([
      ['devops-cluster-worker2', [null, 1]],
      ['devops-cluster-worker', [null, 1, null]],
    ]);
  });

  it.each([1, 40, 700])('the fitted range holds a change of one scrape, %i minutes later', async (minutes) => {
    const { headless, prometheus } = await monitored();
    await headless.cluster.advance(180 * MINUTE);
    await headless.run(cordonBriefly('devops-cluster-worker'));
    await headless.cluster.advance(minutes * MINUTE);
    const { times, series } = prometheus.query(CORDONED, 'changes').graph;
    expect(runs(series[0].values)).toEqual([null, 1, null]);
    const at = series[0].values.indexOf(1);
    expect(times[at + 1] - times[at]).toBe(15_000);
    expect(times.at(-1) - times[0]).toBeLessThanOrEqual((minutes * 1.2 + 2) * MINUTE);
  });

  it('each point is what the table showed at its time', async () => {
    const { headless, prometheus } = await monitored();
    const queries = [CORDONED, 'avg_over_time(kube_node_spec_unschedulable[100s]) > 0', 'count(kube_pod_info)'];
    const seen = new Map();
    for (let scrape = 0; scrape < 30; scrape++) {
      if (scrape === 3) await headless.run(`kubectl cordon devops-cluster-worker; ${agent()}`);
      if (scrape === 5) await headless.run('kubectl uncordon devops-cluster-worker');
      await headless.cluster.advance(15_000);
      const results = queries.map((query) => prometheus.query(query));
      seen.set(
        results[0].sampledAt,
        results.map(({ table }) => table[0]?.value ?? null),
      );
    }
    const graphs = queries.map((query) => prometheus.query(query, 7 * MINUTE).graph);
    expect(graphs[0].times.map((_, point) => graphs.map(({ series }) => series[0].values[point]))).toEqual(
      graphs[0].times.map((time) => seen.get(time)),
    );
  });

  it('a query that fails only at an earlier time still has its table', async () => {
    const { headless, prometheus } = await monitored();
    await headless.run(
      `${cordonBriefly('devops-cluster-worker devops-cluster-worker2')}; kubectl cordon devops-cluster-worker; sleep 30`,
    );
    expect(prometheus.query(`(${CORDONED}) + on (job) (${CORDONED})`, 'changes')).toMatchObject({
      table: [{ value: 2 }],
      graph: { refusal: expect.stringContaining('many-to-many') },
    });
  });
});

describe('the example of nodes that lack a ready Pod', () => {
  const nodes = (prometheus, daemonSet) =>
    prometheus.query(lackingReadyPod(daemonSet)).table.map(({ labels }) => labels.node.replace('devops-cluster-', ''));

  it('names those with no Pod, and those whose Pod runs but is not ready', async () => {
    const { headless, prometheus } = await monitored();
    await headless.run(`${agent()}\nsleep 60`);
    expect(nodes(prometheus, 'loki/agent')).toEqual(['control-plane']);
    expect(nodes(prometheus, undefined)).toEqual([]);
    await headless.run('docker stop devops-cluster-worker2; sleep 120');
    expect(nodes(prometheus, 'loki/agent')).toEqual(['control-plane', 'worker2']);
  });

  it('is right in a world that was saved before readiness was recorded', async () => {
    const { headless } = await monitored();
    await headless.run(`${agent()}\nsleep 60`);
    const tracks = tracksOf(headless.cluster.world, 'Pod');
    for (const [uid, track] of tracks.entries())
      tracks.set(
        uid,
        track.map(([from, facts]) => [from, { ...facts, ready: undefined }]),
      );
    const { cluster } = await Headless.restore(headless.cluster.world.snapshot());
    recordMetrics(cluster);
    expect(nodes(new Prometheus(cluster.world), 'loki/agent')).toEqual(['control-plane']);
  });
});
