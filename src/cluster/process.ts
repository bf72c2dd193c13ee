import { RESOURCES } from './api/resources';
import type { WatchEvent } from './api/types';
import type { Component, Context, TimerHandler } from './component';
import { apiServerRuns, controlPlaneRuns } from './control-plane';
import type { World } from './world';

type ControlPlaneComponent = 'kube-controller-manager' | 'kube-scheduler';

/** A component can work only while it, the API server and etcd all run. */
export function isWorking(world: World, name: ControlPlaneComponent): boolean {
  return controlPlaneRuns(world, name) && apiServerRuns(world);
}

/**
 * Runs components as one control-plane process. While it is down, its timers and watch events are lost. When it
 * returns, it has forgotten each component's `memory`, and sees every object as newly added, as informers do.
 */
export function controlPlaneProcess(
  context: Context,
  name: ControlPlaneComponent,
  start: () => Component[],
): Component {
  const { api, world } = context;
  let components: Component[] | undefined = start();
  const memory = components.flatMap((component) => component.memory ?? []);
  const declared = new Map(components.flatMap((component) => Object.entries(component.handlers)));

  const running = (): Component[] => {
    components = isWorking(world, name) ? (components ?? start()) : undefined;
    return components ?? [];
  };
  const observe = (event: WatchEvent): void => {
    if (event.object.kind !== 'Event') for (const component of running()) component.observe?.(event);
  };
  const restart = (changed: string): void => {
    if (![name, 'kube-apiserver', 'etcd'].includes(changed)) return;
    components = undefined;
    for (const table of memory) world.table(table).trim(0);
    for (const timer of context.timers.pending())
      if (declared.has(timer.kind) && !isWorking(world, name)) context.timers.cancel(timer.kind, timer.key);
    for (const { kind, simulated } of RESOURCES)
      if (simulated) for (const object of api.list(kind)) observe({ type: 'ADDED', object });
  };
  const handlers: Record<string, TimerHandler> = { 'control-plane': { run: restart, underWay: true } };
  for (const [kind, { underWay }] of declared)
    handlers[kind] = { run: (key) => running().forEach((component) => component.handlers[kind]?.run(key)), underWay };
  return { observe, handlers };
}
