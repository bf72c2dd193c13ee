import type { core, Pod } from '../../cluster/types';

/** What `kubectl get pods` makes of a Pod's phase, conditions and container states. */
export interface PodStatus {
  /** The STATUS column: `Running`, `Init:0/1`, `CrashLoopBackOff`, `Terminating`, … */
  status: string;
  /** The READY column is `ready/total`. */
  ready: number;
  total: number;
  restarts: number;
  /** When the latest restarted container had ended. */
  lastRestart?: string;
}

function exitReason({ reason, signal, exitCode }: core.ContainerStateTerminated): string {
  return reason || (signal ? `Signal:${signal}` : `ExitCode:${exitCode}`);
}

function holds(pod: Pod, type: string): boolean {
  return pod.status.conditions?.some((condition) => condition.type === type && condition.status === 'True') ?? false;
}

function initStatus({ state }: core.ContainerStatus, progress: string): string {
  if (state?.terminated) return `Init:${exitReason(state.terminated)}`;
  const reason = state?.waiting?.reason;
  return `Init:${reason && reason !== 'PodInitializing' ? reason : progress}`;
}

/** The first container that is not running decides the Pod's STATUS. */
function mainStatus(pod: Pod, containers: core.ContainerStatus[]): string | undefined {
  const reason = containers
    .map(({ state }) => state?.waiting?.reason || (state?.terminated && exitReason(state.terminated)))
    .find(Boolean);
  if (reason !== 'Completed' || !containers.some(isServing)) return reason;
  return holds(pod, 'Ready') ? 'Running' : 'NotReady';
}

function isServing(container: core.ContainerStatus): boolean {
  return container.ready && container.state?.running !== undefined;
}

export function podStatus(pod: Pod): PodStatus {
  const { spec, status } = pod;
  const declared = spec.initContainers ?? [];
  const sidecars = new Set(declared.filter((c) => c.restartPolicy === 'Always').map((c) => c.name));
  const inits = status.initContainerStatuses ?? [];
  const blocking = inits.findIndex((c) => c.state?.terminated?.exitCode !== 0 && !(sidecars.has(c.name) && c.started));
  const reached = blocking < 0 ? inits : inits.slice(0, blocking + 1);
  const initialized = blocking < 0 || holds(pod, 'Initialized');
  const main = initialized ? (status.containerStatuses ?? []) : [];
  const counted = initialized ? [...reached.filter((c) => sidecars.has(c.name)), ...main] : reached;

  const gated = status.conditions?.some((c) => c.type === 'PodScheduled' && c.reason === 'SchedulingGated');
  let text = gated ? 'SchedulingGated' : status.reason || (status.phase ?? '');
  if (blocking >= 0) text = initStatus(inits[blocking]!, `${blocking}/${declared.length}`);
  text = mainStatus(pod, main) ?? text;
  if (pod.metadata.deletionTimestamp) {
    if (status.reason === 'NodeLost') text = 'Unknown';
    else if (status.phase !== 'Succeeded' && status.phase !== 'Failed') text = 'Terminating';
  }

  return {
    status: text,
    ready: main.filter(isServing).length + reached.filter((c) => sidecars.has(c.name) && c.started && c.ready).length,
    total: spec.containers.length + sidecars.size,
    restarts: counted.reduce((sum, container) => sum + container.restartCount, 0),
    lastRestart: counted
      .flatMap((container) => container.lastState?.terminated?.finishedAt ?? [])
      .sort()
      .at(-1),
  };
}
