import { allContainers } from './api/pod-resources';
import { StatusError } from './api/types';
import type { Cluster } from './cluster';
import { currentHash, daemonPodFor } from './controllers/daemonset/daemon-pods';
import { podFromTemplate, type NewPod } from './controllers/pod-control';
import { MANAGER } from './controllers/writes';
import { hostOf } from './nodes/machine/state';
import { isDeleting, isNodeReady, isPodReady, isPodTerminal, podCondition } from './pods';
import type { Timer } from './timers';
import { splitKey, type core, type Pod } from './types';

/** Timers that say nothing of progress: expiry, periodic checks, and back-offs that may never end. */
const STEADY =
  /^(event-expiry|scheduler-flush|daemonset-backoff|(deployment|job|job-ttl)-later|kubelet-(probe.*|resync|deadline|stop)|.*-retry)$/;
const STARTING = ['ContainerCreating', 'PodInitializing'];

/** How long an init container is expected to need, and a Pod to get its volumes. */
const INIT_PATIENCE = 120_000;
const VOLUME_PATIENCE = 5000;
/** The kubelet's longest wait before it tries a missing ConfigMap or Secret again. */
const LONGEST_RETRY = 130_000;

/**
 * Whether something is in progress that will finish by itself: a rollout step, a Pod starting or stopping, a node
 * about to go NotReady, a timed eviction. Crash loops, failing probes and sleeping scripts are steady states.
 */
export function isUnderWay(cluster: Cluster): boolean {
  const timers = cluster.timers.pending();
  return (
    timers.some((timer) => isProgress(cluster, timer)) ||
    cluster.api.list('Pod').some((pod) => isChanging(cluster, pod)) ||
    timers.some((timer) => isRetryBoundToWork(cluster, timer))
  );
}

function isProgress(cluster: Cluster, { kind, key }: Timer): boolean {
  if (kind === 'kubelet-node-status') {
    const node = cluster.api.get('Node', undefined, key);
    return !node || !isNodeReady(node);
  }
  if (kind !== 'kubelet-sync' && kind !== 'kubelet-act') return !STEADY.test(kind);
  const pod = cluster.api.byUid(key) as Pod | undefined;
  return !pod || isDeleting(pod) || !isStuck(pod, cluster.world.now) || wasJustSupplied(cluster, pod);
}

const statusesOf = ({ status }: Pod): core.ContainerStatus[] => [
  ...(status.initContainerStatuses ?? []),
  ...(status.containerStatuses ?? []),
];

function isStuck(pod: Pod, now: number): boolean {
  if (isPodTerminal(pod)) return false;
  const lacksVolumes =
    podCondition(pod, 'PodReadyToStartContainers')?.status === 'False' && pod.status.phase === 'Pending';
  if (lacksVolumes && now - Date.parse(pod.status.startTime ?? '') > VOLUME_PATIENCE) return true;
  // One restart may be a node's reboot. More are a loop.
  return statusesOf(pod).some(({ state, restartCount }) =>
    state?.waiting ? !STARTING.includes(state.waiting.reason ?? '') : restartCount > 1 && !isPodReady(pod),
  );
}

/** A ConfigMap or Secret that the Pod names was written after it, and the kubelet may not have looked again yet. */
function wasJustSupplied({ api, world }: Cluster, pod: Pod): boolean {
  if (pod.status.phase !== 'Pending') return false;
  const { namespace, creationTimestamp } = pod.metadata;
  const since = Math.max(Date.parse(creationTimestamp) + 1, world.now - LONGEST_RETRY);
  return [...api.list('ConfigMap', { namespace }), ...api.list('Secret', { namespace })].some(
    ({ metadata }) =>
      metadata.managedFields?.some(({ time = '' }) => Date.parse(time) >= since) &&
      JSON.stringify(pod.spec).includes(`"${metadata.name}"`),
  );
}

/** It is stopping, or a container that has not yet failed is still within the time that it asks for to get ready. */
function isChanging(cluster: Cluster, pod: Pod): boolean {
  const stopping = !!pod.metadata.deletionGracePeriodSeconds;
  if ((!stopping && isPodReady(pod)) || !hostOf(cluster.world, pod.spec.nodeName ?? '')?.running) return false;
  if (stopping) return cluster.nextAt() <= Date.parse(pod.metadata.deletionTimestamp ?? '') + VOLUME_PATIENCE;
  return statusesOf(pod).some(({ name, ready, restartCount, state }) => {
    const container = allContainers(pod.spec).find((each) => each.name === name);
    if (ready || restartCount > 0 || !container || !state?.running?.startedAt) return false;
    const runsToCompletion = !pod.spec.containers.includes(container) && !container.restartPolicy;
    const patience = runsToCompletion
      ? INIT_PATIENCE
      : probeTime(container.startupProbe) + probeTime(container.readinessProbe);
    return cluster.nextAt() <= Date.parse(state.running.startedAt) + patience;
  });
}

function probeTime(probe: core.Probe | undefined): number {
  if (!probe) return 0;
  const { initialDelaySeconds = 0, periodSeconds = 10, successThreshold = 1, failureThreshold = 3 } = probe;
  return (initialDelaySeconds + periodSeconds * (successThreshold + failureThreshold)) * 1000;
}

/** A controller is backing off from refused Pods, but whatever refused them has since been put right. */
function isRetryBoundToWork({ api }: Cluster, { kind, key }: Timer): boolean {
  const daemonSet = kind === 'daemonset-retry' ? api.get('DaemonSet', ...splitKey(key)) : undefined;
  const ownerKind = kind === 'replicaset-retry' ? 'ReplicaSet' : kind === 'job-retry' ? 'Job' : undefined;
  const owner = ownerKind && api.get(ownerKind, ...splitKey(key));
  const pod: NewPod | undefined = daemonSet
    ? daemonPodFor(daemonSet, 'any-node', currentHash(api, daemonSet))
    : owner && podFromTemplate(owner, owner.spec.template ?? {});
  if (!pod) return false;
  try {
    api.create(pod, { ...MANAGER, dryRun: true });
    return true;
  } catch (error) {
    if (error instanceof StatusError) return false;
    throw error;
  }
}
