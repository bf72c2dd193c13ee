import { apiServerRuns } from '../machine/state';
import { TIMING } from '../../timing';
import { stopContainer } from './containers';
import { nodeOffset, type Kubelet } from './context';
import { isSidecar, runningIn, type Ending, type PodRun } from '../runtime/pod-runs';
import { apiPodOf, report } from './status';
import { removeEmptyDirs } from './volumes';

export function gracePeriodOf({ pod }: PodRun): number {
  return pod.metadata.deletionGracePeriodSeconds ?? pod.spec.terminationGracePeriodSeconds ?? 30;
}

/** A later call can only shorten the grace period. */
export function beginEnding(kubelet: Kubelet, run: PodRun, seconds: number, extra: Partial<Ending> = {}): PodRun {
  const deadline = kubelet.world.now + seconds * 1000;
  if (run.ending && run.ending.deadline <= deadline) return run;
  return kubelet.runs.update(run, { ending: { stage: 'stopping', nextAt: 0, ...run.ending, ...extra, deadline } });
}

/** Stops the containers, then posts the final status, then lets go of an unwanted Pod. Gives whether it did let go. */
export function continueEnding(kubelet: Kubelet, run: PodRun, unwanted: boolean): boolean {
  const { api, runs, timers, world } = kubelet;
  const { ending } = run;
  if (!ending) return false;
  const enter = (stage: Ending['stage'], lasting: number, changes: Partial<PodRun> = {}): PodRun => {
    timers.enqueue('kubelet-sync', run.uid, lasting);
    return runs.update(run, { ...changes, ending: { ...ending, stage, nextAt: world.now + lasting } });
  };

  if (world.now < ending.nextAt) timers.enqueue('kubelet-sync', run.uid, ending.nextAt - world.now);
  else if (ending.stage === 'stopping') {
    // Only the first pass reports: after it, the kubelet is waiting for the containers to exit.
    const untouched = runningIn(run).some(({ instance }) => !instance.stopping) || !unwanted;
    if (untouched) report(kubelet, run);
    stopContainers(kubelet, run, ending.deadline - world.now);
    if (runningIn(runs.latest(run)).length === 0)
      enter('stopped', TIMING.sandboxTeardown + nodeOffset(kubelet, run.node));
  } else if (ending.stage === 'stopped') report(kubelet, enter('reported', TIMING.podCleanup, { sandboxReady: false }));
  else {
    report(kubelet, run);
    const pod = run.manifest ? undefined : apiPodOf(kubelet, run);
    if (pod?.metadata.deletionGracePeriodSeconds && apiServerRuns(world))
      api.delete('Pod', pod.metadata.namespace, pod.metadata.name, { gracePeriodSeconds: 0 });
    if (unwanted && (run.manifest || !apiPodOf(kubelet, run))) {
      discardRun(kubelet, run);
      return true;
    }
  }
  return false;
}

/** All ordinary containers at once, and then the sidecars one by one, last first. */
function stopContainers(kubelet: Kubelet, run: PodRun, grace: number): void {
  const running = runningIn(run);
  const ordinary = running.filter(({ spec }) => !isSidecar(spec));
  for (const container of ordinary.length > 0 ? ordinary : running.slice(-1))
    stopContainer(kubelet, container, grace, `Stopping container ${container.spec.name}`);
}

export function discardRun(kubelet: Kubelet, run: PodRun): void {
  for (const { current, previous } of run.containers)
    for (const instance of [current, previous]) if (instance) kubelet.logs.remove(instance.id);
  removeEmptyDirs(kubelet, run);
  for (const kind of ['kubelet-sync', 'kubelet-resync', 'kubelet-deadline', 'kubelet-act'])
    kubelet.timers.cancel(kind, run.uid);
  kubelet.runs.remove(run);
  // A static Pod whose manifest changed is started only once its predecessor has gone.
  if (run.manifest) kubelet.timers.enqueue('kubelet-manifests', run.node, 0);
}
