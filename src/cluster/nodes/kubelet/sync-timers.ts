import { TIMING } from '../../timing';
import { knownMachine } from '../machine/state';
import type { PodRun } from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';

export function jittered({ world }: Pick<Kubelet, 'world'>, ms: number): number {
  return ms + world.random.below(ms / 2);
}

export function nodeOffset({ world }: Pick<Kubelet, 'world'>, node: string): number {
  return (knownMachine(world, node).index % 8) * TIMING.nodeOffset;
}

/** How long until the kubelet next looks at what the runtime did with this Pod's containers. */
export function untilRelist(kubelet: Pick<Kubelet, 'world'>, run: PodRun): number {
  const first = run.admittedAt + TIMING.firstRelist + nodeOffset(kubelet, run.node);
  const { now } = kubelet.world;
  return now < first ? first - now : TIMING.relist - ((now - first) % TIMING.relist);
}

export function syncAtRelist(kubelet: Pick<Kubelet, 'timers' | 'world'>, run: PodRun): void {
  kubelet.timers.enqueue('kubelet-sync', run.uid, untilRelist(kubelet, run));
}

export function syncAllPods({ api, runs, timers }: Pick<Kubelet, 'api' | 'runs' | 'timers'>, node: string): void {
  const uids = [...runs.on(node).map(({ uid }) => uid), ...api.podsOn(node).map(({ metadata }) => metadata.uid)];
  for (const uid of uids) timers.enqueue('kubelet-sync', uid, TIMING.kubeletReaction);
}
