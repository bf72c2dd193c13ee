import { PRESSURE_CONDITIONS } from '../cluster/nodes/kubelet/node-conditions';
import { findMachine, SHORTAGES } from '../cluster/nodes/machine/state';
import type { SpecPath } from '../cluster/placement';
import { isNodeReady, isPodReady, isPodTerminal, nodeCondition } from '../cluster/pods';
import type { core, Event, Node, Pod } from '../cluster/types';
import type { World } from '../cluster/world';
import { podStatus } from '../kubectl/printers/pod-status';
import { code, sentence, type Finding } from './findings';
import type { Subject } from './subject';

/** A probe may well fail once or twice while a container starts. */
const PROBE_FAILURES_OF_NOTE = 3;

const quoted = (message: string | undefined): string[] => (message?.trim() ? [code(message.trim().slice(0, 400))] : []);

function finding(result: Finding['result'], reason: string, message?: string, path?: SpecPath): Finding {
  return { result, reason, details: [sentence(reason), ...quoted(message)], path };
}

/** Whether a container's own state says that something is wrong. */
export function isTroubled({ state }: core.ContainerStatus, isInit: boolean): boolean {
  if (state?.terminated) return !isInit || state.terminated.exitCode !== 0;
  return state?.waiting !== undefined && !['ContainerCreating', 'PodInitializing'].includes(state.waiting.reason ?? '');
}

/** How a Pod that is bound to a node is doing there, according to the kubelet. */
export function kubeletFinding(world: World, subject: Subject, node: Node, pod: Pod): Finding {
  const machine = findMachine(world, node.metadata.name);
  const { deletionTimestamp, finalizers = [] } = pod.metadata;
  if (!machine?.running) {
    const silence = machine?.powered === false ? 'the node is stopped' : 'no kubelet reports';
    return finding(
      'failed',
      `${silence}, so ${deletionTimestamp ? 'nobody confirms the deletion' : 'this status is stale'}`,
    );
  }
  if (!isNodeReady(node)) return finding('waiting', 'the node is not Ready yet');
  if (deletionTimestamp && finalizers.length > 0 && isPodTerminal(pod))
    return finding('failed', `held by the finalizer ${finalizers.join(', ')}`);
  if (deletionTimestamp) {
    const grace = pod.metadata.deletionGracePeriodSeconds ?? 0;
    if (isPodTerminal(pod) || grace === 0) return finding('waiting', 'stopped, and about to go');
    const stopping = finding('waiting', `shutting down, for up to ${grace} s`, undefined, [
      'terminationGracePeriodSeconds',
    ]);
    return { ...stopping, deadline: Date.parse(deletionTimestamp) };
  }
  if (isPodTerminal(pod)) return finding('failed', whyEnded(node, pod), pod.status.message);
  if (isPodReady(pod)) return { result: 'passed', details: ['The Pod is running and Ready.'], path: ['containers'] };
  const warning = subject.warningAbout(pod);
  return containerFinding(pod, warning) ?? startFinding(pod, warning);
}

function whyEnded(node: Node, pod: Pod): string {
  const { reason, message = '' } = pod.status;
  const rejected = message.startsWith('Pod was rejected');
  if (reason !== 'Evicted')
    return `${rejected ? 'the kubelet rejects the Pod' : 'the Pod has ended'} (${podStatus(pod).status})`;
  const short = SHORTAGES.filter((each) => nodeCondition(node, PRESSURE_CONDITIONS[each].type)?.status === 'True');
  const why =
    short.length > 0 ? ` under ${short.map((each) => (each === 'pid' ? 'PID' : each)).join(' and ')} pressure` : '';
  return `the kubelet ${rejected ? 'rejects' : 'evicts'} the Pod${why}`;
}

function containerFinding(pod: Pod, warning: Event | undefined): Finding | undefined {
  for (const list of ['initContainers', 'containers'] as const) {
    const isInit = list === 'initContainers';
    const status = pod.status[isInit ? 'initContainerStatuses' : 'containerStatuses']?.find((each) =>
      isTroubled(each, isInit),
    );
    if (!status) continue;
    const path = [list, pod.spec[list]?.findIndex(({ name }) => name === status.name) ?? 0];
    const { reason = '', message } = status.state?.waiting ?? {};
    if (reason.includes('Image')) return finding('failed', `cannot pull ${status.image}`, message, [...path, 'image']);
    const ended = status.state?.terminated ?? status.lastState?.terminated;
    if (!ended || (reason && reason !== 'CrashLoopBackOff'))
      return finding('failed', `cannot start ${status.name}`, message ?? warning?.message, path);
    if (ended.reason === 'OOMKilled')
      return finding('failed', `${status.name} runs out of memory`, undefined, [...path, 'resources']);
    return finding('failed', `${status.name} keeps exiting, with code ${ended.exitCode}`, ended.message, [
      ...path,
      'command',
    ]);
  }
  return undefined;
}

/** No container has failed, so the Pod is on its way or stuck on something that only its events tell. */
function startFinding(pod: Pod, warning: Event | undefined): Finding {
  if (pod.status.phase !== 'Running') {
    if (warning?.reason !== 'FailedMount') return finding('waiting', 'starting', warning?.message, ['containers']);
    const volume = /volume "([^"]+)"/.exec(warning.message ?? '')?.[1];
    const index = pod.spec.volumes?.findIndex(({ name }) => name === volume) ?? 0;
    return finding('failed', `cannot mount ${volume ? `the volume ${volume}` : 'its volumes'}`, warning.message, [
      'volumes',
      index,
    ]);
  }
  const unready = pod.status.containerStatuses?.find(({ ready }) => !ready);
  if (!unready) return finding('waiting', 'not Ready yet', undefined, ['readinessGates']);
  const probe = unready.started ? 'readiness' : 'startup';
  const path = ['containers', pod.spec.containers.findIndex(({ name }) => name === unready.name), `${probe}Probe`];
  return warning?.reason === 'Unhealthy' && (warning.count ?? 1) >= PROBE_FAILURES_OF_NOTE
    ? finding('failed', `its ${probe} probe fails`, warning.message, path)
    : finding('waiting', `waiting for its ${probe} probe`, undefined, path);
}
