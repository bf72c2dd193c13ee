// Which nodes belong together.

import { byText, own } from '../base/json';
import type { Node } from '../cluster/types';
import type { Grouping } from '../protocol/groups';

/** The first that a node has names its pool. The last is that of the lab's presets and of `lab node add --pool`. */
export const POOL_LABELS = [
  'karpenter.sh/nodepool',
  'karpenter.sh/provisioner-name',
  'eks.amazonaws.com/nodegroup',
  'alpha.eksctl.io/nodegroup-name',
  'cloud.google.com/gke-nodepool',
  'kubernetes.azure.com/agentpool',
  'agentpool',
  'kops.k8s.io/instancegroup',
  'doks.digitalocean.com/node-pool',
  'pool',
];
const ZONE_LABELS = ['topology.kubernetes.io/zone', 'failure-domain.beta.kubernetes.io/zone'];
const ROLE_PREFIX = 'node-role.kubernetes.io/';

export interface Pools {
  by: Grouping['by'];
  /** The largest first. */
  pools: { name: string; nodes: string[] }[];
}

function labelOf({ metadata }: Node, keys: string[]): string | undefined {
  return keys.map((key) => own(metadata.labels, key)).find(Boolean);
}

export const isControlPlane = ({ metadata: { labels = {} } }: Node): boolean =>
  ['control-plane', 'master'].some((role) => Object.hasOwn(labels, ROLE_PREFIX + role));

export const isFargate = (node: Node): boolean => labelOf(node, ['eks.amazonaws.com/compute-type']) === 'fargate';

function roleOf(node: Node): string | undefined {
  if (isControlPlane(node)) return 'control-plane';
  const roles = Object.keys(node.metadata.labels ?? {}).flatMap((key) =>
    key.startsWith(ROLE_PREFIX) ? key.slice(ROLE_PREFIX.length) : [],
  );
  return roles.sort(byText).join(',') || undefined;
}

const poolOf = (node: Node): string | undefined =>
  labelOf(node, POOL_LABELS) ?? (isFargate(node) ? 'fargate' : undefined);

const zoneOf = (node: Node): string | undefined => labelOf(node, ZONE_LABELS);

const NAMERS: Record<Pools['by'], (node: Node) => string> = {
  pool: (node) => poolOf(node) ?? roleOf(node) ?? 'no pool',
  zone: (node) => (isControlPlane(node) ? undefined : zoneOf(node)) ?? roleOf(node) ?? 'no zone',
  role: (node) => roleOf(node) ?? 'workers',
};

export function poolsOf(nodes: Node[]): Pools {
  const zones = new Set(nodes.flatMap((node) => zoneOf(node) ?? []));
  const by = nodes.some(poolOf) ? 'pool' : zones.size > 1 ? 'zone' : 'role';
  const pools = new Map<string, string[]>();
  for (const node of nodes) {
    const name = NAMERS[by](node);
    if (!pools.has(name)) pools.set(name, []);
    pools.get(name)?.push(node.metadata.name);
  }
  return {
    by,
    pools: [...pools]
      .map(([name, members]) => ({ name, nodes: members }))
      .sort((a, b) => b.nodes.length - a.nodes.length || byText(a.name, b.name)),
  };
}
