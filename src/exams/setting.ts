import type { Random } from '../base/random';
import { type Baseline, CONTROL_PLANE_NODE, workerNames } from '../drills/baseline';

/** What every task draws. Links are out there, so whatever changes a draw needs a new name for the task. */
export interface Setting extends Pick<Baseline, 'agent' | 'namespace' | 'file' | 'controlPlane' | 'workers'> {
  container: string;
  /** Releases of the agent, oldest first. */
  images: { first: string; old: string; current: string; next: string };
  /** Where the image's program listens. */
  port: number;
  /** The workers in an order that the seed chooses. */
  shuffled: string[];
}

const PROGRAMS = [
  {
    repository: 'prom/node-exporter',
    tags: ['v1.6.1', 'v1.7.0', 'v1.8.0', 'v1.8.2', 'v1.9.0', 'v1.9.1'],
    port: 9100,
    container: 'exporter',
    agents: ['node-stats', 'host-metrics', 'node-meter'],
    namespaces: ['sre', 'metrics', 'insight'],
  },
  {
    repository: 'fluent/fluent-bit',
    tags: ['2.2.3', '3.0.7', '3.1.9', '3.2.2', '3.2.10', '4.0.1'],
    port: 2020,
    container: 'forwarder',
    agents: ['log-shipper', 'log-relay', 'event-tap'],
    namespaces: ['logging', 'observability', 'audit'],
  },
  {
    repository: 'nginx',
    tags: ['1.24.0', '1.25.5', '1.26.2', '1.26.3', '1.27.3', '1.27.5'],
    port: 80,
    container: 'proxy',
    agents: ['edge-proxy', 'node-cache', 'local-gateway'],
    namespaces: ['edge', 'network', 'platform'],
  },
];

export function drawSetting(random: Random): Setting {
  const { repository, tags, port, container, agents, namespaces } = random.pick(PROGRAMS);
  const agent = random.pick(agents);
  const oldest = random.below(tags.length - 3);
  const image = (age: number): string => `${repository}:${tags[oldest + age]}`;
  const workers = workerNames(4);
  const left = [...workers];
  return {
    agent,
    namespace: random.pick(namespaces),
    file: `${agent}.yaml`,
    container,
    images: { first: image(0), old: image(1), current: image(2), next: image(3) },
    port,
    controlPlane: CONTROL_PLANE_NODE,
    workers,
    shuffled: workers.flatMap(() => left.splice(random.below(left.length), 1)),
  };
}
