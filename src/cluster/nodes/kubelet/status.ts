import { byText, clone, equal } from '../../../base/json';
import { apiServerRuns } from '../../control-plane';
import { podCondition } from '../../pods';
import { timestamp, type core, type Pod } from '../../types';
import { imageId, parseImage } from '../images/reference';
import { addressOf, knownMachine } from '../machine/state';
import {
  containerIn,
  isEphemeral,
  isRunning,
  isSidecar,
  runUidOf,
  type Instance,
  type PodRun,
} from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';
import { isRecursivelyReadOnly } from './recursive-read-only';

type Needs = Pick<Kubelet, 'api' | 'world'>;

type Phase = 'Pending' | 'Running' | 'Succeeded' | 'Failed';
type ConditionState = Pick<core.PodCondition, 'status' | 'reason' | 'message'>;

export const DEADLINE_MESSAGE = 'Pod was active on the node longer than the specified deadline';

const NEVER_RAN = {
  exitCode: 137,
  reason: 'ContainerStatusUnknown',
  message: 'The container could not be located when the pod was terminated',
};

/** The run's Pod in the API. For a static Pod, that is its mirror. */
export function apiPodOf({ api }: Needs, { uid, pod: { metadata } }: PodRun): Pod | undefined {
  const pod = api.get('Pod', metadata.namespace, metadata.name);
  return pod && runUidOf(pod) === uid ? pod : undefined;
}

const isInit = (run: PodRun, spec: core.Container): boolean => run.pod.spec.initContainers?.includes(spec) ?? false;
const isTerminated = ({ ending }: PodRun): boolean => ending?.stage === 'reported';

/** Whether a container that is not running is to be started. */
export function shouldStart(run: PodRun, spec: core.Container): boolean {
  const { current } = containerIn(run, spec.name);
  if (run.ending || isRunning(current)) return false;
  if (!current || isSidecar(spec)) return true;
  if (isEphemeral(run, spec.name)) return false;
  const policy = run.pod.spec.restartPolicy;
  if (current.exit?.code !== 0) return policy !== 'Never';
  return isInit(run, spec) ? current.sandbox !== run.sandbox : policy === 'Always';
}

export function hasStarted(spec: core.Container, instance: Instance | undefined): boolean {
  return isRunning(instance) && !instance.inPostStart && (!spec.startupProbe || instance.started === true);
}

/** Why the kubelet itself is ending the Pod, which then fails however its containers exit. */
function failureOf({ ending }: PodRun): Pick<core.PodStatus, 'reason' | 'message'> | undefined {
  if (ending?.eviction) return { reason: 'Evicted', message: ending.eviction };
  return ending?.deadlineExceeded ? { reason: 'DeadlineExceeded', message: DEADLINE_MESSAGE } : undefined;
}

export function phaseOf(run: PodRun): Phase {
  const { containers, initContainers = [], restartPolicy } = run.pod.spec;
  const instanceOf = ({ name }: core.Container): Instance | undefined => containerIn(run, name).current;
  const instances = containers.map(instanceOf);
  const succeeded = instances.every((instance) => instance?.exit?.code === 0);
  if (failureOf(run)) return 'Failed';
  if (isTerminated(run)) return succeeded ? 'Succeeded' : 'Failed';
  const initFailed = initContainers.some((spec) => !isSidecar(spec) && instanceOf(spec)?.exit?.code);
  if (initFailed && restartPolicy === 'Never') return 'Failed';
  if (instances.includes(undefined)) return 'Pending';
  if (instances.some(isRunning) || restartPolicy === 'Always') return 'Running';
  return succeeded ? 'Succeeded' : restartPolicy === 'Never' ? 'Failed' : 'Running';
}

export function isFinished(phase: Phase): boolean {
  return phase === 'Succeeded' || phase === 'Failed';
}

/** Posts the Pod's status if it has changed. */
export function postPodStatus(kubelet: Needs, run: PodRun): void {
  const pod = apiPodOf(kubelet, run);
  if (!pod || !apiServerRuns(kubelet.world)) return;
  const status = statusOf(kubelet, run, pod);
  if (!equal(comparable(status), comparable(pod.status)))
    kubelet.api.update({ ...pod, status: clone(status) }, { manager: 'kubelet', subresource: 'status' });
}

/** Leaves out the null times that the API server fills in. */
function comparable(status: core.PodStatus): core.PodStatus {
  return { ...status, conditions: status.conditions?.map((each) => ({ ...each, lastProbeTime: undefined })) };
}

function statusOf(kubelet: Needs, run: PodRun, pod: Pod): Pod['status'] {
  const { containers, initContainers, hostNetwork } = run.pod.spec;
  const containerStatuses = containers.map((spec) => containerStatus(kubelet, run, spec));
  const initContainerStatuses = initContainers?.map((spec) => containerStatus(kubelet, run, spec));
  const phase = phaseOf(run);
  const hostIP = addressOf(knownMachine(kubelet.world, run.node));
  const podIP = hostNetwork ? hostIP : run.ip;
  const failure = isTerminated(run) ? failureOf(run) : undefined;
  return {
    conditions: conditionsOf(kubelet, run, pod, phase, [...(initContainerStatuses ?? []), ...containerStatuses]),
    containerStatuses: containerStatuses.sort((a, b) => byText(a.name, b.name)),
    initContainerStatuses,
    ephemeralContainerStatuses: run.pod.spec.ephemeralContainers
      ?.map((spec) => ({ ...containerStatus(kubelet, run, spec), ready: false, started: undefined }))
      .sort((a, b) => byText(a.name, b.name)),
    hostIP,
    hostIPs: [{ ip: hostIP }],
    observedGeneration: run.manifest ? undefined : run.pod.metadata.generation,
    // A final phase is held back until nothing of the Pod is left running.
    phase: isFinished(phase) && !isTerminated(run) ? pod.status.phase : phase,
    podIP,
    podIPs: podIP ? [{ ip: podIP }] : undefined,
    qosClass: pod.status.qosClass,
    reason: failure?.reason,
    message: failure?.message,
    startTime: pod.status.startTime ?? timestamp(run.admittedAt),
  };
}

function containerStatus(kubelet: Needs, run: PodRun, spec: core.Container): core.ContainerStatus {
  const { current, previous, waiting } = containerIn(run, spec.name);
  const reference = current && parseImage(current.image);
  const started = hasStarted(spec, current);
  const oneOff = isInit(run, spec) && !isSidecar(spec);
  const held = waiting && shouldStart(run, spec);
  return {
    name: spec.name,
    image: reference?.full ?? spec.image ?? '',
    imageID: reference ? imageId(reference) : '',
    containerID: current && `containerd://${current.id}`,
    ready: oneOff ? current?.exit?.code === 0 : started && (!spec.readinessProbe || current?.ready === true),
    started,
    restartCount: current?.restartCount ?? 0,
    state: held ? { waiting } : current ? stateOf(current) : stateBeforeStart(run),
    lastState: stateOf(held ? current : previous),
    allocatedResources: spec.resources?.requests,
    resources: current && (spec.resources ?? {}),
    volumeMounts: spec.volumeMounts?.map((mount) => mountStatus(kubelet, run, mount)),
  };
}

/** It says what the node does, so never `IfPossible`. */
function mountStatus({ world }: Needs, { node }: PodRun, mount: core.VolumeMount): core.VolumeMountStatus {
  const { name, mountPath, readOnly } = mount;
  if (!readOnly) return { name, mountPath };
  const recursiveReadOnly = isRecursivelyReadOnly(world, node, mount) ? 'Enabled' : 'Disabled';
  return { name, mountPath, readOnly, recursiveReadOnly };
}

function stateBeforeStart(run: PodRun): core.ContainerState {
  const { initContainers } = run.pod.spec;
  const initFailed = initContainers?.some(({ name }) => containerIn(run, name).current?.exit?.code);
  if (isTerminated(run) && !initFailed) return { terminated: NEVER_RAN };
  return { waiting: { reason: initContainers?.length ? 'PodInitializing' : 'ContainerCreating' } };
}

function stateOf(instance: Instance | undefined): core.ContainerState {
  if (!instance) return {};
  const { id, exit } = instance;
  const startedAt = timestamp(instance.startedAt);
  if (!exit) return { running: { startedAt } };
  const { code: exitCode, reason, message } = exit;
  const finishedAt = timestamp(exit.at);
  return { terminated: { containerID: `containerd://${id}`, exitCode, reason, message, startedAt, finishedAt } };
}

/** Other writers' conditions come first, then the kubelet's own. */
function conditionsOf(
  { world }: Needs,
  run: PodRun,
  pod: Pod,
  phase: Phase,
  statuses: core.ContainerStatus[],
): core.PodCondition[] {
  const containersReady = containersReadyOf(run, phase, statuses);
  const message = isTerminated(run) ? run.ending?.eviction : undefined;
  const states: Record<string, ConditionState> = {
    ...(message && { DisruptionTarget: { status: 'True', reason: 'TerminationByKubelet', message } }),
    PodReadyToStartContainers: { status: run.sandboxReady ? 'True' : 'False' },
    Initialized: initializedOf(run, phase, statuses),
    Ready: containersReady.status === 'True' ? readinessGatesOf(pod) : containersReady,
    ContainersReady: containersReady,
    PodScheduled: { status: 'True' },
  };
  const observedGeneration = run.manifest ? undefined : run.pod.metadata.generation;
  const owned = Object.entries(states).map(([type, state]) => {
    const old = podCondition(pod, type);
    const lastTransitionTime = old?.status === state.status ? old.lastTransitionTime : timestamp(world.now);
    return { type, ...state, lastTransitionTime, observedGeneration };
  });
  return [...(pod.status.conditions ?? []).filter(({ type }) => !Object.hasOwn(states, type)), ...owned];
}

function initializedOf(run: PodRun, phase: Phase, statuses: core.ContainerStatus[]): ConditionState {
  const { containers, initContainers = [] } = run.pod.spec;
  if (phase === 'Succeeded') return { status: 'True', reason: 'PodCompleted' };
  const incomplete = initContainers.filter((spec, i) => !(isSidecar(spec) ? statuses[i]?.started : statuses[i]?.ready));
  if (incomplete.length === 0 || containers.some(({ name }) => containerIn(run, name).current))
    return { status: 'True' };
  const message = `containers with incomplete status: [${incomplete.map(({ name }) => name).join(' ')}]`;
  return { status: 'False', reason: 'ContainersNotInitialized', message };
}

function containersReadyOf(run: PodRun, phase: Phase, statuses: core.ContainerStatus[]): ConditionState {
  if (isFinished(phase)) return { status: 'False', reason: phase === 'Failed' ? 'PodFailed' : 'PodCompleted' };
  const oneOffs = run.pod.spec.initContainers?.filter((spec) => !isSidecar(spec)).map(({ name }) => name);
  const unready = statuses.filter(({ name, ready }) => !ready && !oneOffs?.includes(name)).map(({ name }) => name);
  if (unready.length === 0) return { status: 'True' };
  const message = `containers with unready status: [${unready.join(' ')}]`;
  return { status: 'False', reason: 'ContainersNotReady', message };
}

function readinessGatesOf(pod: Pod): ConditionState {
  const unmet = (pod.spec.readinessGates ?? []).flatMap(({ conditionType: type }) => {
    const status = podCondition(pod, type)?.status;
    if (!status) return `corresponding condition of pod readiness gate "${type}" does not exist.`;
    return status === 'True' ? [] : `the status of pod readiness gate "${type}" is not "True", but ${status}`;
  });
  return unmet.length
    ? { status: 'False', reason: 'ReadinessGatesNotReady', message: unmet.join(', ') }
    : { status: 'True' };
}
