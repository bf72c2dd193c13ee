import { equal } from '../../../base/json';
import { canonicalQuantity } from '../../api/quantity';
import type { Context } from '../../component';
import { imageOf } from '../images/catalog';
import { imagesOn } from './image-pulls';
import { digestOf, imageId, parseImage } from '../images/reference';
import { isNodeReady, nodeCondition } from '../../pods';
import { TIMING } from '../../timing';
import { timestamp, type core, type Node } from '../../types';
import {
  addressOf,
  apiServerRuns,
  capacityOf,
  CLUSTER_NAME,
  hostOf,
  KERNEL_VERSION,
  KUBERNETES_VERSION,
  podNetworkOf,
  RUNTIME_VERSION,
  saveHost,
  type Host,
} from '../machine/state';
import { DISK_BYTES } from '../machine/kernel-files';
import { acquireLease } from './leases';

const CONTROL_PLANE_ROLE = 'node-role.kubernetes.io/control-plane';
const MOST_IMAGES_LISTED = 50;

const HEALTHY = [
  ['MemoryPressure', 'HasSufficientMemory', 'has sufficient memory available'],
  ['DiskPressure', 'HasNoDiskPressure', 'has no disk pressure'],
  ['PIDPressure', 'HasSufficientPID', 'has sufficient PID available'],
] as const;

export function capacityList(host: Host): Record<string, string> {
  const { cpu, memory } = capacityOf(host);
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
export function nodeObject(context: Context, host: Host): Node {
  const { name, os = 'linux' } = host;
  const labels = {
    'beta.kubernetes.io/arch': 'amd64',
    'beta.kubernetes.io/os': os,
    'kubernetes.io/arch': 'amd64',
    'kubernetes.io/hostname': name,
    'kubernetes.io/os': os,
    ...host.labels,
  };
  const annotations = { 'volumes.kubernetes.io/controller-managed-attach-detach': 'true' };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels, annotations } as unknown as Node['metadata'],
    spec: { providerID: `kind://docker/${CLUSTER_NAME}/${name}`, ...(host.taints?.length && { taints: host.taints }) },
    status: statusOf(context, host),
  };
}

/** What a kubelet does as it starts. One whose Node is deleted later does not register again. */
export function register(context: Context, host: Host): void {
  const { api, timers, world } = context;
  const { name } = host;
  nodeEvent(context, name, 'Starting', 'Starting kubelet.');
  for (const [, reason] of HEALTHY) announce(context, name, `Node${reason}`);
  if (api.get('Node', undefined, name)) return postNodeStatus(context, name);

  api.create(nodeObject(context, host), { manager: 'kubelet' });
  const patch = (manager: string, body: object): Node =>
    api.patch('Node', undefined, name, 'merge', body, { manager }).object;
  const podCIDR = `${podNetworkOf(host)}.0/24`;
  const { spec } = patch('kube-controller-manager', {
    spec: { podCIDR, podCIDRs: [podCIDR] },
  });
  if (host.role === 'control-plane' && !host.joined) {
    const labels = { [CONTROL_PLANE_ROLE]: '', 'node.kubernetes.io/exclude-from-external-load-balancers': '' };
    const taints = host.taints
      ? spec.taints
      : [{ key: CONTROL_PLANE_ROLE, effect: 'NoSchedule' }, ...(spec.taints ?? [])];
    patch('kubeadm', { metadata: { labels }, ...(taints && { spec: { taints } }) });
  }
  saveHost(world, { ...host, joined: true });
  timers.enqueue('kubelet-node-status', name, TIMING.nodeReady);
}

export function postNodeStatus(context: Context, name: string): void {
  const { api, world } = context;
  const host = hostOf(world, name);
  const node = api.get('Node', undefined, name);
  if (!host?.running || !node || !apiServerRuns(world)) return;
  acquireLease(context, name);
  const { capacity, allocatable, ...status } = statusOf(context, host, node);
  // Extended resources, which others may add, stay.
  const merged = {
    ...node.status,
    ...status,
    capacity: { ...node.status.capacity, ...capacity },
    allocatable: { ...node.status.capacity, ...allocatable },
  };
  if (equal(merged, node.status)) return;
  api.update({ ...node, status: merged }, { manager: 'kubelet', subresource: 'status' });
  if (!isNodeReady(node)) announce(context, name, 'NodeReady');
}

function statusOf(context: Context, host: Host, node?: Node): core.NodeStatus {
  const now = timestamp(context.world.now);
  const ready = node
    ? { status: 'True', reason: 'KubeletReady', message: 'kubelet is posting ready status' }
    : {
        status: 'False',
        reason: 'KubeletNotReady',
        message: 'container runtime status check may not have completed yet',
      };
  const conditions = [
    ...HEALTHY.map(([type, reason, text]) => ({
      type,
      status: 'False',
      reason: `Kubelet${reason}`,
      message: `kubelet ${text}`,
    })),
    { type: 'Ready', ...ready },
  ].map((condition) => {
    const old = node && nodeCondition(node, condition.type);
    const lastTransitionTime = old?.status === condition.status ? old.lastTransitionTime : now;
    return { ...condition, lastHeartbeatTime: now, lastTransitionTime };
  });
  const images = imagesOn(context, host.name)
    .map((image) => ({ names: [...new Set([imageId(parseImage(image)), image])], sizeBytes: imageOf(image).bytes }))
    .sort((a, b) => b.sizeBytes - a.sizeBytes);
  return {
    addresses: [
      { address: addressOf(host), type: 'InternalIP' },
      { address: host.name, type: 'Hostname' },
    ],
    allocatable: capacityList(host),
    capacity: capacityList(host),
    conditions,
    daemonEndpoints: { kubeletEndpoint: { Port: 10250 } },
    images: images.slice(0, MOST_IMAGES_LISTED),
    nodeInfo: {
      architecture: 'amd64',
      bootID: digestOf(CLUSTER_NAME, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
      containerRuntimeVersion: `containerd://${RUNTIME_VERSION}`,
      kernelVersion: KERNEL_VERSION,
      kubeProxyVersion: '',
      kubeletVersion: KUBERNETES_VERSION,
      machineID: host.id.slice(0, 32),
      operatingSystem: host.os ?? 'linux',
      osImage: host.os === 'windows' ? 'Windows Server 2022 Datacenter' : 'Debian GNU/Linux 12 (bookworm)',
      systemUUID: host.id.slice(32),
    },
  };
}

function announce(context: Context, name: string, reason: string): void {
  nodeEvent(context, name, reason, `Node ${name} status is now: ${reason}`);
}

function nodeEvent({ events }: Context, name: string, reason: string, message: string): void {
  events.record({ kind: 'Node', name, uid: name }, 'Normal', reason, message, { component: 'kubelet', host: name });
}
