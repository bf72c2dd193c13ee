import type { Cluster } from '../cluster/cluster';
import { holdsNode, isPodCurrent, podSpecOf } from '../cluster/controllers/daemonset/daemon-pods';
import { evictionAt } from '../cluster/controllers/taint-eviction';
import { place, whyNot, type Gate as PlacementGate, type Placement } from '../cluster/placement';
import { byAge, isDeleting, isPodActive, podCondition } from '../cluster/pods';
import { isWorking } from '../cluster/process';
import { type DaemonSet, type Node, type Pod } from '../cluster/types';
import { GATE_NAMES, type GateName, type Verdict } from '../protocol/diagram';
import { admissionFinding } from './admission-gate';
import { code, NOT_REACHED, sentence, templatePath, type Finding } from './findings';
import { kubeletFinding } from './kubelet-gate';
import { Subject } from './subject';

const CONTROLLER_DOWN = 'the controller manager is not running';

/** The Pod that a node's verdict is about: the newest, and one that is staying if there is one. */
export function leadingPod(subject: Subject, node: Node): Pod | undefined {
  const rank = (pod: Pod): number =>
    4 * Number(holdsNode(pod)) +
    2 * Number(!isDeleting(pod)) +
    Number(isPodCurrent(subject.daemonSet, pod, subject.hash));
  return subject.pods
    .get(node.metadata.name)
    ?.toSorted((a, b) => rank(a) - rank(b) || byAge(a, b))
    .at(-1);
}

/** Why a node has, or lacks, a running Pod of a DaemonSet. */
export function verdictOn(cluster: Cluster, subject: Subject, node: Node): Verdict {
  const placement = place(node, podSpecOf(subject.daemonSet));
  const pod = leadingPod(subject, node);
  const findings: Record<GateName, Finding> = {
    ...placementFindings(placement),
    admission: pod || placement.shouldRun ? admissionFinding(subject, pod !== undefined) : NOT_REACHED,
    scheduler: pod ? schedulerFinding(cluster, subject, node, pod) : NOT_REACHED,
    kubelet: pod?.spec.nodeName ? kubeletFinding(cluster.world, subject, node, pod) : NOT_REACHED,
  };
  const gates = GATE_NAMES.map((name) => {
    const { result, details, path } = findings[name];
    return { name, result, details, path: templatePath(path) };
  });
  const obstacles = pod ? [findings.scheduler, findings.kubelet] : [findings.admission];
  const unattended = !pod && !isWorking(cluster.world, 'kube-controller-manager');
  const blocked = unattended || obstacles.some(({ result }) => result === 'failed');
  const { reason, deadline } = pod
    ? explainPod(cluster, subject, placement, pod, findings)
    : {
        reason: whyNot(placement) ?? findings.admission.reason ?? whyNotYet(cluster, subject.daemonSet),
        deadline: undefined,
      };
  return {
    standing: !placement.shouldRun ? 'excluded' : blocked ? 'blocked' : 'eligible',
    ...(reason !== undefined && { reason }),
    ...(deadline !== undefined && { deadline }),
    gates,
  };
}

function placementFindings({ gates }: Placement): Record<'nodeSelector' | 'affinity' | 'taints', Finding> {
  const of = (...names: PlacementGate['name'][]): Finding => {
    const named = gates.filter(({ name }) => names.includes(name));
    const used = named.filter((gate) => gate.applies);
    const telling = used.find((gate) => !gate.passed) ?? used[0] ?? (named.at(-1) as PlacementGate);
    const details = used.length > 0 ? used.flatMap(detailsOf) : [sentence(telling.text)];
    return { result: telling.passed ? 'passed' : 'failed', details, path: telling.path };
  };
  // A nodeName is rare, and selects nodes as a nodeSelector does.
  return { nodeSelector: of('nodeName', 'nodeSelector'), affinity: of('affinity'), taints: of('taints') };
}

function detailsOf(gate: PlacementGate): string[] {
  if (gate.name === 'taints')
    return gate.checks.map(({ text }) => sentence(text.replace(/\S+:\w*(Schedule|Execute)/, code)));
  const checks = gate.name === 'affinity' ? [gate] : gate.checks;
  return checks.map(({ text }) =>
    sentence(`${text.startsWith('an ') ? '' : 'the node '}${text.replace(/[^\s,]+=[^\s,]*/g, code)}`),
  );
}

function schedulerFinding({ world }: Cluster, subject: Subject, node: Node, pod: Pod): Finding {
  if (pod.spec.nodeName) return { result: 'passed', details: ['The Pod is bound to this node.'] };
  const rejection = subject.schedulerFilter(pod)(node);
  const message = podCondition(pod, 'PodScheduled')?.message;
  const say = (result: Finding['result'], reason: string): Finding => ({
    result,
    reason,
    details: [sentence(reason), ...(rejection && message ? [code(message)] : [])],
    path: rejection?.path,
  });
  if (!isWorking(world, 'kube-scheduler')) return say('failed', 'the scheduler is not running');
  if (!rejection) return say('waiting', 'waiting for the scheduler');
  return pod.status.nominatedNodeName
    ? say('waiting', 'waiting for preempted Pods to leave')
    : say('failed', rejection.text);
}

function whyNotYet({ world }: Cluster, daemonSet: DaemonSet): string {
  if (isDeleting(daemonSet)) return 'the DaemonSet is being deleted';
  return isWorking(world, 'kube-controller-manager') ? 'waiting for the controller to create one' : CONTROLLER_DOWN;
}

function explainPod(
  { world, timers }: Cluster,
  subject: Subject,
  placement: Placement,
  pod: Pod,
  { admission, scheduler, kubelet }: Record<GateName, Finding>,
): Pick<Verdict, 'reason' | 'deadline'> {
  const { daemonSet, hash } = subject;
  const controllerWorks = isWorking(world, 'kube-controller-manager');
  if (!placement.shouldStay && kubelet.result !== 'failed') {
    if (isPodActive(pod) && !controllerWorks) return { reason: `should go, but ${CONTROLLER_DOWN}` };
    return { reason: `leaving: ${whyNot(placement)}`, deadline: kubelet.deadline };
  }
  if (scheduler.reason) return scheduler;
  if (kubelet.reason) return kubelet;
  const eviction = evictionAt(timers, pod);
  if (eviction) return { reason: 'stays only until its tolerationSeconds run out', deadline: eviction };
  const bar = whyNot(placement) ?? admission.reason;
  if (bar) return { reason: `stays, but would not be created again: ${bar}` };
  if (isPodCurrent(daemonSet, pod, hash)) return {};
  if (daemonSet.spec.updateStrategy?.type === 'OnDelete') return { reason: 'stays old until it is deleted (OnDelete)' };
  return controllerWorks ? {} : { reason: `stays old, because ${CONTROLLER_DOWN}` };
}
