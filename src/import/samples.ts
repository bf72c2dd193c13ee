// Dumps in the shape of managed clusters, for the tests and the benchmark. The labels are from each provider's manual.

import { toJson } from '../cluster/go-format';

type Labels = Record<string, string>;

interface Provider {
  nodeName(pool: string, index: number): string;
  labels(pool: string): Labels;
  zones: string[];
  version: string;
  registry: string;
}

export const PROVIDERS = {
  eks: {
    nodeName: (_, index) => `ip-10-0-${index >> 6}-${10 + (index & 63)}.eu-west-1.compute.internal`,
    labels: (pool) => ({ 'eks.amazonaws.com/nodegroup': pool, 'eks.amazonaws.com/capacityType': 'ON_DEMAND' }),
    zones: ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'],
    version: 'v1.31.4-eks-aeac579',
    registry: '111122223333.dkr.ecr.eu-west-1.amazonaws.com',
  },
  gke: {
    nodeName: (pool, index) => `gke-shop-${pool}-1a2b3c4d-${(50_000 + index * 37).toString(36)}`,
    labels: (pool) => ({ 'cloud.google.com/gke-nodepool': pool, 'cloud.google.com/gke-os-distribution': 'cos' }),
    zones: ['europe-west4-a', 'europe-west4-b'],
    version: 'v1.35.0-gke.1000',
    registry: 'europe-docker.pkg.dev/shop/agents',
  },
  aks: {
    nodeName: (pool, index) => `aks-${pool}-12345678-vmss${index.toString(36).padStart(6, '0')}`,
    labels: (pool) => ({
      'kubernetes.azure.com/agentpool': pool,
      agentpool: pool,
      'kubernetes.azure.com/mode': 'user',
    }),
    zones: ['westeurope-1', 'westeurope-2', 'westeurope-3'],
    version: 'v1.29.9',
    registry: 'registry.shop.internal',
  },
} satisfies Record<string, Provider>;

const CREATED = '2026-11-02T08:00:00Z';
const NOW = '2026-12-02T08:00:00Z';
export const PASSWORD = 'correct-horse-battery';

const isGpu = (index: number): boolean => index % 6 === 5;
const poolOf = (index: number): string => (isGpu(index) ? 'gpu' : 'general');

function node(provider: Provider, index: number): object {
  const name = provider.nodeName(poolOf(index), index);
  const zone = provider.zones[index % provider.zones.length];
  const common = { 'kubernetes.io/os': 'linux', 'kubernetes.io/arch': 'arm64', 'kubernetes.io/hostname': name };
  const labels = { ...common, 'topology.kubernetes.io/zone': zone, ...provider.labels(poolOf(index)) };
  const gpu = isGpu(index) && { 'nvidia.com/gpu': '1' };
  const times = { lastHeartbeatTime: NOW, lastTransitionTime: CREATED };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, uid: `node-${index}`, creationTimestamp: CREATED, labels },
    spec: { taints: gpu ? [{ key: 'dedicated', value: 'gpu', effect: 'NoSchedule' }] : undefined },
    status: {
      addresses: [{ type: 'InternalIP', address: `10.0.${index >> 6}.${10 + (index & 63)}` }],
      capacity: { cpu: '4', memory: '16070168Ki', pods: '58', ...gpu },
      allocatable: { cpu: '3920m', memory: '15053336Ki', pods: '58', ...gpu },
      conditions: [
        { type: 'KernelDeadlock', status: 'False', ...times },
        { type: 'Ready', status: 'True', reason: 'KubeletReady', ...times },
      ],
      nodeInfo: { architecture: 'arm64', kubeletVersion: provider.version, operatingSystem: 'linux' },
    },
  };
}

/** It needs all that the lab lacks: a private image, a socket on the node, a volume driver, a Secret and a class. */
export function agentManifest({ registry }: Provider): { metadata: object; spec: { template: { spec: object } } } {
  const container = {
    name: 'agent',
    image: `${registry}/log-agent:3.1.0`,
    command: ['sh', '-c', 'test -S /run/containerd.sock && exec /opt/agent'],
    env: [
      { name: 'PASSWORD', value: PASSWORD },
      { name: 'KEY', valueFrom: { secretKeyRef: { name: 'agent', key: 'key' } } },
    ],
    ports: [{ containerPort: 8126, hostPort: 8126 }],
    readinessProbe: { exec: { command: ['cat', '/tmp/ready'] } },
    resources: { requests: { cpu: '100m', memory: '128Mi' } },
    securityContext: { runAsNonRoot: true },
    volumeMounts: ['socket', 'certificates'].map((name) => ({ name, mountPath: `/mnt/${name}` })),
  };
  const volumes = [
    { name: 'socket', hostPath: { path: '/run/k3s/containerd/containerd.sock', type: 'Socket' } },
    { name: 'certificates', csi: { driver: 'secrets-store.csi.k8s.io' } },
  ];
  const spec = { serviceAccountName: 'agent', priorityClassName: 'agents', containers: [container], volumes };
  const template = { metadata: { labels: { app: 'agent' }, annotations: { 'example.com/check': PASSWORD } }, spec };
  const metadata = { name: 'agent', namespace: 'logging' };
  const manifest = {
    apiVersion: 'apps/v1',
    kind: 'DaemonSet',
    metadata,
    spec: { selector: { matchLabels: { app: 'agent' } }, template },
  };
  return manifest;
}

function pod(
  namespace: string,
  name: string,
  owner: [kind: string, name: string],
  labels: Labels,
  spec: object,
): object {
  const [kind, ownerName] = owner;
  const ownerReferences = [{ apiVersion: 'apps/v1', kind, name: ownerName, uid: `uid-${ownerName}`, controller: true }];
  const { containers } = spec as { containers: { name: string; image: string }[] };
  const running = { ready: true, started: true, restartCount: 0, state: { running: { startedAt: CREATED } } };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace, uid: `uid-${name}`, creationTimestamp: CREATED, labels, ownerReferences },
    spec,
    status: {
      phase: 'Running',
      startTime: CREATED,
      conditions: ['Initialized', 'Ready', 'ContainersReady', 'PodScheduled'].map((type) => ({
        type,
        status: 'True',
        lastTransitionTime: CREATED,
      })),
      containerStatuses: containers.map((each) => ({ name: each.name, image: each.image, imageID: '', ...running })),
    },
  };
}

/** Every sixth node is in a tainted pool, which the agent misses. Each node also has `otherPods` Pods of applications. */
export function cloudObjects(provider: Provider, nodes: number, otherPods = 2): object[] {
  const indexes = Array.from({ length: nodes }, (_, index) => index);
  const covered = indexes.filter((index) => !isGpu(index));
  const nodeName = (index: number): string => provider.nodeName(poolOf(index), index);
  const manifest = agentManifest(provider);
  const annotations = {
    'deprecated.daemonset.template.generation': '4',
    'kubectl.kubernetes.io/last-applied-configuration': `${toJson({ ...manifest, metadata: { ...manifest.metadata, annotations: {} } })}\n`,
  };
  const counts = [
    'desiredNumberScheduled',
    'currentNumberScheduled',
    'numberReady',
    'numberAvailable',
    'updatedNumberScheduled',
  ];
  const status = { observedGeneration: 4, ...Object.fromEntries(counts.map((field) => [field, covered.length])) };
  const agentLabels = { app: 'agent', 'controller-revision-hash': '7c9f6b5d4', 'pod-template-generation': '4' };
  const application = (index: number, slot: number): object => {
    const name = `shop-${Math.floor(index / 10)}-${slot}`;
    const container = {
      name: 'main',
      image: `${provider.registry}/shop:1.0`,
      resources: { requests: { cpu: '200m' } },
    };
    const spec = { nodeName: nodeName(index), containers: [container], tolerations: [{ operator: 'Exists' }] };
    const owner: [string, string] = slot === 1 ? ['StatefulSet', name] : ['ReplicaSet', `${name}-5d4f`];
    return pod(`team-${slot}`, `${owner[1]}-${index}`, owner, { app: name, 'pod-template-hash': '5d4f' }, spec);
  };
  return [
    ...indexes.map((index) => node(provider, index)),
    {
      ...manifest,
      metadata: { ...manifest.metadata, uid: 'uid-agent', generation: 4, creationTimestamp: CREATED, annotations },
      status,
    },
    ...covered.map((index) =>
      pod('logging', `agent-${index}`, ['DaemonSet', 'agent'], agentLabels, {
        ...manifest.spec.template.spec,
        priority: 1000,
        nodeName: nodeName(index),
      }),
    ),
    ...indexes.flatMap((index) => Array.from({ length: otherPods }, (_, slot) => application(index, slot))),
  ];
}

export const asList = (items: object[]): object => ({
  apiVersion: 'v1',
  items,
  kind: 'List',
  metadata: { resourceVersion: '' },
});
