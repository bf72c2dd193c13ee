import type { core } from '../../types';
import { containerIn, type ContainerConfig, type PodRun, type RunningContainer } from '../runtime/pod-runs';
import { nextBackOff } from './back-off';
import { ConfigError, containerConfig } from './container-config';
import { gracePeriodOf, stopContainer } from './container-stop';
import { syncControlPlane } from './control-plane';
import { runHook } from './hooks';
import { ensureImage } from './image-pulls';
import type { Kubelet } from './kubelet';
import { containerInWords, formatPod, logPod, podEvent, writeJournal } from './messages';
import { startProbes } from './probe-timers';
import { syncAtRelist } from './sync-timers';

export type StartOutcome = 'started' | 'pulling' | 'failed';

export function startContainer(kubelet: Kubelet, run: PodRun, spec: core.Container): StartOutcome {
  if (containerIn(run, spec.name).pullEndsAt === undefined && isBackingOff(kubelet, run, spec)) return 'failed';
  const image = ensureImage(kubelet, kubelet.runs.latest(run), spec);
  if (image === 'pulling') return 'pulling';
  if (image !== 'present') return fail(kubelet, run, spec, image.reason, image.message, image.reason);
  const noTarget = missingTarget(kubelet.runs.latest(run), spec);
  if (noTarget) return fail(kubelet, run, spec, 'CreateContainerError', noTarget);
  try {
    return createAndStart(kubelet, kubelet.runs.latest(run), spec, containerConfig(kubelet, run, spec));
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return fail(kubelet, run, spec, 'CreateContainerConfigError', error.message);
  }
}

/** An ephemeral container cannot join the processes of a container that has none. */
function missingTarget(run: PodRun, { name }: core.Container): string | undefined {
  const target = run.pod.spec.ephemeralContainers?.find((each) => each.name === name)?.targetContainerName;
  if (!target) return undefined;
  const { current } = containerIn(run, target);
  if (!current) return `unable to find target container ${target}`;
  const why = `container "${current.id}" is not running - in state CONTAINER_EXITED`;
  return current.exit && `failed to generate container spec: invalid target container: ${why}`;
}

function fail(
  kubelet: Kubelet,
  run: PodRun,
  { name }: core.Container,
  reason: string,
  message: string,
  summary = message,
): 'failed' {
  podEvent(kubelet, run, 'Warning', 'Failed', `Error: ${summary}`, name);
  logPod(kubelet, run, 'sync', name, reason, message);
  if (!containerIn(run, name).waiting)
    writeJournal(kubelet, run, `cannot start ${containerInWords(run, name)}: ${message}`);
  kubelet.runs.updateContainer(run, name, { waiting: { reason, message } });
  return 'failed';
}

/** The first restart is immediate, and each later one waits twice as long as the last. */
function isBackingOff(kubelet: Kubelet, run: PodRun, { name, image = '' }: core.Container): boolean {
  const { current, restartBackOff, waiting } = containerIn(run, name);
  if (!current?.exit) return false;
  const backOff = restartBackOff?.image === image ? restartBackOff : undefined;
  const next = nextBackOff(backOff, image, kubelet.world.now, current.exit.at);
  const wasReset = backOff && next.delay < backOff.delay;
  if (!backOff || wasReset || kubelet.world.now - current.exit.at >= backOff.delay) {
    kubelet.runs.updateContainer(run, name, { restartBackOff: next });
    return false;
  }
  const pod = formatPod(run);
  const delay = backOff.delay < 60_000 ? `${backOff.delay / 1000}s` : minutesAndSeconds(backOff.delay);
  podEvent(kubelet, run, 'Warning', 'BackOff', `Back-off restarting failed container ${name} in pod ${pod}`, name);
  const message = `back-off ${delay} restarting failed container=${name} pod=${pod}`;
  logPod(kubelet, run, 'sync', name, 'CrashLoopBackOff', message);
  if (waiting?.reason === 'CrashLoopBackOff') return true;
  kubelet.runs.updateContainer(run, name, { waiting: { reason: 'CrashLoopBackOff', message } });
  if (next.delay > backOff.delay)
    writeJournal(kubelet, run, `waits ${delay} before restarting ${containerInWords(run, name)}: it keeps exiting`);
  // The first back-off shows within a second, and later ones only at the next retry.
  if (current.restartCount === 1) syncAtRelist(kubelet, run);
  return true;
}

const minutesAndSeconds = (ms: number): string => `${Math.floor(ms / 60_000)}m${(ms / 1000) % 60}s`;

function createAndStart(kubelet: Kubelet, before: PodRun, spec: core.Container, config: ContainerConfig): StartOutcome {
  const { runs, runtime } = kubelet;
  const { name, lifecycle } = spec;
  const container = runtime.createContainer(before, spec, config);
  const { run, instance } = container;
  podEvent(kubelet, run, 'Normal', 'Created', `Created container: ${name}`, name);
  syncAtRelist(kubelet, run);
  const failure = runtime.startContainer(container);
  if (failure) return fail(kubelet, before, spec, 'RunContainerError', failure);

  podEvent(kubelet, run, 'Normal', 'Started', `Started container ${name}`, name);
  logPod(kubelet, run, 'run', instance.id);
  if (instance.restartCount === 0)
    writeJournal(kubelet, run, `started ${containerInWords(run, name)} from ${instance.image}`);
  syncControlPlane(kubelet, container);
  if (lifecycle?.postStart) {
    runs.updateInstance(run, name, { inPostStart: true });
    runHook(kubelet, container, 'postStart', (error) => finishPostStart(kubelet, container, error));
  } else startProbes(kubelet, container);
  return 'started';
}

export function finishPostStart(kubelet: Kubelet, container: RunningContainer, failure: string | undefined): void {
  const { runs } = kubelet;
  const { run, spec } = container;
  if (failure) {
    const command = spec.lifecycle?.postStart?.exec?.command;
    const hook = command ? `Exec lifecycle hook ([${command.join(' ')}])` : 'HTTP lifecycle hook';
    const message = `${hook} for Container "${spec.name}" in Pod "${formatPod(run)}" failed - error: ${failure}`;
    podEvent(kubelet, run, 'Warning', 'FailedPostStartHook', 'PostStartHook failed', spec.name);
    logPod(kubelet, run, 'hook', spec.name, container.instance.id, 'postStart', failure);
    logPod(kubelet, run, 'sync', spec.name, 'PostStartHookError', message);
    if (container.instance.restartCount < 2)
      writeJournal(kubelet, run, `is stopping ${containerInWords(run, spec.name)}: its postStart hook failed`);
    runs.updateContainer(run, spec.name, { waiting: { reason: 'PostStartHookError', message } });
    stopContainer(kubelet, container, gracePeriodOf(run) * 1000, 'FailedPostStartHook');
  } else {
    runs.updateInstance(run, spec.name, { inPostStart: undefined });
    startProbes(kubelet, container);
    syncAtRelist(kubelet, run);
  }
}
