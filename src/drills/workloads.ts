// The rest of the cluster, which a repair must leave healthy.
import type { CheckData } from '../protocol/lesson';
import type { Baseline } from './baseline';
import type { Harm } from './fault';

/** These do not tolerate a `NoExecute` taint, so the reserved node has none of their Pods. */
export const EVICTABLE = ['promtail', 'kps-prometheus-node-exporter'];

const DAEMON_SETS = [
  { name: 'kindnet', namespace: 'kube-system', selector: 'app=kindnet' },
  { name: 'kube-proxy', namespace: 'kube-system', selector: 'k8s-app=kube-proxy' },
  { name: 'promtail', namespace: 'loki', selector: 'app.kubernetes.io/name=promtail' },
  {
    name: 'kps-prometheus-node-exporter',
    namespace: 'monitoring',
    selector: 'app.kubernetes.io/name=prometheus-node-exporter',
  },
];
const DEPLOYMENTS = [
  { name: 'coredns', namespace: 'kube-system', replicas: 2 },
  { name: 'local-path-provisioner', namespace: 'local-path-storage', replicas: 1 },
];
const COMPONENTS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'];
export const READY = {
  path: '{.status.conditions[?(@.type=="Ready")].status}{.metadata.deletionTimestamp}',
  equals: 'True',
};

export function workloadsExist(): CheckData[] {
  const exists = (kind: string, { name, namespace }: { name: string; namespace: string }): CheckData => ({
    get: `${kind.toLowerCase()}/${name}`,
    namespace,
    else: `The cluster needs the ${kind} \`${name}\` too, and it is gone.`,
  });
  return [
    ...DAEMON_SETS.map((each) => exists('DaemonSet', each)),
    ...DEPLOYMENTS.map((each) => exists('Deployment', each)),
  ];
}

type Nodes = Pick<Baseline, 'controlPlane' | 'workers'> & Partial<Pick<Baseline, 'reserved'>>;

/** Every workload that the cluster comes with is healthy, apart from what the `excused` harm took down. */
export function workloadsHealthy({ controlPlane, workers, reserved }: Nodes, excused: Harm[]): CheckData[] {
  const harms = reserved ? [...excused, { node: reserved.node, workloads: EVICTABLE }] : excused;
  const isExpected = (name: string, node: string): boolean =>
    !harms.some((harm) => harm.node === node && (harm.workloads?.includes(name) ?? true));
  const lost = (name: string, node: string): string =>
    `The cluster needs \`${name}\` too, and it no longer has a ready Pod on \`${node}\`.`;
  return [
    ...COMPONENTS.filter((name) => isExpected(name, controlPlane)).map((name) => ({
      get: `pod/${name}-${controlPlane}`,
      namespace: 'kube-system',
      ...READY,
      else: lost(name, controlPlane),
    })),
    ...DAEMON_SETS.flatMap(({ name, namespace, selector }) =>
      [controlPlane, ...workers]
        .filter((node) => isExpected(name, node))
        .map((node) => ({
          get: 'pods',
          namespace,
          selector,
          fields: `spec.nodeName=${node}`,
          ...READY,
          else: lost(name, node),
        })),
    ),
    ...DEPLOYMENTS.map(({ name, namespace, replicas }) => ({
      get: `deployment/${name}`,
      namespace,
      path: '{.status.readyReplicas}/{.status.replicas}',
      matches: `^([${replicas}-9]|\\d\\d+)/\\1$`,
      else: `The cluster needs \`${name}\` too. It had ${replicas} of ${replicas} Pods ready, and is no longer as healthy.`,
    })),
  ];
}
