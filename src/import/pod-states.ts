// How each Pod was faring when the dump was made.

import { allContainers } from '../cluster/api/pod-resources';
import { isPodTerminal, podCondition } from '../cluster/pods';
import type { core, Pod } from '../cluster/types';

/** A Pod that has not started after this long is taken to be stuck. */
const LONGEST_START = 60_000;
const STARTING = ['ContainerCreating', 'PodInitializing'];

/** `stuck` may be for want of something that the Pod refers to. `failing` has started, and does not work. */
export type PodState = 'works' | 'failing' | 'stuck' | 'starting' | 'ended';

export function statusesOf({ status }: Pod): core.ContainerStatus[] {
  return [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
}

/** Gives a running Pod the statuses that go without saying, in case the dump was trimmed. */
export function completeStatus(pod: Pod): void {
  const { spec, status } = pod;
  if (status.phase !== 'Running' || status.containerStatuses) return;
  const ready = podCondition(pod, 'Ready')?.status !== 'False';
  if (!podCondition(pod, 'Ready'))
    status.conditions = [...(status.conditions ?? []), { type: 'Ready', status: 'True' }];
  const statuses = allContainers(spec).map((container) => {
    const { name, image = '', restartPolicy } = container;
    const runs = spec.containers.includes(container) || restartPolicy === 'Always';
    const state = runs ? { running: {} } : { terminated: { exitCode: 0, reason: 'Completed' } };
    return { name, image, imageID: '', ready, restartCount: 0, state };
  });
  status.containerStatuses = statuses.filter(({ name }) => spec.containers.some((each) => each.name === name));
  if (spec.initContainers)
    status.initContainerStatuses = statuses.filter((each) => !status.containerStatuses?.includes(each));
}

export function stateOf(pod: Pod, now: number): PodState {
  const { metadata, spec, status } = pod;
  if (isPodTerminal(pod)) return 'ended';
  if (!spec.nodeName) return /volume/i.test(podCondition(pod, 'PodScheduled')?.message ?? '') ? 'stuck' : 'starting';
  const { containerStatuses = [] } = status;
  if (status.phase === 'Running' && containerStatuses.every(({ ready, state }) => ready && state?.running))
    return 'works';
  const statuses = statusesOf(pod);
  const hasStarted = statuses.some(({ state, restartCount }) => !state?.waiting || restartCount > 0);
  const reasons = statuses.flatMap(({ state }) => state?.waiting?.reason ?? []);
  if (reasons.includes('CreateContainerConfigError')) return 'stuck';
  if (status.phase === 'Running' || reasons.some((reason) => !STARTING.includes(reason))) return 'failing';
  if (now - Date.parse(metadata.creationTimestamp) < LONGEST_START) return 'starting';
  return hasStarted ? 'failing' : 'stuck';
}
