import { CLUSTER_NAME } from '../constants';
import type { NodeSpec } from '../nodes/machine/state';

export const DEFAULT_PRESET = '3';

const ZONES = ['zone-a', 'zone-b', 'zone-c'];

const POOLS = {
  general: {},
  gpu: {
    cpu: '8',
    memory: '32Gi',
    labels: { 'nvidia.com/gpu.present': 'true' },
    taints: [{ key: 'nvidia.com/gpu', value: 'present', effect: 'NoSchedule' }],
  },
  edge: { cpu: '1', memory: '1Gi', labels: { 'node-role.kubernetes.io/edge': '' } },
  windows: { os: 'windows', taints: [{ key: 'os', value: 'windows', effect: 'NoSchedule' }] },
} satisfies Record<string, Omit<NodeSpec, 'name'>>;

type Pool = keyof typeof POOLS;

const controlPlane: NodeSpec = { name: `${CLUSTER_NAME}-control-plane`, role: 'control-plane' };

/** kind numbers workers from the second. */
const workerName = (index: number): string => `${CLUSTER_NAME}-worker${index === 0 ? '' : index + 1}`;

/** A control plane and `workers` alike. */
export function plainLayout(workers: number): NodeSpec[] {
  return [controlPlane, ...Array.from({ length: workers }, (_, index) => ({ name: workerName(index) }))];
}

function mixedLayout(sizes: Record<Pool, number>): NodeSpec[] {
  const pools = Object.entries(sizes).flatMap(([pool, size]) => Array<Pool>(size).fill(pool as Pool));
  const workers = pools.map((pool, index): NodeSpec => {
    const traits: Omit<NodeSpec, 'name'> = POOLS[pool];
    const labels = { pool, 'topology.kubernetes.io/zone': ZONES[index % ZONES.length] as string, ...traits.labels };
    return { ...traits, name: workerName(index), labels };
  });
  return [controlPlane, ...workers];
}

/** By number of nodes. */
export const PRESETS: ReadonlyMap<string, NodeSpec[]> = new Map([
  // kind takes the taint off a control plane that has no workers.
  ['1', [{ ...controlPlane, taints: [] }]],
  ['2', plainLayout(1)],
  ['3', plainLayout(2)],
  ['10', mixedLayout({ general: 4, gpu: 2, edge: 2, windows: 1 })],
  ['50', mixedLayout({ general: 31, gpu: 6, edge: 8, windows: 4 })],
]);
