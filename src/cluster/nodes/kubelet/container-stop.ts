import { TIMING } from '../../timing';
import { containerKey, type ContainerKey, type PodRun, type RunningContainer } from '../runtime/pod-runs';
import { containerExited, finishContainer } from './container-exit';
import { runHook } from './hooks';
import type { Kubelet } from './kubelet';
import { containerInWords, logPod, podEvent, writeJournal } from './messages';
import { stopProbes } from './probe-timers';

type Needs = Pick<Kubelet, 'api' | 'events' | 'journal' | 'network' | 'runs' | 'runtime' | 'timers' | 'world'>;

/** In seconds. */
export function gracePeriodOf({ pod }: PodRun): number {
  return pod.metadata.deletionGracePeriodSeconds ?? pod.spec.terminationGracePeriodSeconds ?? 30;
}

/** Runs the preStop hook, sends SIGTERM, and kills what is left after `grace`. A later call can only shorten `grace`. */
export function stopContainer(kubelet: Needs, container: RunningContainer, grace: number, message: string): void {
  const { runs, timers, world } = kubelet;
  const { run, spec, instance } = container;
  const key = containerKey(run.uid, spec.name);
  if (instance.stopping) {
    const deadline = world.now + Math.max(grace, TIMING.minimumGrace);
    if (deadline >= instance.stopping.deadline) return;
    runs.updateInstance(run, spec.name, { stopping: { ...instance.stopping, deadline } });
    return timers.enqueue('kubelet-stop', key, deadline - world.now);
  }
  podEvent(kubelet, run, 'Normal', 'Killing', message, spec.name);
  logPod(
    kubelet,
    run,
    'kill',
    spec.name,
    instance.id,
    Math.ceil(grace / 1000),
    message.startsWith('Container') ? message : '',
  );
  stopProbes(kubelet, key, ['startupProbe', 'livenessProbe']);
  runs.updateInstance(run, spec.name, {
    stopping: { since: world.now, deadline: world.now + grace, signalled: false },
  });
  const hooked = spec.lifecycle?.preStop && grace > 0;
  timers.set('kubelet-stop', key, hooked ? grace : 0);
  if (hooked) runHook(kubelet, container, 'preStop', (failure) => finishPreStop(kubelet, container, failure));
}

export function finishPreStop(
  kubelet: Needs,
  { run, spec, instance }: RunningContainer,
  failure: string | undefined,
): void {
  const key = containerKey(run.uid, spec.name);
  if (failure) podEvent(kubelet, run, 'Warning', 'FailedPreStopHook', 'PreStopHook failed', spec.name);
  if (failure) logPod(kubelet, run, 'hook', spec.name, instance.id, 'preStop', failure);
  if (!kubelet.runs.running(key)?.instance.stopping?.signalled) kubelet.timers.set('kubelet-stop', key, 0);
}

/** The next step of a stop: SIGTERM, or SIGKILL once that has been sent. */
export function continueStop(kubelet: Needs, key: ContainerKey): void {
  const { runs, runtime, timers, world } = kubelet;
  const container = runs.running(key);
  const stopping = container?.instance.stopping;
  if (!container || !stopping) return;
  const { run, spec, instance } = container;
  if (stopping.signalled) {
    const seconds = Math.round((world.now - stopping.since) / 1000);
    writeJournal(
      kubelet,
      run,
      `killed ${containerInWords(run, spec.name)} after ${seconds} s: it did not exit on SIGTERM`,
    );
    return finishContainer(kubelet, container, { code: 137, reason: 'Error' });
  }
  if (instance.launch.runs === 'daemon') return containerExited(kubelet, container, 0);
  const deadline = Math.max(stopping.deadline, world.now + TIMING.minimumGrace);
  runs.updateInstance(run, spec.name, { stopping: { ...stopping, deadline, signalled: true } });
  timers.set('kubelet-stop', key, deadline - world.now);
  runtime.terminateContainer(key);
}
