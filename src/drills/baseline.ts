import type { Random } from '../base/random';
import type { NodeLayout } from '../protocol/lesson';

/** The healthy cluster that a drill breaks. Every drill's agent has the same parts, so none of them is a clue. */
export interface Baseline {
  agent: string;
  purpose: string;
  namespace: string;
  file: string;
  port: number;
  /** On each node. */
  directory: string;
  controlPlane: string;
  workers: string[];
  /** The label that the workers have, and that the agent selects. */
  label: { key: string; value: string };
  /** A worker that is kept for other work by a taint, which the agent tolerates. */
  reserved: { node: string; key: string; value: string };
  versions: { old: string; current: string };
}

/** All that a command or a check needs in order to name the DaemonSet. */
export type Agent = Pick<Baseline, 'agent' | 'namespace'>;

const AGENTS = [
  { agent: 'log-shipper', purpose: 'ships each node’s logs', namespaces: ['logging', 'observability'] },
  { agent: 'node-stats', purpose: 'exports each node’s metrics', namespaces: ['sre', 'metrics'] },
  { agent: 'audit-sensor', purpose: 'watches each node for intruders', namespaces: ['security', 'compliance'] },
  { agent: 'disk-watch', purpose: 'checks each node’s disks', namespaces: ['storage', 'hardware'] },
  { agent: 'trace-relay', purpose: 'forwards each node’s traces', namespaces: ['tracing', 'telemetry'] },
  { agent: 'net-probe', purpose: 'measures each node’s network', namespaces: ['network', 'platform'] },
];
const LABELS = [
  { key: 'pool', value: 'general' },
  { key: 'fleet', value: 'managed' },
  { key: 'environment', value: 'production' },
  { key: 'tier', value: 'standard' },
];
const RESERVATIONS = [
  { key: 'dedicated', value: 'database' },
  { key: 'team', value: 'payments' },
  { key: 'workload', value: 'ingress' },
];

/** Only the setup gives it, so a node that has been replaced lacks it. */
export const RACK = 'example.com/rack';
export const VERSION = 'app.kubernetes.io/version';

export const CONTROL_PLANE_NODE = 'devops-cluster-control-plane';

export function workerNames(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `devops-cluster-worker${index ? index + 1 : ''}`);
}

export function nodesOf({ controlPlane, workers }: Pick<Baseline, 'controlPlane' | 'workers'>): NodeLayout[] {
  return [{ name: controlPlane, role: 'control-plane' }, ...workers.map((name) => ({ name }))];
}

export function drawBaseline(random: Random, workerCount: number): Baseline {
  const { agent, purpose, namespaces } = random.pick(AGENTS);
  const workers = workerNames(workerCount);
  const [major, minor] = [1 + random.below(4), random.below(12)];
  return {
    agent,
    purpose,
    namespace: random.pick(namespaces),
    file: `${agent}.yaml`,
    port: 9200 + random.below(700),
    directory: `/var/lib/${agent}`,
    controlPlane: CONTROL_PLANE_NODE,
    workers,
    label: random.pick(LABELS),
    reserved: { node: random.pick(workers), ...random.pick(RESERVATIONS) },
    versions: { old: `v${major}.${minor}.0`, current: `v${major}.${minor}.1` },
  };
}

export function manifestOf({ agent, namespace, port, directory, label, reserved }: Baseline, version: string): string {
  return `apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: ${agent}
  namespace: ${namespace}
spec:
  selector:
    matchLabels:
      app: ${agent}
  updateStrategy:
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: ${agent}
        ${VERSION}: ${version}
    spec:
      serviceAccountName: ${agent}
      nodeSelector:
        ${label.key}: ${label.value}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: kubernetes.io/os
                    operator: In
                    values: [linux]
      tolerations:
        - key: ${reserved.key}
          value: ${reserved.value}
          effect: NoExecute
      containers:
        - name: agent
          image: busybox:1.36
          command:
            - sh
            - -c
            - |
              trap 'exit 0' TERM
              case "$LOG_LEVEL" in
                debug | info | warn) touch /tmp/ready ;;
                *) echo "fatal: unknown log level '$LOG_LEVEL'" >&2; exit 1 ;;
              esac
              echo "${agent} has started"
              while true; do sleep 3600 & wait; done
          env:
            - name: LOG_LEVEL
              valueFrom:
                configMapKeyRef:
                  name: ${agent}
                  key: log-level
          ports:
            - containerPort: ${port}
              hostPort: ${port}
          resources:
            requests:
              cpu: 250m
              memory: 64Mi
          readinessProbe:
            exec:
              command: [cat, /tmp/ready]
          volumeMounts:
            - name: data
              mountPath: /data
              readOnly: true
      volumes:
        - name: data
          hostPath:
            path: ${directory}
            type: Directory
`;
}

export function applying(manifest: string): string {
  return `kubectl apply -f - <<'EOF'\n${manifest}EOF`;
}

/** The script that builds the baseline, with the release before the current one running on every worker. */
export function setUp(baseline: Baseline): string {
  const { agent, namespace, workers, label, reserved, directory } = baseline;
  return [
    `kubectl create namespace ${namespace}`,
    `kubectl create serviceaccount ${agent} -n ${namespace}`,
    `kubectl create configmap ${agent} -n ${namespace} --from-literal=log-level=info`,
    `kubectl label nodes ${workers.join(' ')} ${label.key}=${label.value} ${RACK}=r1`,
    `kubectl taint node ${reserved.node} ${reserved.key}=${reserved.value}:NoExecute`,
    ...workers.map((node) => `docker exec ${node} mkdir -p ${directory}`),
    applying(manifestOf(baseline, baseline.versions.old)),
  ].join(' &&\n');
}
