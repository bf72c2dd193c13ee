import { z } from 'zod/mini';
import { anyNumberSchema, stringMapSchema, timeSchema } from '../../../base/schemas';
import { defineTable } from '../../table-definition';
import type { World } from '../../world';

export { KERNEL_VERSION } from '../../../sh/tools/machine';

export const CLUSTER_NAME = 'devops-cluster';
export const KUBERNETES_VERSION = 'v1.34.3';
export const RUNTIME_VERSION = '2.2.0';

const taintSchema = z.object({
  key: z.string(),
  value: z.optional(z.string()),
  effect: z.string(),
  timeAdded: z.optional(z.string()),
});

/** What a node is made with. */
const nodeSpecSchema = z.object({
  name: z.string(),
  role: z.optional(z.enum(['control-plane', 'worker'])),
  labels: z.optional(stringMapSchema),
  /** A control-plane node that names none gets kubeadm's. */
  taints: z.optional(z.array(taintSchema)),
  cpu: z.optional(z.string()),
  memory: z.optional(z.string()),
  os: z.optional(z.string()),
});
export type NodeSpec = z.infer<typeof nodeSpecSchema>;

/** The machine behind a Node: on kind, a Docker container. It outlives its Node object. */
const hostSchema = z.extend(nodeSpecSchema, {
  /** Counts from 0 in order of creation, and gives the address, the Pod range and the node's latency. */
  index: z.int(),
  id: z.string(),
  createdAt: timeSchema,
  powered: z.boolean(),
  /** When it was last started or stopped. */
  switchedAt: anyNumberSchema,
  /** Whether its kubelet reports to the API server: not while it is off, booting, or the service is stopped. */
  running: z.boolean(),
  /** When `running` last changed. */
  since: anyNumberSchema,
  /** Whether the Node was ever registered. The labels and taints that kubeadm adds come only the first time. */
  joined: z.boolean(),
});
export type Host = z.infer<typeof hostSchema>;

export const HOSTS = defineTable({ name: 'hosts', row: hostSchema, keyOf: (host) => host.name });

/** When each control-plane component that is down was stopped. */
const STOPPED_COMPONENTS = defineTable({ name: 'stopped-components', row: timeSchema });

export const CONTROL_PLANE = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'] as const;
export type ControlPlaneComponent = (typeof CONTROL_PLANE)[number];

export function hostOf(world: World, name: string): Host | undefined {
  return world.table(HOSTS).get(name);
}

export function allHosts(world: World): Host[] {
  return world.table(HOSTS).values();
}

export function saveHost(world: World, host: Host): Host {
  world.table(HOSTS).set(host.name, host);
  return host;
}

export function capacityOf(host: Host): { cpu: string; memory: string } {
  return { cpu: host.cpu ?? '2', memory: host.memory ?? '8Gi' };
}

export function addressOf({ index }: Host): string {
  return `172.18.${(index + 2) >> 8}.${(index + 2) & 255}`;
}

/** The first three octets of the node's Pod range. Past 256 nodes, it runs on beyond kind's /16. */
export function podNetworkOf({ index }: Pick<Host, 'index'>): string {
  return `10.${244 + (index >> 8)}.${index & 255}`;
}

/** A component runs until its static Pod's manifest is taken away or its node is stopped. */
export function controlPlaneRuns(world: World, component: string): boolean {
  return !world.table(STOPPED_COMPONENTS).has(component);
}

export function apiServerRuns(world: World): boolean {
  return controlPlaneRuns(world, 'kube-apiserver') && controlPlaneRuns(world, 'etcd');
}

/** Gives whether that was a change. */
export function setControlPlaneRuns(world: World, component: string, runs: boolean): boolean {
  if (controlPlaneRuns(world, component) === runs) return false;
  const stopped = world.table(STOPPED_COMPONENTS);
  if (runs) stopped.delete(component);
  else stopped.set(component, world.now);
  return true;
}
