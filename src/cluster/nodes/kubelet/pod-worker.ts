import { equal } from '../../../base/json';
import { allContainers } from '../../api/pod-resources';
import { apiServerRuns } from '../../control-plane';
import { isDeleting, isMirrorPod, isPodTerminal } from '../../pods';
import { TIMING } from '../../timing';
import { timestamp, type core, type Pod } from '../../types';
import { knownMachine, kubeletRuns } from '../machine/state';
import { containerIn, isRunning, isSidecar, runningIn, type PodDefinition, type PodRun } from '../runtime/pod-runs';
import { rejectionOf, type Rejection } from './admission';
import { startContainer } from './container-start';
import { gracePeriodOf, stopContainer } from './container-stop';
import { measureSoon, rejectionUnderPressure } from './eviction';
import { checkPullSecrets } from './image-pulls';
import type { Kubelet } from './kubelet';
import { logPod, podEvent, writeJournal } from './messages';
import { removeMirror, syncMirror } from './mirror';
import { nodeObject } from './registration';
import { DEADLINE_MESSAGE, hasStarted, isFinished, phaseOf, postPodStatus, shouldStart } from './status';
import { jittered, syncAtRelist } from './sync-timers';
import { beginTermination, continueTermination } from './termination';
import { mountVolumes, refreshVolumes } from './volumes';

/**
 * One pass over a Pod: report what the runtime shows, then act on it. Since the report comes first, the outcome of
 * an action shows only in the next pass. That is why a crashing Pod alternates between Error and CrashLoopBackOff.
 */
export function syncPod(kubelet: Kubelet, uid: string): void {
  const pod = kubelet.api.byUid(uid) as Pod | undefined;
  let run = kubelet.runs.get(uid);
  if (!kubeletRuns(kubelet.world, run?.node ?? pod?.spec.nodeName ?? '')) return;
  run ??= pod && admitBoundPod(kubelet, pod);
  if (!run) return;

  if (run.manifest) syncMirror(kubelet, run);
  else if (pod && !equal(run.pod, definitionOf(pod)))
    run = kubelet.runs.update(run, {
      pod: definitionOf(pod),
      held: equal(run.pod.spec, pod.spec) ? run.held : undefined,
    });

  const unwanted = run.manifest ? run.manifest === 'removed' : !pod || isDeleting(pod);
  if (unwanted && !run.ending) logPod(kubelet, run, 'deleted', run.manifest ? 'file' : 'api');
  if (unwanted) run = beginTermination(kubelet, run, run.manifest || pod ? gracePeriodOf(run) : 0);
  else if (!run.ending && isPastDeadline(kubelet, run)) run = exceedDeadline(kubelet, run);
  else if (!run.ending && isFinished(phaseOf(run))) run = beginTermination(kubelet, run, gracePeriodOf(run));

  if (run.ending) {
    if (continueTermination(kubelet, run, unwanted) && run.manifest) removeMirror(kubelet, run);
  } else if (!isInPostStart(run)) {
    postPodStatus(kubelet, run);
    actOnPod(kubelet, uid);
  }
}

/** Takes the next steps toward running all of a Pod's containers. */
export function actOnPod(kubelet: Kubelet, uid: string): void {
  let run = kubelet.runs.get(uid);
  if (!run || run.ending || run.held || !kubeletRuns(kubelet.world, run.node)) return;
  run = run.volumes ? refreshVolumes(kubelet, run) : mountVolumes(kubelet, run);
  if (!run.volumes) return;
  checkPullSecrets(kubelet, run);
  if (!run.sandboxReady) run = createSandbox(kubelet, run);

  for (const spec of [...(run.pod.spec.ephemeralContainers ?? []), ...containersDue(run)]) {
    const latest = kubelet.runs.latest(run);
    if (isInPostStart(latest)) return;
    const { current } = containerIn(latest, spec.name);
    if (isRunning(current) && current.image !== spec.image) {
      const why = `Container ${spec.name} definition changed, will be restarted`;
      stopContainer(kubelet, { run: latest, spec, instance: current }, gracePeriodOf(run) * 1000, why);
    } else if (shouldStart(latest, spec) && startContainer(kubelet, latest, spec) === 'failed')
      kubelet.timers.enqueue('kubelet-sync', uid, jittered(kubelet, TIMING.syncRetry));
  }
}

/** Accepts a Pod, unless the node is under pressure, has no room for it or does not meet its requirements. */
export function admit(kubelet: Kubelet, pod: PodDefinition, node: string, isStatic: boolean): PodRun | Rejection {
  const { api, runs, world } = kubelet;
  const others = runs.on(node).filter(({ ending }) => ending?.stage !== 'reported');
  const rejection =
    rejectionUnderPressure(kubelet, node, pod, isStatic) ??
    rejectionOf(
      api.get('Node', undefined, node) ?? nodeObject(kubelet, knownMachine(kubelet.world, node)),
      pod.spec,
      others.map((other) => other.pod.spec),
      isStatic,
    );
  if (rejection) {
    podEvent(kubelet, { pod, node }, 'Warning', rejection.reason, rejection.message);
    writeJournal(kubelet, { pod, node }, `rejected ${pod.metadata.name} on ${node}: ${rejection.message}`);
    logPod(kubelet, { pod, node }, 'denied', isStatic ? 'file' : 'api', rejection.reason, rejection.message);
    return rejection;
  }
  logPod(kubelet, { pod, node }, 'admitted', isStatic ? 'file' : 'api');
  measureSoon(kubelet, node);
  return runs.add({
    uid: pod.metadata.uid,
    node,
    pod,
    admittedAt: world.now,
    containers: allContainers(pod.spec).map(({ name }) => ({ name })),
    mountAt: world.now + TIMING.volumeSetup,
    mountFailures: 0,
    sandbox: 0,
    sandboxReady: false,
    ...(isStatic && { manifest: 'present' }),
  });
}

/** Admits a Pod that the API server has bound to the node, or marks it as Failed. */
function admitBoundPod(kubelet: Kubelet, pod: Pod): PodRun | undefined {
  const { api, world } = kubelet;
  const { namespace, name, generation: observedGeneration, deletionGracePeriodSeconds } = pod.metadata;
  if (isMirrorPod(pod) || !apiServerRuns(world)) return undefined;
  if (isPodTerminal(pod)) {
    if (deletionGracePeriodSeconds) api.delete('Pod', namespace, name, { gracePeriodSeconds: 0 });
    return undefined;
  }
  const outcome = admit(kubelet, definitionOf(pod), pod.spec.nodeName ?? '', false);
  if ('uid' in outcome) return outcome;
  const status = {
    phase: 'Failed',
    reason: outcome.reason,
    message: `Pod was rejected: ${outcome.message}`,
    observedGeneration,
    qosClass: pod.status.qosClass,
    startTime: timestamp(world.now),
  };
  api.update({ ...pod, status }, { manager: 'kubelet', subresource: 'status' });
  if (isDeleting(pod)) kubelet.timers.enqueue('kubelet-sync', pod.metadata.uid, TIMING.podCleanup);
  return undefined;
}

export function definitionOf({ apiVersion, kind, metadata, spec }: Pod): PodDefinition {
  const { managedFields: _managedFields, ownerReferences: _owners, ...rest } = metadata;
  return { apiVersion, kind, metadata: rest, spec };
}

/** The kubelet waits for the hook, so nothing else happens to the Pod meanwhile. */
function isInPostStart(run: PodRun): boolean {
  return runningIn(run).some(({ instance }) => instance.inPostStart);
}

function isPastDeadline({ timers, world }: Kubelet, run: PodRun): boolean {
  const seconds = run.pod.spec.activeDeadlineSeconds;
  if (seconds === undefined) return false;
  const left = run.admittedAt + seconds * 1000 - world.now;
  if (left > 0) timers.enqueue('kubelet-deadline', run.uid, left);
  return left <= 0;
}

function exceedDeadline(kubelet: Kubelet, run: PodRun): PodRun {
  podEvent(kubelet, run, 'Normal', 'DeadlineExceeded', DEADLINE_MESSAGE);
  writeJournal(
    kubelet,
    run,
    `is stopping ${run.pod.metadata.name} on ${run.node}: its activeDeadlineSeconds have passed`,
  );
  return beginTermination(kubelet, run, gracePeriodOf(run), { deadlineExceeded: true });
}

function createSandbox(kubelet: Kubelet, run: PodRun): PodRun {
  if (run.sandbox > 0)
    podEvent(kubelet, run, 'Normal', 'SandboxChanged', 'Pod sandbox changed, it will be killed and re-created.');
  syncAtRelist(kubelet, run);
  return kubelet.runtime.runSandbox(run);
}

/** Init containers take turns. A sidecar stays, and lets the next one begin once it has started. */
function containersDue(run: PodRun): core.Container[] {
  const { containers, initContainers = [] } = run.pod.spec;
  const initialized = containers.some(({ name }) => containerIn(run, name).current?.sandbox === run.sandbox);
  const sidecars: core.Container[] = [];
  for (const spec of initContainers) {
    const { current } = containerIn(run, spec.name);
    const done = isSidecar(spec)
      ? hasStarted(spec, current)
      : current?.exit?.code === 0 && current.sandbox === run.sandbox;
    if (!done && !initialized) return [...sidecars, spec];
    if (isSidecar(spec)) sidecars.push(spec);
  }
  return [...sidecars, ...containers];
}
