import { stopContainer } from './containers';
import { formatPod, podEvent, sayContainer, syncAtRelist, tell, type Kubelet } from './context';
import { checkOverNetwork } from './network-checks';
import { isBeyondTheLab, startFailure } from '../runtime/container-machine';
import { startProbes } from './probes';
import { containerKey, type Running } from '../runtime/pod-runs';
import { gracePeriodOf } from './termination';

export type HookKind = 'postStart' | 'preStop';

export function runHook(kubelet: Kubelet, container: Running, kind: HookKind): void {
  const { run, spec } = container;
  const key = containerKey(run.uid, spec.name);
  const { exec, httpGet, sleep } = spec.lifecycle?.[kind] ?? {};
  if (kind === 'postStart') kubelet.runs.updateInstance(run, spec.name, { inPostStart: true });
  if (sleep) return kubelet.tasks.start(key, kind, sleep.seconds * 1000);
  if (!exec?.command) {
    // Any HTTP answer satisfies a hook.
    const { failure, answered } = checkOverNetwork(kubelet, container, { httpGet });
    return finishHook(kubelet, container, kind, answered ? undefined : failure);
  }
  const failure = startFailure(kubelet, container, exec.command);
  if (!failure) kubelet.tasks.start(key, kind, exec.command);
  else finishHook(kubelet, container, kind, isBeyondTheLab(container) ? undefined : failure);
}

export function hookExited(kubelet: Kubelet, container: Running, kind: HookKind, code: number, output: string): void {
  const command = container.spec.lifecycle?.[kind]?.exec?.command?.join(' ');
  const failure = `command '${command}' exited with ${code}: , message: ${JSON.stringify(output)}`;
  finishHook(kubelet, container, kind, code === 0 ? undefined : failure);
}

function finishHook(kubelet: Kubelet, container: Running, kind: HookKind, failure: string | undefined): void {
  const { runs, timers } = kubelet;
  const { run, spec } = container;
  const key = containerKey(run.uid, spec.name);
  if (kind === 'preStop') {
    if (failure) podEvent(kubelet, run, 'Warning', 'FailedPreStopHook', 'PreStopHook failed', spec.name);
    if (!runs.running(key)?.instance.stopping?.signalled) timers.set('kubelet-stop', key, 0);
  } else if (failure) {
    const command = spec.lifecycle?.postStart?.exec?.command;
    const hook = command ? `Exec lifecycle hook ([${command.join(' ')}])` : 'HTTP lifecycle hook';
    const message = `${hook} for Container "${spec.name}" in Pod "${formatPod(run)}" failed - error: ${failure}`;
    podEvent(kubelet, run, 'Warning', 'FailedPostStartHook', 'PostStartHook failed', spec.name);
    if (container.instance.restartCount < 2)
      tell(kubelet, run, `is stopping ${sayContainer(run, spec.name)}: its postStart hook failed`);
    runs.updateContainer(run, spec.name, { waiting: { reason: 'PostStartHookError', message } });
    stopContainer(kubelet, container, gracePeriodOf(run) * 1000, 'FailedPostStartHook');
  } else {
    runs.updateInstance(run, spec.name, { inPostStart: undefined });
    startProbes(kubelet, container);
    syncAtRelist(kubelet, run);
  }
}
