import { TIMING } from '../../timing';
import { PROBE_KINDS, type ProbeKind } from '../runtime/interface';
import { containerKey, type ContainerKey, type RunningContainer } from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';
import { untilRelist } from './sync-timers';

type Needs = Pick<Kubelet, 'runtime' | 'timers' | 'world'>;

export const probeKey = ({ run, spec }: RunningContainer, kind: ProbeKind): string =>
  `${containerKey(run.uid, spec.name)} ${kind}`;

export const kindIn = (key: string): ProbeKind => key.slice(key.lastIndexOf(' ') + 1) as ProbeKind;

/** The other two probes wait for the startup probe. */
export function startProbes(kubelet: Needs, container: RunningContainer): void {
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

export function stopProbes(
  { runtime, timers }: Needs,
  key: ContainerKey,
  kinds: readonly ProbeKind[] = PROBE_KINDS,
): void {
  for (const kind of kinds) {
    timers.cancel('kubelet-probe', `${key} ${kind}`);
    timers.cancel('kubelet-probe-timeout', `${key} ${kind}`);
    runtime.cancelExec(key, kind);
  }
}

export function probeAgain({ timers, world }: Needs, container: RunningContainer, kind: ProbeKind): void {
  timers.set('kubelet-probe', probeKey(container, kind), nextTick(container, kind, world.now) - world.now);
}

/** A probe's periods are counted from the Pod's admission, and not from the container's start. */
function nextTick({ run, spec }: RunningContainer, kind: ProbeKind, after: number): number {
  const period = (spec[kind]?.periodSeconds ?? 10) * 1000;
  const origin = run.admittedAt + TIMING.volumeSetup;
  return origin + (Math.floor((after - origin) / period) + 1) * period;
}
