import { describe, expect, it } from 'vitest';
import { Random } from '../base/random';
import { StatusError } from './api/types';
import { plainLayout } from './bootstrap/presets';
import { Cluster } from './cluster';
import { podsByNode, podSpecOf } from './controllers/daemonset/daemon-pods';
import { rolloutLimits } from './controllers/daemonset/plan';
import { podSpec, TestCluster } from './fixtures';
import { allMachines, findMachine } from './nodes/machine/state';
import { place } from './placement';
import { availableAt, isDeleting, isPodReady } from './pods';
import { whyNotFit } from './scheduler/explain';
import type { WorldSnapshot } from './world';

const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

const STRATEGIES = [
  { maxUnavailable: 1, maxSurge: 0 },
  { maxUnavailable: 2, maxSurge: 0 },
  { maxUnavailable: '40%', maxSurge: 0 },
  { maxUnavailable: 0, maxSurge: 1 },
  { maxUnavailable: 0, maxSurge: '50%' },
];

type Change = (lab: TestCluster, random: Random) => unknown;

const worker = (lab: TestCluster, random: Random) => random.pick(allMachines(lab.cluster.world).slice(1)).name;
const somePod = (lab: TestCluster, random: Random) =>
  random.pick([...lab.pods().map(({ metadata }) => metadata.name), 'none']);
const template = (lab: TestCluster, spec: object) => lab.patch('DaemonSet', 'agent', { spec: { template: { spec } } });
const newImage: Change = (lab, random) =>
  lab.setImage('DaemonSet', 'agent', `busybox:${random.pick(['1.35', '1.36', '1.37', '9.9'])}`);

const CHANGES: Change[] = [
  newImage,
  (lab, random) =>
    lab.patch('Node', worker(lab, random), { metadata: { labels: { disk: random.pick(['ssd', 'hdd', null]) } } }),
  (lab, random) =>
    lab.taint(
      worker(lab, random),
      ...random.pick(['NoSchedule', 'NoExecute', ''].map((effect) => (effect ? [{ key: 'edge', effect }] : []))),
    ),
  (lab, random) => lab.patch('Node', worker(lab, random), { spec: { unschedulable: random.next() < 0.5 } }),
  (lab, random) => template(lab, { nodeSelector: random.pick([null, null, { disk: 'ssd' }]) }),
  (lab, random) =>
    template(lab, {
      tolerations: random.pick([null, [{ operator: 'Exists' }], [{ key: 'edge', effect: 'NoSchedule' }]]),
    }),
  (lab, random) => template(lab, { priorityClassName: random.pick([null, 'system-node-critical']) }),
  (lab, random) =>
    lab.patch('DaemonSet', 'agent', {
      spec: { updateStrategy: { rollingUpdate: random.pick(STRATEGIES) }, minReadySeconds: random.pick([0, 7]) },
    }),
  (lab, random) => lab.patch('Deployment', 'web', { spec: { replicas: random.below(6) } }),
  (lab, random) => lab.delete('Pod', somePod(lab, random)),
  (lab, random) => lab.patch('Pod', somePod(lab, random), { metadata: { labels: { app: 'debug' } } }),
  (lab, random) => lab.cluster.nodes.stopNode(worker(lab, random)),
  (lab, random) => lab.cluster.nodes.startNode(worker(lab, random)),
  (lab, random) => lab.cluster.nodes.addNode({ name: `extra-${random.hex(6)}` }),
  (lab, random) => allMachines(lab.cluster.world).length > 2 && lab.cluster.nodes.removeNode(worker(lab, random)),
];

/** Random changes at random moments. `pass` lets the time between them go by. */
async function wander(
  seed: number,
  pass = (lab: TestCluster, ms: number): Promise<unknown> => lab.cluster.advance(ms),
) {
  const random = new Random(seed);
  const lab = await TestCluster.create({ seed, nodes: plainLayout(3) });
  lab.workload('DaemonSet', 'agent', podSpec({}, { resources: { requests: { cpu: '400m' } } }));
  lab.workload('Deployment', 'web', podSpec({}, { resources: { requests: { cpu: '800m' } } }));
  for (let n = 0; n < 15; n++) {
    await pass(lab, random.pick([0, 5, 15, 300, 1200, 8000, 70_000]));
    try {
      random.pick(CHANGES)(lab, random);
    } catch (error) {
      if (!(error instanceof StatusError && error.reason === 'NotFound')) throw error;
    }
  }
  return lab;
}

const toJson = ({ tables, ...rest }: WorldSnapshot) =>
  JSON.stringify({
    ...rest,
    tables: [...tables].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, rows]) => [name, [...rows]]),
  });

function fromJson(text: string): WorldSnapshot {
  const { tables, ...rest } = JSON.parse(text);
  return { ...rest, tables: new Map(tables.map(([name, rows]: any) => [name, new Map(rows)])) };
}

describe('once settled', () => {
  it.each(seeds(30))('each eligible healthy node has one Pod, or something prevents it (seed %i)', async (seed) => {
    const lab = await (await wander(seed)).settle();
    const { api, world } = lab.cluster;
    const daemonSet = lab.daemonSet();
    const { maxSurge } = rolloutLimits(daemonSet, 1);
    for (const node of api.list('Node').filter(({ metadata }) => findMachine(world, metadata.name)?.running)) {
      const { shouldRun, shouldStay } = place(node, podSpecOf(daemonSet));
      const pods = podsByNode(api, daemonSet).get(node.metadata.name) ?? [];
      const ready = pods.filter(isPodReady);
      const unexplained = pods.filter(
        (pod) =>
          !isPodReady(pod) &&
          !whyNotFit(api, pod, node) &&
          !(pod.spec.nodeName && pod.spec.containers[0]?.image === 'busybox:9.9'),
      );
      expect(unexplained).toEqual([]);
      expect(pods.length).toBeGreaterThanOrEqual(shouldRun ? 1 : 0);
      // A second Pod is only ever a surge that is stuck.
      expect(pods.length).toBeLessThanOrEqual(!shouldStay ? 0 : maxSurge > 0 && ready.length === 1 ? 2 : 1);
    }
  });
});

describe('a rollout', () => {
  it.each(seeds(15))('never exceeds maxUnavailable or maxSurge (seed %i)', async (seed) => {
    const random = new Random(seed);
    const workers = 2 + random.below(7);
    const rollingUpdate = random.pick(STRATEGIES);
    const minReadySeconds = random.pick([0, 3]);
    const lab = await TestCluster.create({ seed, nodes: plainLayout(workers) });
    const pod = podSpec({ terminationGracePeriodSeconds: 4 }, random.pick([{}, { command: ['sleep', '9999'] }]));
    await lab.workload('DaemonSet', 'agent', pod, { updateStrategy: { rollingUpdate }, minReadySeconds }).settle();
    // Of two old Pods created in the same second, Kubernetes keeps the first by name, Ready or not.
    await lab.wait(1);

    const { api, world } = lab.cluster;
    const worst = { unavailable: 0, surging: 0 };
    api.watch(({ object }) => {
      if (object.kind !== 'Pod') return;
      const live = [...podsByNode(api, lab.daemonSet()).values()].map((pods) =>
        pods.filter((each) => !isDeleting(each)),
      );
      const served = live.filter((pods) => pods.some((each) => availableAt(each, minReadySeconds) <= world.now));
      worst.unavailable = Math.max(worst.unavailable, workers - served.length);
      worst.surging = Math.max(worst.surging, live.filter((pods) => pods.length > 1).length);
    });
    for (let n = 0; n < 4; n++) {
      newImage(lab, random);
      await lab.cluster.advance(random.pick([5, 700, 2500, 9000]));
    }
    await lab.setImage('DaemonSet', 'agent', 'busybox:1.28').settle();

    const allowed = (limit: number | string) =>
      typeof limit === 'string' ? Math.ceil((parseInt(limit) * workers) / 100) : limit;
    expect(worst).toEqual({
      unavailable: allowed(rollingUpdate.maxUnavailable),
      surging: allowed(rollingUpdate.maxSurge),
    });
    expect(lab.counts()).toBe(`${Array(5).fill(workers).join(' ')} 0`);
  });
});

describe('the world', () => {
  const bytes = async (lab: TestCluster) => toJson((await lab.settle()).cluster.world.snapshot());

  it.each(seeds(2))('is the same bytes for the same seed (%i)', async (seed) => {
    const first = await bytes(await wander(seed));
    expect((await bytes(await wander(seed))) === first).toBe(true);
    expect((await bytes(await wander(seed + 100))) === first).toBe(false);
  });

  it.each(seeds(4))('is unchanged by saving and restoring between steps (seed %i)', async (seed) => {
    const chance = new Random(seed);
    const restoring = async (lab: TestCluster, ms: number) => {
      const deadline = lab.cluster.world.now + ms;
      while (await lab.cluster.step(deadline))
        if (chance.next() < 0.05) lab.cluster = await Cluster.restore(fromJson(toJson(lab.cluster.world.snapshot())));
      lab.cluster.world.now = deadline;
    };
    expect(JSON.parse(await bytes(await wander(seed, restoring)))).toEqual(JSON.parse(await bytes(await wander(seed))));
  });
});
