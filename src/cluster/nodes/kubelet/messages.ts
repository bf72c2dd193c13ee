import type { EventType } from '../../events';
import { keyOf } from '../../types';
import { writeSystemLog, type PodFact } from '../machine/system-log';
import type { PodRun } from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';

export function podEvent(
  { events }: Pick<Kubelet, 'events'>,
  { pod, node }: Pick<PodRun, 'pod' | 'node'>,
  type: EventType,
  reason: string,
  message: string,
  container?: string,
): void {
  const list =
    (['initContainers', 'ephemeralContainers'] as const).find((field) =>
      pod.spec[field]?.some(({ name }) => name === container),
    ) ?? 'containers';
  const fieldPath = container && `spec.${list}{${container}}`;
  events.record(pod, type, reason, message, { component: 'kubelet', host: node }, fieldPath);
}

export function nodeEvent(
  { events }: Pick<Kubelet, 'events'>,
  name: string,
  type: EventType,
  reason: string,
  message: string,
): void {
  events.record({ kind: 'Node', name, uid: name }, type, reason, message, { component: 'kubelet', host: name });
}

/** For `journalctl`. `programs/journal/work-lines.ts` says which details each fact has. */
export function logPod(
  { world }: Pick<Kubelet, 'world'>,
  { pod, node }: Pick<PodRun, 'pod' | 'node'>,
  fact: PodFact,
  ...details: (string | number)[]
): void {
  writeSystemLog(world, node, fact, keyOf(pod), pod.metadata.uid, ...details);
}

export function writeJournal(
  { journal }: Pick<Kubelet, 'journal'>,
  { pod, node }: Pick<PodRun, 'pod' | 'node'>,
  text: string,
): void {
  journal.write({ actor: 'Kubelet', text, node, namespace: pod.metadata.namespace });
}

/** A container as the journal names it: by its Pod alone where that is enough. */
export function containerInWords({ pod, node }: PodRun, container: string): string {
  const alone = pod.spec.containers.length === 1 && pod.spec.containers[0]?.name === container;
  return `${alone ? '' : `container ${container} of `}${pod.metadata.name} on ${node}`;
}

/** A Pod as the kubelet's messages name it. */
export function formatPod({ pod }: PodRun): string {
  return `${pod.metadata.name}_${pod.metadata.namespace}(${pod.metadata.uid})`;
}

/** The runtime's error for a command that `kubectl exec` or a probe could not start. */
export function execFailure({ world }: Pick<Kubelet, 'world'>, failure: string): string {
  return `failed to exec in container: failed to start exec "${world.random.hex(64)}": OCI runtime exec failed: exec failed: ${failure}`;
}
