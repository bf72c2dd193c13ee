import { Cluster } from '../cluster';
import { toJson } from '../go-format';
import type { NodeSpec } from '../nodes/machine/state';
import type { WorldSnapshot } from '../world';
import { builtInObjects } from './built-in';
import { installedManifests, type Manifest } from './installed';
import { DEFAULT_PRESET, PRESETS } from './presets';

export interface ClusterSpec {
  seed?: number;
  preset?: string;
  /** A layout of one's own, in place of a preset. */
  nodes?: NodeSpec[];
}

const DEFAULT_SEED = 20;
const START = Date.UTC(2026, 0, 20, 9);
const NODES_READY_AFTER = 3000;
/** Long enough for the kubelets to have reported their images too, so that the cluster is idle. */
const SETTLED_AFTER = 12_000;

/** Booting is deterministic, so asking for the same cluster again costs only a restore. */
let lastBoot: { key: string; snapshot: WorldSnapshot } | undefined;

/** Boots the course's kind cluster through the same API, controllers and kubelets that run it afterwards. */
export async function createCluster({
  seed = DEFAULT_SEED,
  preset = DEFAULT_PRESET,
  nodes = PRESETS.get(preset),
}: ClusterSpec = {}): Promise<Cluster> {
  if (!nodes)
    throw new Error(`There is no cluster preset "${preset}". The presets are ${[...PRESETS.keys()].join(', ')}.`);
  const key = JSON.stringify([seed, nodes]);
  if (lastBoot?.key !== key) {
    const snapshot = await boot(seed, nodes);
    lastBoot = { key, snapshot };
  }
  return Cluster.restore(lastBoot.snapshot);
}

/** With no nodes and no objects. */
export const emptyWorld = (seed = DEFAULT_SEED): WorldSnapshot => ({ now: START, random: seed, tables: new Map() });

async function boot(seed: number, nodes: NodeSpec[]): Promise<WorldSnapshot> {
  const cluster = await Cluster.restore(emptyWorld(seed));
  const { api, world } = cluster;

  for (const object of builtInObjects()) api.create(object, { manager: 'kube-apiserver' });
  for (const node of nodes) cluster.nodes.addNode(node);
  await cluster.advance(NODES_READY_AFTER);

  for (const manifest of installedManifests(nodes))
    api.create(asApplied(manifest), { manager: 'kubectl-client-side-apply' });
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  api.patch('Namespace', undefined, 'default', 'merge', { metadata: { labels } }, { manager: 'kubectl-label' });
  await cluster.advance(SETTLED_AFTER);

  cluster.journal.clear();
  return world.snapshot();
}

/** With the annotation that `kubectl apply` leaves, so that a later apply has something to merge with. */
function asApplied(manifest: Manifest): Manifest {
  const applied = toJson({ ...manifest, metadata: { ...manifest.metadata, annotations: {} } });
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': `${applied}\n` };
  return { ...manifest, metadata: { ...manifest.metadata, annotations } };
}
