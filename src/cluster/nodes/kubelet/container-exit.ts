import { kubeletRuns } from '../machine/state';
import {
  containerIn,
  containerKey,
  runningIn,
  targetOf,
  type ContainerKey,
  type Exit,
  type RunningContainer,
} from '../runtime/pod-runs';
import { syncControlPlane } from './control-plane';
import type { Kubelet } from './kubelet';
import { containerInWords, logPod, writeJournal } from './messages';
import { stopProbes } from './probe-timers';
import { syncAtRelist } from './sync-timers';

type Needs = Pick<Kubelet, 'api' | 'events' | 'journal' | 'runs' | 'runtime' | 'timers' | 'world'>;

export function runOutOfMemory(kubelet: Needs, key: ContainerKey): void {
  const container = kubelet.runs.running(key);
  if (!container) return;
  const { run, spec, instance } = container;
  const limit = spec.resources?.limits?.memory;
  const why = limit ? `it needed more than its memory limit of ${limit}` : 'it used up the memory of the node';
  if (instance.restartCount < 2)
    writeJournal(kubelet, run, `saw ${containerInWords(run, spec.name)} OOM-killed: ${why}`);
  finishContainer(kubelet, container, { code: 137, reason: 'OOMKilled' });
}

/** The container's main process has ended, by itself or on SIGTERM. */
export function containerExited(kubelet: Needs, container: RunningContainer, code: number): void {
  const { run, spec, instance } = container;
  const who = containerInWords(run, spec.name);
  if (instance.stopping) writeJournal(kubelet, run, `stopped ${who}: it exited on SIGTERM`);
  else if (instance.restartCount < 2) writeJournal(kubelet, run, `saw ${who} exit with code ${code}`);
  const message = terminationMessage(kubelet, container, code);
  finishContainer(kubelet, container, {
    code,
    reason: code === 0 ? 'Completed' : 'Error',
    ...(message && { message }),
  });
}

function terminationMessage(kubelet: Needs, container: RunningContainer, code: number): string {
  const { spec, instance } = container;
  if (instance.launch.runs !== 'script') return '';
  const message = kubelet.runtime.readFile(container, spec.terminationMessagePath ?? '/dev/termination-log') ?? '';
  if (message || code === 0 || spec.terminationMessagePolicy !== 'FallbackToLogsOnError') return message.slice(-4096);
  const lines = kubelet.runtime.readLogs(instance).slice(-80);
  return lines
    .map(({ text }) => `${text}\n`)
    .join('')
    .slice(-2048);
}

/** Ends a container for whatever reason, and arranges the Pod's next sync. */
export function finishContainer(kubelet: Needs, container: RunningContainer, exit: Omit<Exit, 'at'>): void {
  const { runtime, timers } = kubelet;
  const { spec, instance } = container;
  // When PID 1 ends, the kernel kills what else is in its namespace.
  for (const other of runningIn(kubelet.runs.latest(container.run)))
    if (targetOf(kubelet.runs, other)?.spec.name === spec.name)
      finishContainer(kubelet, other, { code: 137, reason: 'Error' });
  const run = runtime.killContainer(container, exit);
  const key = containerKey(run.uid, spec.name);
  if (kubeletRuns(kubelet.world, run.node)) logPod(kubelet, run, 'exit', instance.id, exit.code);
  stopProbes(kubelet, key);
  timers.cancel('kubelet-stop', key);
  syncControlPlane(kubelet, container);

  if (run.ending) timers.enqueue('kubelet-sync', run.uid, 0);
  else syncAtRelist(kubelet, run);
  // If the kubelet stopped the container in order to restart it, it does so without waiting for the relist.
  if (instance.stopping && !run.ending && !containerIn(run, spec.name).waiting)
    timers.enqueue('kubelet-act', run.uid, 0);
}
