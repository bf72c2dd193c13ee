import { KUBERNETES_VERSION } from '../constants';
import type { NodeSpec } from '../nodes/machine/state';
import type { core, meta } from '../types';

export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: meta.ObjectMeta;
  spec?: object;
}

type Labels = Record<string, string>;

const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';
const LINUX = { 'kubernetes.io/os': 'linux' };
const NODE_CRITICAL = {
  tolerations: [{ operator: 'Exists' }],
  hostNetwork: true,
  priorityClassName: 'system-node-critical',
  nodeSelector: LINUX,
};

/** The first label is the selector. */
function workload(
  kind: string,
  namespace: string,
  name: string,
  labels: Labels,
  spec: core.PodSpec,
  replicas?: number,
): Manifest {
  const matchLabels = Object.fromEntries(Object.entries(labels).slice(0, 1));
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, namespace, labels },
    spec: { replicas, selector: { matchLabels }, template: { metadata: { labels }, spec } },
  };
}

const chartLabels = (name: string, instance: string): Labels => ({
  'app.kubernetes.io/name': name,
  'app.kubernetes.io/instance': instance,
});

/** What kind and the course's earlier days have installed, with the names, placement rules and requests that they set. */
export function installedManifests(nodes: NodeSpec[]): Manifest[] {
  // On kind the Deployments start before the workers join, so they sit on the control plane, whatever its taints.
  const controlPlane = nodes.find(({ role }) => role === 'control-plane');
  const nodeSelector = controlPlane ? { ...LINUX, [CONTROL_PLANE]: '' } : LINUX;
  const otherTaints = (controlPlane?.taints ?? [])
    .filter(({ key }) => key !== CONTROL_PLANE)
    .map(({ key }) => ({ key, operator: 'Exists' }));
  const kindnetShare = { cpu: '100m', memory: '50Mi' };

  return [
    ...['loki', 'monitoring', 'local-path-storage'].map((name) => ({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name },
    })),
    workload(
      'DaemonSet',
      'kube-system',
      'kindnet',
      { app: 'kindnet', 'k8s-app': 'kindnet', tier: 'node' },
      {
        ...NODE_CRITICAL,
        containers: [
          {
            name: 'kindnet-cni',
            image: 'docker.io/kindest/kindnetd:v20250512-df8de77b',
            resources: { requests: kindnetShare, limits: kindnetShare },
          },
        ],
      },
    ),
    workload(
      'DaemonSet',
      'kube-system',
      'kube-proxy',
      { 'k8s-app': 'kube-proxy' },
      {
        ...NODE_CRITICAL,
        containers: [{ name: 'kube-proxy', image: `registry.k8s.io/kube-proxy:${KUBERNETES_VERSION}` }],
      },
    ),
    workload('DaemonSet', 'loki', 'promtail', chartLabels('promtail', 'promtail'), {
      tolerations: ['node-role.kubernetes.io/master', CONTROL_PLANE].map((key) => ({
        key,
        operator: 'Exists',
        effect: 'NoSchedule',
      })),
      containers: [{ name: 'promtail', image: 'docker.io/grafana/promtail:3.5.1' }],
    }),
    workload(
      'DaemonSet',
      'monitoring',
      'kps-prometheus-node-exporter',
      chartLabels('prometheus-node-exporter', 'kps'),
      {
        tolerations: [{ operator: 'Exists', effect: 'NoSchedule' }],
        hostNetwork: true,
        nodeSelector: LINUX,
        containers: [
          {
            name: 'node-exporter',
            image: 'quay.io/prometheus/node-exporter:v1.9.1',
            ports: [{ name: 'http-metrics', containerPort: 9100 }],
          },
        ],
      },
    ),
    workload(
      'Deployment',
      'kube-system',
      'coredns',
      { 'k8s-app': 'kube-dns' },
      {
        nodeSelector,
        tolerations: [
          { key: 'CriticalAddonsOnly', operator: 'Exists' },
          { key: CONTROL_PLANE, effect: 'NoSchedule' },
          ...otherTaints,
        ],
        priorityClassName: 'system-cluster-critical',
        containers: [
          {
            name: 'coredns',
            image: 'registry.k8s.io/coredns/coredns:v1.12.1',
            resources: { requests: { cpu: '100m', memory: '70Mi' }, limits: { memory: '170Mi' } },
          },
        ],
      },
      2,
    ),
    workload(
      'Deployment',
      'local-path-storage',
      'local-path-provisioner',
      { app: 'local-path-provisioner' },
      {
        nodeSelector,
        tolerations: [{ key: CONTROL_PLANE, operator: 'Equal', effect: 'NoSchedule' }, ...otherTaints],
        containers: [
          { name: 'local-path-provisioner', image: 'docker.io/kindest/local-path-provisioner:v20250214-acbabc1a' },
        ],
      },
      1,
    ),
  ];
}
