import { apiServerRuns } from '../../control-plane';
import { TIMING } from '../../timing';
import { isSidecar, runningIn, type PodRun, type Termination } from '../runtime/pod-runs';
import { stopContainer } from './container-stop';
import type { Kubelet } from './kubelet';
import { apiPodOf, postPodStatus } from './status';
import { nodeOffset } from './sync-timers';

type Needs = Pick<Kubelet, 'api' | 'events' | 'journal' | 'network' | 'runs' | 'runtime' | 'timers' | 'world'>;

/** A later call can only shorten the grace period. */
export function beginTermination(
  kubelet: Needs,
  run: PodRun,
  seconds: number,
  extra: Partial<Termination> = {},
): PodRun {
  const deadline = kubelet.world.now + seconds * 1000;
  if (run.ending && run.ending.deadline <= deadline) return run;
  return kubelet.runs.update(run, { ending: { stage: 'stopping', nextAt: 0, ...run.ending, ...extra, deadline } });
}

/** Stops the containers, posts the final status, and then discards an unwanted Pod. Returns true once it is discarded. */
export function continueTermination(kubelet: Needs, run: PodRun, unwanted: boolean): boolean {
  const { api, runs, timers, world } = kubelet;
  const { ending } = run;
  if (!ending) return false;
  const enter = (stage: Termination['stage'], lasting: number, changes: Partial<PodRun> = {}): PodRun => {
    timers.enqueue('kubelet-sync', run.uid, lasting);
    return runs.update(run, { ...changes, ending: { ...ending, stage, nextAt: world.now + lasting } });
  };

  if (world.now < ending.nextAt) timers.enqueue('kubelet-sync', run.uid, ending.nextAt - world.now);
  else if (ending.stage === 'stopping') {
    // Only the first pass reports: after it, the kubelet is waiting for the containers to exit.
    const untouched = runningIn(run).some(({ instance }) => !instance.stopping) || !unwanted;
    if (untouched) postPodStatus(kubelet, run);
    stopContainers(kubelet, run, ending.deadline - world.now);
    if (runningIn(runs.latest(run)).length === 0)
      enter('stopped', TIMING.sandboxTeardown + nodeOffset(kubelet, run.node));
  } else if (ending.stage === 'stopped')
    postPodStatus(kubelet, enter('reported', TIMING.podCleanup, { sandboxReady: false }));
  else {
    postPodStatus(kubelet, run);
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
function stopContainers(kubelet: Needs, run: PodRun, grace: number): void {
  const running = runningIn(run);
  const ordinary = running.filter(({ spec }) => !isSidecar(spec));
  for (const container of ordinary.length > 0 ? ordinary : running.slice(-1))
    stopContainer(kubelet, container, grace, `Stopping container ${container.spec.name}`);
}

export function discardRun(kubelet: Needs, run: PodRun): void {
  kubelet.runtime.removePod(run);
  for (const kind of ['kubelet-sync', 'kubelet-resync', 'kubelet-deadline', 'kubelet-act'])
    kubelet.timers.cancel(kind, run.uid);
  kubelet.runs.remove(run);
  // A static Pod whose manifest changed is started only once its predecessor has gone.
  if (run.manifest) kubelet.timers.enqueue('kubelet-manifests', run.node, 0);
}
