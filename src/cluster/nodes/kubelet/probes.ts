import { TIMING } from '../../timing';
import { stopContainer } from './containers';
import { knownHost, podEvent, sayContainer, tell, untilRelist, type Kubelet } from './context';
import { execFailure, isBeyondTheLab, startFailure } from '../runtime/container-machine';
import { checkOverNetwork } from './network-checks';
import { containerKey, type ContainerKey, type ProbeKind, type Running } from '../runtime/pod-runs';
import { gracePeriodOf } from './termination';

const NAMES = { startupProbe: 'Startup', readinessProbe: 'Readiness', livenessProbe: 'Liveness' } as const;
const KINDS = Object.keys(NAMES) as ProbeKind[];

const probeKey = ({ run, spec }: Running, kind: ProbeKind): string => `${containerKey(run.uid, spec.name)} ${kind}`;
const kindIn = (key: string): ProbeKind => key.slice(key.lastIndexOf(' ') + 1) as ProbeKind;

/** The other two probes wait for the startup probe. */
export function startProbes(kubelet: Kubelet, container: Running): void {
  const { run, spec, instance } = container;
  const { now } = kubelet.world;
  const kinds: ProbeKind[] =
    spec.startupProbe && !instance.started ? ['startupProbe'] : ['readinessProbe', 'livenessProbe'];
  for (const kind of kinds) {
    if (!spec[kind]) continue;
    const { initialDelaySeconds = 0 } = spec[kind];
    const seenAt = now + (instance.started ? 0 : untilRelist(kubelet, run));
    const earliest = Math.max(seenAt, instance.startedAt + initialDelaySeconds * 1000);
    // Readiness is also tried as soon as the container is seen running.
    const at = kind === 'readinessProbe' && earliest === seenAt ? seenAt : nextTick(container, kind, earliest);
    kubelet.timers.set('kubelet-probe', probeKey(container, kind), at - now);
  }
}

export function stopProbes({ tasks, timers }: Kubelet, key: ContainerKey, kinds = KINDS): void {
  for (const kind of kinds) {
    timers.cancel('kubelet-probe', `${key} ${kind}`);
    timers.cancel('kubelet-probe-timeout', `${key} ${kind}`);
    tasks.drop(key, kind);
  }
}

/** A probe's clock runs from the Pod's arrival, whatever its container does. */
function nextTick({ run, spec }: Running, kind: ProbeKind, after: number): number {
  const period = (spec[kind]?.periodSeconds ?? 10) * 1000;
  const origin = run.admittedAt + TIMING.volumeSetup;
  return origin + (Math.floor((after - origin) / period) + 1) * period;
}

export function probe(kubelet: Kubelet, key: string): void {
  const container = kubelet.runs.running(key);
  if (!container || !knownHost(kubelet, container.run.node).running) return;
  const kind = kindIn(key);
  const { exec, timeoutSeconds = 1, ...handler } = container.spec[kind] ?? {};
  if (!exec?.command) {
    const { failure } = checkOverNetwork(kubelet, container, handler);
    return conclude(kubelet, container, kind, failure, container.instance.launch.runs === 'daemon');
  }
  const failure = startFailure(kubelet, container, exec.command);
  if (!failure) {
    kubelet.tasks.start(containerKey(container.run.uid, container.spec.name), kind, exec.command);
    kubelet.timers.set('kubelet-probe-timeout', key, timeoutSeconds * 1000);
  } else if (isBeyondTheLab(container)) conclude(kubelet, container, kind, undefined, true);
  else {
    // An error is neither a success nor a failure, so it never restarts the container.
    const error = `rpc error: code = Unknown desc = ${execFailure(kubelet, failure)}`;
    warn(kubelet, container, `${NAMES[kind]} probe errored and resulted in unknown state: ${error}`);
    probeAgain(kubelet, container, kind);
  }
}

export function probeExited(kubelet: Kubelet, container: Running, kind: ProbeKind, code: number, output: string): void {
  kubelet.timers.cancel('kubelet-probe-timeout', probeKey(container, kind));
  conclude(kubelet, container, kind, code === 0 ? undefined : output);
}

export function timeOutProbe(kubelet: Kubelet, key: string): void {
  const container = kubelet.runs.running(key);
  if (!container) return;
  const kind = kindIn(key);
  const { exec, timeoutSeconds = 1 } = container.spec[kind] ?? {};
  kubelet.tasks.drop(containerKey(container.run.uid, container.spec.name), kind);
  const command = JSON.stringify(exec?.command?.join(' '));
  conclude(kubelet, container, kind, `command timed out: ${command} timed out after ${timeoutSeconds}s`);
}

function warn(kubelet: Kubelet, { run, spec }: Running, message: string): void {
  podEvent(kubelet, run, 'Warning', 'Unhealthy', message, spec.name);
}

function probeAgain({ timers, world }: Kubelet, container: Running, kind: ProbeKind): void {
  timers.set('kubelet-probe', probeKey(container, kind), nextTick(container, kind, world.now) - world.now);
}

/** A `constant` success cannot change, so it is not repeated, and a cluster of described images stays idle. */
function conclude(kubelet: Kubelet, container: Running, kind: ProbeKind, failure?: string, constant = false): void {
  const { run, spec, instance } = container;
  const { successThreshold = 1, failureThreshold = 3 } = spec[kind] ?? {};
  const passed = failure === undefined;
  const threshold = passed ? successThreshold : failureThreshold;
  const streak = instance.streaks?.[kind];
  const before = streak?.passed === passed ? streak.length : 0;
  if (!passed) warn(kubelet, container, `${NAMES[kind]} probe failed: ${failure}`);
  if (before < threshold)
    kubelet.runs.updateInstance(run, spec.name, {
      streaks: { ...instance.streaks, [kind]: { passed, length: before + 1 } },
    });
  const decided = before + 1 >= threshold;
  const over = kind === 'startupProbe' || (passed ? constant : kind === 'livenessProbe');
  if (!decided || !over) probeAgain(kubelet, container, kind);
  if (before + 1 === threshold) decide(kubelet, container, kind, failure?.trim());
}

function decide(kubelet: Kubelet, container: Running, kind: ProbeKind, failure: string | undefined): void {
  const { run, spec, instance } = container;
  const passed = failure === undefined;
  const name = NAMES[kind].toLowerCase();
  const who = sayContainer(run, spec.name);
  const why = `its ${name} probe ${passed ? 'passes' : 'fails'}${failure ? ` (${failure.slice(0, 200)})` : ''}`;
  if (kind === 'readinessProbe') {
    if (instance.ready === passed) return;
    tell(kubelet, run, `finds ${who} ${passed ? 'ready' : 'not ready'}: ${why}`);
    kubelet.runs.updateInstance(run, spec.name, { ready: passed });
    kubelet.timers.enqueue('kubelet-sync', run.uid, TIMING.kubeletReaction);
  } else if (!passed) {
    const restarts = run.pod.spec.restartPolicy !== 'Never';
    const grace = spec[kind]?.terminationGracePeriodSeconds ?? gracePeriodOf(run);
    if (instance.restartCount < 2) tell(kubelet, run, `is stopping ${who}: ${why}`);
    const message = `Container ${spec.name} failed ${name} probe${restarts ? ', will be restarted' : ''}`;
    stopContainer(kubelet, container, grace * 1000, message);
  } else if (kind === 'startupProbe') {
    kubelet.runs.updateInstance(run, spec.name, { started: true });
    startProbes(kubelet, { ...container, instance: { ...instance, started: true } });
    kubelet.timers.enqueue('kubelet-sync', run.uid, TIMING.kubeletReaction);
  }
}
