// Machines and running containers that match the Nodes and Pods of a real cluster.

import { DEFAULT_PATH } from '../../sh/shell/program';
import { allContainers } from '../api/pod-resources';
import { CONTROL_PLANE, setControlPlaneRuns } from '../control-plane';
import { isMirrorPod, nodeCondition } from '../pods';
import type { core, Node, Pod } from '../types';
import type { Kubelet } from './kubelet/kubelet';
import { PRESSURE_CONDITIONS } from './kubelet/node-conditions';
import { definitionOf } from './kubelet/pod-worker';
import { removeNode } from './lifecycle';
import { MANIFESTS } from './machine/kubelet-config';
import type { Machines } from './machine/machines';
import { allMachines, saveMachine, SHORTAGES } from './machine/state';
import { runUidOf, type ContainerRun, type Instance } from './runtime/pod-runs';

export interface ImportedPod {
  pod: Pod;
  /** It does not work, and stays as it is until it is replaced or changed. */
  held: boolean;
  /** For a static Pod: the text of its file, whose hash is in its mirror's annotation. */
  manifest?: string;
}

function addMachine({ world }: Kubelet, node: Node, index: number): void {
  const { name, labels = {}, creationTimestamp } = node.metadata;
  const { capacity = {}, allocatable = {}, addresses = [], nodeInfo } = node.status;
  const { status, reason = '', message = '' } = nodeCondition(node, 'Ready') ?? {};
  const pressures = SHORTAGES.filter((each) => nodeCondition(node, PRESSURE_CONDITIONS[each].type)?.status === 'True');
  const createdAt = Date.parse(creationTimestamp);
  saveMachine(world, {
    name,
    ...(Object.hasOwn(labels, 'node-role.kubernetes.io/control-plane') && { role: 'control-plane' }),
    labels,
    ...(capacity.cpu && { cpu: capacity.cpu }),
    ...(capacity.memory && { memory: capacity.memory }),
    os: labels['kubernetes.io/os'] ?? 'linux',
    index,
    id: world.random.hex(64),
    createdAt,
    powered: true,
    switchedAt: createdAt,
    running: status !== 'Unknown',
    since: createdAt,
    joined: true,
    ...(pressures.length > 0 && { pressures: pressures.map((shortage) => ({ shortage })) }),
    ...(status === 'False' && { notReady: { reason, message } }),
    reports: { capacity, allocatable, addresses, ...(nodeInfo && { nodeInfo }) },
  });
}

function containerOf({ world }: Kubelet, pod: Pod, spec: core.Container): ContainerRun {
  const { name, image = '', command = [], args = [] } = spec;
  const { containerStatuses = [], initContainerStatuses = [] } = pod.status;
  const status = [...initContainerStatuses, ...containerStatuses].find((each) => each.name === name);
  const { running, waiting, terminated = running ? undefined : status?.lastState?.terminated } = status?.state ?? {};
  const timeOf = (text: string | undefined): number => (text ? Date.parse(text) : world.now);
  const env: [string, string][] = [['PATH', DEFAULT_PATH]];
  const current: Instance | undefined = (running ?? terminated) && {
    id: world.random.hex(64),
    image,
    restartCount: status?.restartCount ?? 0,
    sandbox: 1,
    startedAt: timeOf((running ?? terminated)?.startedAt),
    launch: {
      argv: [...command, ...args],
      env,
      cwd: '/',
      user: { uid: 0, gid: 0 },
      mounts: [],
      runs: 'daemon',
      imported: 'works',
    },
    started: status?.started !== false,
    ready: status?.ready,
    ...(terminated && {
      exit: { at: timeOf(terminated.finishedAt), code: terminated.exitCode, reason: terminated.reason ?? 'Error' },
    }),
  };
  const { reason = '', message = '' } = waiting ?? {};
  return { name, ...(current && { current }), ...(waiting && { waiting: { reason, message } }) };
}

function addRun(kubelet: Kubelet, { pod, held, manifest }: ImportedPod): void {
  const { nodeName: node = '' } = pod.spec;
  const { podIP: ip, startTime = pod.metadata.creationTimestamp } = pod.status;
  const uid = runUidOf(pod);
  if (manifest) {
    const files = kubelet.filesOf(node);
    files.makeDirectory(MANIFESTS, { parents: true });
    files.write(`${MANIFESTS}/${pod.metadata.name.slice(0, -node.length - 1)}.json`, manifest);
  }
  kubelet.runs.add({
    uid,
    node,
    pod: definitionOf({ ...pod, metadata: { ...pod.metadata, uid } }),
    admittedAt: Date.parse(startTime),
    containers: allContainers(pod.spec).map((spec) => containerOf(kubelet, pod, spec)),
    volumes: [],
    mountAt: 0,
    mountFailures: 0,
    sandbox: 1,
    sandboxReady: true,
    ...(ip && { ip }),
    ...(held && { held }),
    ...(isMirrorPod(pod) && { manifest: 'present' }),
  });
}

/** Destroys every machine, and leaves the control plane running without one, as a cloud provider's does. */
export function replaceMachines(kubelet: Kubelet, machines: Machines, nodes: Node[], pods: ImportedPod[]): void {
  const { timers, world } = kubelet;
  for (const { name } of allMachines(world)) removeNode(kubelet, machines, name);
  for (const component of CONTROL_PLANE)
    if (setControlPlaneRuns(world, component, true)) timers.enqueue('control-plane', component, 0);
  for (const node of nodes) addMachine(kubelet, node, world.count('host') - 1);
  for (const pod of pods) addRun(kubelet, pod);
}
