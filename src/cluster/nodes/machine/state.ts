import type { core } from '../../types';
import type { World } from '../../world';

export { KERNEL_VERSION } from '../../../sh/tools/machine';

export const CLUSTER_NAME = 'devops-cluster';
export const KUBERNETES_VERSION = 'v1.34.3';
export const RUNTIME_VERSION = '2.2.0';

/** What a node is made with. */
export interface NodeSpec {
  name: string;
  role?: 'control-plane' | 'worker';
  labels?: Record<string, string>;
  /** A control-plane node that names none gets kubeadm's. */
  taints?: core.Taint[];
  cpu?: string;
  memory?: string;
  os?: string;
}

/** The machine behind a Node: on kind, a Docker container. It outlives its Node object. */
export interface Host extends NodeSpec {
  /** Counts from 0 in order of creation, and gives the address, the Pod range and the node's latency. */
  index: number;
  id: string;
  createdAt: number;
  powered: boolean;
  /** When it was last started or stopped. */
  switchedAt: number;
  /** Whether its kubelet reports to the API server: not while it is off, booting, or the service is stopped. */
  running: boolean;
  /** When `running` last changed. */
  since: number;
  /** Whether the Node was ever registered. The labels and taints that kubeadm adds come only the first time. */
  joined: boolean;
}

export const CONTROL_PLANE = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'] as const;
export type ControlPlaneComponent = (typeof CONTROL_PLANE)[number];

export function hostOf(world: World, name: string): Host | undefined {
  return world.table<Host>('hosts').get(name);
}

export function allHosts(world: World): Host[] {
  return world.table<Host>('hosts').values();
}

export function saveHost(world: World, host: Host): Host {
  world.table<Host>('hosts').set(host.name, host);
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
  return !world.table<number>('stopped-components').has(component);
}

export function apiServerRuns(world: World): boolean {
  return controlPlaneRuns(world, 'kube-apiserver') && controlPlaneRuns(world, 'etcd');
}

/** Gives whether that was a change. */
export function setControlPlaneRuns(world: World, component: string, runs: boolean): boolean {
  if (controlPlaneRuns(world, component) === runs) return false;
  const stopped = world.table<number>('stopped-components');
  if (runs) stopped.delete(component);
  else stopped.set(component, world.now);
  return true;
}
