import { TIMING } from '../../timing';
import { kubeletRuns } from '../machine/state';
import type { ProbeKind } from '../runtime/interface';
import { containerKey, type RunningContainer } from '../runtime/pod-runs';
import { gracePeriodOf, stopContainer } from './container-stop';
import type { Kubelet } from './kubelet';
import { containerInWords, execFailure, logPod, podEvent, writeJournal } from './messages';
import { checkOverNetwork } from './network-checks';
import { kindIn, probeAgain, probeKey, startProbes } from './probe-timers';

type Needs = Pick<Kubelet, 'api' | 'events' | 'journal' | 'network' | 'runs' | 'runtime' | 'timers' | 'world'>;

const NAMES = { startupProbe: 'Startup', readinessProbe: 'Readiness', livenessProbe: 'Liveness' } as const;
export function probe(kubelet: Needs, key: string): void {
  const container = kubelet.runs.running(key);
  if (!container || !kubeletRuns(kubelet.world, container.run.node)) return;
  const kind = kindIn(key);
  const { exec, timeoutSeconds = 1, ...handler } = container.spec[kind] ?? {};
  if (!exec?.command || container.instance.launch.imported) {
    const { failure } = checkOverNetwork(kubelet, container, handler);
    return recordResult(kubelet, container, kind, failure, container.instance.launch.runs === 'daemon');
  }
  if (kubelet.runtime.assumesSuccess(container, exec.command))
    return recordResult(kubelet, container, kind, undefined, true);
  const failure = kubelet.runtime.checkCommand(container, exec.command);
  if (!failure) {
    kubelet.runtime.exec(containerKey(container.run.uid, container.spec.name), kind, exec.command);
    kubelet.timers.set('kubelet-probe-timeout', key, timeoutSeconds * 1000);
  } else {
    // An error is neither a success nor a failure, so it never restarts the container.
    const error = `rpc error: code = Unknown desc = ${execFailure(kubelet, failure)}`;
    warn(kubelet, container, `${NAMES[kind]} probe errored and resulted in unknown state: ${error}`);
    logPod(kubelet, container.run, 'probe-error', container.spec.name, NAMES[kind], error);
    probeAgain(kubelet, container, kind);
  }
}

export function probeExited(
  kubelet: Needs,
  container: RunningContainer,
  kind: ProbeKind,
  code: number,
  output: string,
): void {
  kubelet.timers.cancel('kubelet-probe-timeout', probeKey(container, kind));
  recordResult(kubelet, container, kind, code === 0 ? undefined : output);
}

export function timeOutProbe(kubelet: Needs, key: string): void {
  const container = kubelet.runs.running(key);
  if (!container) return;
  const kind = kindIn(key);
  const { exec, timeoutSeconds = 1 } = container.spec[kind] ?? {};
  kubelet.runtime.cancelExec(containerKey(container.run.uid, container.spec.name), kind);
  const command = JSON.stringify(exec?.command?.join(' '));
  recordResult(kubelet, container, kind, `command timed out: ${command} timed out after ${timeoutSeconds}s`);
}

function warn(kubelet: Needs, { run, spec }: RunningContainer, message: string): void {
  podEvent(kubelet, run, 'Warning', 'Unhealthy', message, spec.name);
}

/** `constant` means that a success can never turn into a failure. Such a probe stops, so an idle cluster does no work. */
function recordResult(
  kubelet: Needs,
  container: RunningContainer,
  kind: ProbeKind,
  failure?: string,
  constant = false,
): void {
  const { run, spec, instance } = container;
  const { successThreshold = 1, failureThreshold = 3 } = spec[kind] ?? {};
  const passed = failure === undefined;
  const threshold = passed ? successThreshold : failureThreshold;
  const streak = instance.streaks?.[kind];
  const before = streak?.passed === passed ? streak.length : 0;
  if (!passed) warn(kubelet, container, `${NAMES[kind]} probe failed: ${failure}`);
  if (!passed) logPod(kubelet, run, 'probe', spec.name, NAMES[kind], failure);
  if (before < threshold)
    kubelet.runs.updateInstance(run, spec.name, {
      streaks: { ...instance.streaks, [kind]: { passed, length: before + 1 } },
    });
  const decided = before + 1 >= threshold;
  const over = kind === 'startupProbe' || (passed ? constant : kind === 'livenessProbe');
  if (!decided || !over) probeAgain(kubelet, container, kind);
  if (before + 1 === threshold) actOnResult(kubelet, container, kind, failure?.trim());
}

function actOnResult(kubelet: Needs, container: RunningContainer, kind: ProbeKind, failure: string | undefined): void {
  const { run, spec, instance } = container;
  const passed = failure === undefined;
  const name = NAMES[kind].toLowerCase();
  const who = containerInWords(run, spec.name);
  const why = `its ${name} probe ${passed ? 'passes' : 'fails'}${failure ? ` (${failure.slice(0, 200)})` : ''}`;
  if (kind !== 'livenessProbe' || !passed) logPod(kubelet, run, 'probe-result', name, passed ? 'passed' : '');
  if (kind === 'readinessProbe') {
    if (instance.ready === passed) return;
    writeJournal(kubelet, run, `finds ${who} ${passed ? 'ready' : 'not ready'}: ${why}`);
    kubelet.runs.updateInstance(run, spec.name, { ready: passed });
    kubelet.timers.enqueue('kubelet-sync', run.uid, TIMING.kubeletReaction);
  } else if (!passed) {
    const restarts = run.pod.spec.restartPolicy !== 'Never';
    const grace = spec[kind]?.terminationGracePeriodSeconds ?? gracePeriodOf(run);
    if (instance.restartCount < 2) writeJournal(kubelet, run, `is stopping ${who}: ${why}`);
    const message = `Container ${spec.name} failed ${name} probe${restarts ? ', will be restarted' : ''}`;
    stopContainer(kubelet, container, grace * 1000, message);
  } else if (kind === 'startupProbe') {
    kubelet.runs.updateInstance(run, spec.name, { started: true });
    startProbes(kubelet, { ...container, instance: { ...instance, started: true } });
    kubelet.timers.enqueue('kubelet-sync', run.uid, TIMING.kubeletReaction);
  }
}
