import { equal } from '../../../base/json';
import { KERNEL_VERSION } from '../../../sh/tools/machine';
import { canonicalQuantity } from '../../api/quantity';
import { CLUSTER_NAME, KUBERNETES_VERSION } from '../../constants';
import { apiServerRuns } from '../../control-plane';
import { isNodeReady, nodeCondition } from '../../pods';
import { TIMING } from '../../timing';
import { timestamp, type core, type Node } from '../../types';
import { digestOf, imageId, parseImage } from '../images/reference';
import { addressOf, capacityOf, findMachine, podNetworkOf, saveMachine, type MachineState } from '../machine/state';
import { DISK_BYTES } from '../machine/stats';
import { writeSystemLog } from '../machine/system-log';
import type { Kubelet } from './kubelet';
import { acquireLease } from './leases';
import { nodeEvent } from './messages';
import { pressureConditions } from './node-conditions';
import { wrongLabels } from './node-labels';

type Needs = Pick<Kubelet, 'api' | 'events' | 'journal' | 'runtime' | 'timers' | 'world'>;

const CONTROL_PLANE_ROLE = 'node-role.kubernetes.io/control-plane';
const HOSTNAME = 'kubernetes.io/hostname';
const MOST_IMAGES_LISTED = 50;

export function capacityList(machine: MachineState): Record<string, string> {
  const { cpu, memory } = capacityOf(machine);
  return {
    cpu: canonicalQuantity(cpu),
    'ephemeral-storage': `${DISK_BYTES / 1024}Ki`,
    'hugepages-1Gi': '0',
    'hugepages-2Mi': '0',
    memory: canonicalQuantity(memory),
    pods: '110',
  };
}

/** The Node as its kubelet first sends it. */
export function nodeObject(kubelet: Needs, machine: MachineState): Node {
  const { name, os = 'linux' } = machine;
  const labels = {
    'beta.kubernetes.io/arch': 'amd64',
    'beta.kubernetes.io/os': os,
    'kubernetes.io/arch': 'amd64',
    [HOSTNAME]: name,
    'kubernetes.io/os': os,
    ...machine.labels,
  };
  const annotations = { 'volumes.kubernetes.io/controller-managed-attach-detach': 'true' };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels, annotations } as unknown as Node['metadata'],
    spec: {
      providerID: `kind://docker/${CLUSTER_NAME}/${name}`,
      ...(machine.taints?.length && { taints: machine.taints }),
    },
    status: statusOf(kubelet, machine),
  };
}

/** A kubelet registers only as it starts, so a Node that is deleted later does not come back by itself. */
export function register(kubelet: Needs, machine: MachineState): void {
  const { api, timers, world } = kubelet;
  const { name } = machine;
  nodeEvent(kubelet, name, 'Normal', 'Starting', 'Starting kubelet.');
  for (const { state } of pressureConditions(machine)) statusEvent(kubelet, name, `Node${state}`);
  const existing = api.get('Node', undefined, name);
  if (existing) {
    // Only a kubelet that starts looks at the hostname label too.
    const hostname = machine.labels?.[HOSTNAME] ?? name;
    if (existing.metadata.labels?.[HOSTNAME] !== hostname)
      api.patch(
        'Node',
        undefined,
        name,
        'merge',
        { metadata: { labels: { [HOSTNAME]: hostname } } },
        { manager: 'kubelet' },
      );
    return postNodeStatus(kubelet, name);
  }

  api.create(nodeObject(kubelet, machine), { manager: 'kubelet' });
  const patch = (manager: string, body: object): Node =>
    api.patch('Node', undefined, name, 'merge', body, { manager }).object;
  const podCIDR = `${podNetworkOf(machine)}.0/24`;
  const { spec } = patch('kube-controller-manager', {
    spec: { podCIDR, podCIDRs: [podCIDR] },
  });
  if (machine.role === 'control-plane' && !machine.joined) {
    const labels = { [CONTROL_PLANE_ROLE]: '', 'node.kubernetes.io/exclude-from-external-load-balancers': '' };
    const taints = machine.taints
      ? spec.taints
      : [{ key: CONTROL_PLANE_ROLE, effect: 'NoSchedule' }, ...(spec.taints ?? [])];
    patch('kubeadm', { metadata: { labels }, ...(taints && { spec: { taints } }) });
  }
  saveMachine(world, { ...machine, joined: true });
  timers.enqueue('kubelet-node-status', name, TIMING.nodeReady);
}

export function postNodeStatus(kubelet: Needs, name: string): void {
  const { api, world } = kubelet;
  const machine = findMachine(world, name);
  const found = api.get('Node', undefined, name);
  if (!machine?.running || !found || !apiServerRuns(world)) return;
  const node = restoreLabels(kubelet, machine, found);
  acquireLease(kubelet, name);
  const { capacity, allocatable, ...status } = statusOf(kubelet, machine, node);
  const maxPods = machine.settings?.maxPods;
  const pods = maxPods ? { pods: String(maxPods) } : {};
  // Extended resources, which others may add, stay.
  const merged = {
    ...node.status,
    ...status,
    capacity: { ...node.status.capacity, ...capacity, ...pods },
    allocatable: { ...node.status.capacity, ...allocatable, ...pods },
  };
  if (equal(merged, node.status)) return;
  api.update({ ...node, status: merged }, { manager: 'kubelet', subresource: 'status' });
  // A kubelet that starts has just sent an event for each of the other conditions.
  if (!isNodeReady(node) && !machine.notReady) return statusEvent(kubelet, name, 'NodeReady');
  for (const { type, status, state } of pressureConditions(machine))
    if (nodeCondition(node, type)?.status !== status) statusEvent(kubelet, name, `Node${state}`);
}

function restoreLabels({ api, journal }: Needs, machine: MachineState, node: Node): Node {
  const { name } = machine;
  const wrong = wrongLabels(machine, node);
  if (wrong.length === 0) return node;
  for (const [key, value] of wrong)
    journal.write({ actor: 'Kubelet', text: `set the label ${key} of ${name} back to ${value}`, node: name });
  const metadata = { labels: Object.fromEntries(wrong) };
  return api.patch('Node', undefined, name, 'merge', { metadata }, { manager: 'kubelet' }).object;
}

function statusOf(kubelet: Needs, machine: MachineState, node?: Node): core.NodeStatus {
  const now = timestamp(kubelet.world.now);
  const notReady = node
    ? machine.notReady
    : { reason: 'KubeletNotReady', message: 'container runtime status check may not have completed yet' };
  const ready = notReady
    ? { status: 'False', ...notReady }
    : { status: 'True', reason: 'KubeletReady', message: 'kubelet is posting ready status' };
  const conditions = [
    ...pressureConditions(machine).map(({ type, status, state, message }) => ({
      type,
      status,
      reason: `Kubelet${state}`,
      message,
    })),
    { type: 'Ready', ...ready },
  ].map((condition) => {
    const old = node && nodeCondition(node, condition.type);
    const lastTransitionTime = old?.status === condition.status ? old.lastTransitionTime : now;
    return { ...condition, lastHeartbeatTime: now, lastTransitionTime };
  });
  const foreign = node?.status.conditions?.filter(({ type }) => !conditions.some((own) => own.type === type)) ?? [];
  const images = kubelet.runtime
    .listImages(machine.name)
    .map((image) => ({
      names: [...new Set([imageId(parseImage(image)), image])],
      sizeBytes: kubelet.runtime.inspectImage(image).bytes,
    }))
    .sort((a, b) => b.sizeBytes - a.sizeBytes);
  return {
    addresses: [
      { address: addressOf(machine), type: 'InternalIP' },
      { address: machine.name, type: 'Hostname' },
    ],
    allocatable: capacityList(machine),
    capacity: capacityList(machine),
    conditions: [...foreign, ...conditions],
    daemonEndpoints: { kubeletEndpoint: { Port: 10250 } },
    images: images.slice(0, MOST_IMAGES_LISTED),
    nodeInfo: {
      architecture: 'amd64',
      bootID: digestOf(CLUSTER_NAME, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
      containerRuntimeVersion: kubelet.runtime.version,
      kernelVersion: KERNEL_VERSION,
      kubeProxyVersion: '',
      kubeletVersion: KUBERNETES_VERSION,
      machineID: machine.id.slice(0, 32),
      operatingSystem: machine.os ?? 'linux',
      osImage: machine.os === 'windows' ? 'Windows Server 2022 Datacenter' : 'Debian GNU/Linux 12 (bookworm)',
      systemUUID: machine.id.slice(32),
    },
    ...machine.reports,
  };
}

function statusEvent(kubelet: Needs, name: string, reason: string): void {
  writeSystemLog(kubelet.world, name, 'condition', reason);
  nodeEvent(kubelet, name, 'Normal', reason, `Node ${name} status is now: ${reason}`);
}
