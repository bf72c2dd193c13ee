import type { Machine } from '../../../sh/types';
import type { Context } from '../../component';
import type { EventType } from '../../events';
import { hostOf, type Host } from '../machine/state';
import { TIMING } from '../../timing';
import type { Logs } from '../runtime/logs';
import type { PodRun, Runs } from '../runtime/pod-runs';
import type { Tasks } from '../scripts/scripts';

/** What the parts of the kubelet work with. */
export interface Kubelet extends Context {
  readonly runs: Runs;
  readonly logs: Logs;
  readonly tasks: Tasks;
  /** A cache, by node name or container ID: processes see each other only on the very same object. */
  readonly machines: Map<string, Machine>;
}

/** Only for a node that is known to exist, as the node of any run does. */
export function knownHost({ world }: Context, name: string): Host {
  const host = hostOf(world, name);
  if (!host) throw new Error(`there is no node ${name}`);
  return host;
}

export function jittered({ world }: Context, ms: number): number {
  return ms + world.random.below(ms / 2);
}

export function nodeOffset(context: Context, node: string): number {
  return (knownHost(context, node).index % 8) * TIMING.nodeOffset;
}

/** How long until the kubelet next looks at what the runtime did with this Pod's containers. */
export function untilRelist(context: Context, run: PodRun): number {
  const first = run.admittedAt + TIMING.firstRelist + nodeOffset(context, run.node);
  const { now } = context.world;
  return now < first ? first - now : TIMING.relist - ((now - first) % TIMING.relist);
}

export function syncAtRelist(context: Context, run: PodRun): void {
  context.timers.enqueue('kubelet-sync', run.uid, untilRelist(context, run));
}

export function podEvent(
  { events }: Context,
  { pod, node }: Pick<PodRun, 'pod' | 'node'>,
  type: EventType,
  reason: string,
  message: string,
  container?: string,
): void {
  const list = pod.spec.initContainers?.some(({ name }) => name === container) ? 'initContainers' : 'containers';
  const fieldPath = container && `spec.${list}{${container}}`;
  events.record(pod, type, reason, message, { component: 'kubelet', host: node }, fieldPath);
}

export function tell({ journal }: Context, { pod, node }: Pick<PodRun, 'pod' | 'node'>, text: string): void {
  journal.write({ actor: 'Kubelet', text, node, namespace: pod.metadata.namespace });
}

/** A container as the journal names it: by its Pod alone where that is enough. */
export function sayContainer({ pod, node }: PodRun, container: string): string {
  const alone = pod.spec.containers.length === 1 && pod.spec.containers[0]?.name === container;
  return `${alone ? '' : `container ${container} of `}${pod.metadata.name} on ${node}`;
}

/** A Pod as the kubelet's messages name it. */
export function formatPod({ pod }: PodRun): string {
  return `${pod.metadata.name}_${pod.metadata.namespace}(${pod.metadata.uid})`;
}
