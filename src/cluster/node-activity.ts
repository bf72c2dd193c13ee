// Whether what a kubelet is waiting for will finish by itself.

import { allContainers } from './api/pod-resources';
import type { Context } from './component';
import { isMisreported } from './nodes/kubelet/node-conditions';
import { isDeleting, isNodeReady, isPodReady, isPodTerminal, podCondition } from './pods';
import type { core, Pod } from './types';

const STARTING = ['ContainerCreating', 'PodInitializing'];

/** How long an init container is expected to run, a Pod to get its volumes, and a killed Pod to be removed. */
const EXPECTED_INIT_TIME = 120_000;
const EXPECTED_MOUNT_TIME = 5000;
const EXPECTED_REMOVAL_TIME = 5000;
/** The kubelet's longest wait before it tries a missing ConfigMap or Secret again. */
const LONGEST_RETRY = 130_000;

/** A node's next status update is worth waiting for only if it will change its conditions. */
export function isNodeStatusUnderWay({ api, world }: Context, name: string): boolean {
  const node = api.get('Node', undefined, name);
  return !node || !isNodeReady(node) || isMisreported(world, node);
}

/** The next sync of a Pod is progress, unless it will only repeat a failure. */
export function isSyncUnderWay(context: Context, uid: string): boolean {
  const pod = context.api.byUid(uid) as Pod | undefined;
  return !pod || isDeleting(pod) || !isStuck(pod, context.world.now) || wasJustSupplied(context, pod);
}

const statusesOf = ({ status }: Pod): core.ContainerStatus[] => [
  ...(status.initContainerStatuses ?? []),
  ...(status.containerStatuses ?? []),
];

function isStuck(pod: Pod, now: number): boolean {
  if (isPodTerminal(pod)) return false;
  const lacksVolumes =
    podCondition(pod, 'PodReadyToStartContainers')?.status === 'False' && pod.status.phase === 'Pending';
  if (lacksVolumes && now - Date.parse(pod.status.startTime ?? '') > EXPECTED_MOUNT_TIME) return true;
  // One restart may be a node's reboot. More are a loop.
  return statusesOf(pod).some(({ state, restartCount }) =>
    state?.waiting ? !STARTING.includes(state.waiting.reason ?? '') : restartCount > 1 && !isPodReady(pod),
  );
}

/** A ConfigMap or Secret that the Pod names was written after it, and the kubelet may not have looked again yet. */
function wasJustSupplied({ api, world }: Context, pod: Pod): boolean {
  if (pod.status.phase !== 'Pending') return false;
  const { namespace, creationTimestamp } = pod.metadata;
  const since = Math.max(Date.parse(creationTimestamp) + 1, world.now - LONGEST_RETRY);
  return [...api.list('ConfigMap', { namespace }), ...api.list('Secret', { namespace })].some(
    ({ metadata }) =>
      metadata.managedFields?.some(({ time = '' }) => Date.parse(time) >= since) &&
      JSON.stringify(pod.spec).includes(`"${metadata.name}"`),
  );
}

/**
 * The time by which a Pod that is stopping should be gone, or by which its containers that have not yet failed should
 * be ready. For a Pod that is doing neither, it is -Infinity.
 */
export function expectedToSettleBy(pod: Pod): number {
  if (pod.metadata.deletionGracePeriodSeconds)
    return Date.parse(pod.metadata.deletionTimestamp ?? '') + EXPECTED_REMOVAL_TIME;
  if (isPodReady(pod)) return -Infinity;
  const times = statusesOf(pod).map(({ name, ready, restartCount, state }) => {
    const container = allContainers(pod.spec).find((each) => each.name === name);
    if (ready || restartCount > 0 || !container || !state?.running?.startedAt) return -Infinity;
    const runsToCompletion = !pod.spec.containers.includes(container) && !container.restartPolicy;
    const allowed = runsToCompletion
      ? EXPECTED_INIT_TIME
      : probeTime(container.startupProbe) + probeTime(container.readinessProbe);
    return Date.parse(state.running.startedAt) + allowed;
  });
  return Math.max(...times);
}

function probeTime(probe: core.Probe | undefined): number {
  if (!probe) return 0;
  const { initialDelaySeconds = 0, periodSeconds = 10, successThreshold = 1, failureThreshold = 3 } = probe;
  return (initialDelaySeconds + periodSeconds * (successThreshold + failureThreshold)) * 1000;
}
