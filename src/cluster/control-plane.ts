import { timeSchema } from '../base/schemas';
import { defineTable } from './table-definition';
import type { World } from './world';

/** When each control-plane component that is down was stopped. */
const STOPPED_COMPONENTS = defineTable({ name: 'stopped-components', row: timeSchema });

export const CONTROL_PLANE = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'] as const;

export type ControlPlaneComponent = (typeof CONTROL_PLANE)[number];

/** A component runs until its static Pod's manifest is taken away or its node is stopped. */
export function controlPlaneRuns(world: World, component: string): boolean {
  return !world.table(STOPPED_COMPONENTS).has(component);
}

export function apiServerRuns(world: World): boolean {
  return controlPlaneRuns(world, 'kube-apiserver') && controlPlaneRuns(world, 'etcd');
}

/** Returns true if this changed anything. */
export function setControlPlaneRuns(world: World, component: string, runs: boolean): boolean {
  if (controlPlaneRuns(world, component) === runs) return false;
  const stopped = world.table(STOPPED_COMPONENTS);
  if (runs) stopped.delete(component);
  else stopped.set(component, world.now);
  return true;
}
