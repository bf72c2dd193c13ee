// What record-api.mjs asks a real API server, in order. `keep` records the returned object, and `settle`
// gives the controllers a moment afterwards.
export const REQUESTS = [];

const GROUPS = {
  'apps/v1': /DaemonSet|Deployment|ReplicaSet/,
  'policy/v1': /Budget/,
  'rbac.authorization.k8s.io/v1': /Role/,
  'scheduling.k8s.io/v1': /PriorityClass/,
  'networking.k8s.io/v1': /Ingress|NetworkPolicy/,
  'storage.k8s.io/v1': /CSI|StorageClass/,
  'node.k8s.io/v1': /RuntimeClass/,
};
let namespace = 'lab';

function object(kind, name, fields = {}) {
  const apiVersion = Object.keys(GROUPS).find((key) => GROUPS[key].test(kind)) ?? 'v1';
  const scope = /^(Namespace|Node|Cluster.*|.*Class|CSIDriver|PersistentVolume)$/.test(kind) ? {} : { namespace };
  return { apiVersion, kind, ...fields, metadata: { name, ...scope, ...fields.metadata } };
}

function ask(verb, kind, { options, ...request }) {
  const writes = verb !== 'list' && verb !== 'delete';
  const defaults = writes ? { manager: 'tester', fieldValidation: verb === 'patch' ? 'Warn' : 'Strict' } : {};
  REQUESTS.push({ verb, kind, namespace, ...request, options: { ...defaults, ...options } });
}

const create = (body, extra) => ask('create', body.kind, { body, ...extra });
const attempt = (body, extra) => create(body, { options: { dryRun: true }, ...extra });
const show = (body) => attempt(body, { keep: true });
const patch = (kind, name, type, body, extra) => ask('patch', kind, { name, type, body, ...extra });
const tryPatch = (kind, name, type, body, keep) => patch(kind, name, type, body, { options: { dryRun: true }, keep });
const apply = (body, manager, options) =>
  patch(body.kind, body.metadata.name, 'apply', body, {
    keep: true,
    options: { manager, fieldValidation: 'Strict', ...options },
  });

function enter(name, labels) {
  create(object('Namespace', name, { metadata: { labels } }), { settle: true, keep: true });
  namespace = name;
}

const main = (fields) => ({ name: 'main', image: 'busybox:1.36', ...fields });
const podSpec = (fields, container) => ({ containers: [main(container)], ...fields });
const pod = (spec, container, metadata) => object('Pod', 'solo', { spec: podSpec(spec, container), metadata });
const inTemplate = (spec) => ({ spec: { template: { spec } } });

function workload(kind, fields, spec = podSpec(), metadata) {
  const labels = { app: 'agent' };
  return object(kind, 'agent', {
    metadata,
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec }, ...fields },
  });
}
const daemonSet = (...args) => workload('DaemonSet', ...args);
const nowhere = { nodeSelector: { pool: 'none' } };
const nodeTerms = (...nodeSelectorTerms) => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
});
const antiTerm = (term) => ({
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } },
});
const from = (valueFrom) => ({ env: [{ name: 'A', valueFrom }] });
const exec = { command: ['true'] };
const scratch = { volumes: [{ name: 'v' }] };

enter('lab');

// Mistakes in a container.
for (const container of [
  { name: '' },
  { name: 'Main_1' },
  { name: 'a.b' },
  { name: 'x'.repeat(64) },
  { image: ' busybox' },
  { image: 1.36 },
  { command: 'sleep 10' },
  { args: [1] },
  { args: [{ a: 'b' }] },
  { env: { A: 'b' } },
  { env: ['A=b'] },
  { env: [{ value: 'b' }] },
  { env: [{ name: 'A=B' }] },
  { env: [{ name: 'A' }, { name: 'A' }] },
  { env: [{ name: 'A', value: 'b', valueFrom: { fieldRef: { fieldPath: 'spec.nodeName' } } }] },
  from({}),
  from({ fieldRef: {} }),
  from({ fieldRef: { fieldPath: 'spec.node' } }),
  from({ fieldRef: { fieldPath: 'metadata.labels' } }),
  from({ fieldRef: { fieldPath: "metadata.labels['a b']" } }),
  from({ fieldRef: { fieldPath: "spec.x['a']" } }),
  from({ fieldRef: { fieldPath: 'status.phase' } }),
  from({ fieldRef: { apiVersion: 'v2', fieldPath: 'spec.nodeName' } }),
  from({ resourceFieldRef: { resource: 'cpu' } }),
  from({ resourceFieldRef: { resource: 'limits.cpu', divisor: '2' } }),
  from({ resourceFieldRef: { resource: 'limits.memory', divisor: '3Mi' } }),
  from({ configMapKeyRef: {} }),
  from({ secretKeyRef: { name: 'A', key: 'a b' } }),
  from({ secretKeyRef: { name: 'a', key: 'a' }, configMapKeyRef: { name: 'a', key: 'a' } }),
  { envFrom: [{}] },
  { envFrom: [{ configMapRef: {} }] },
  { envFrom: [{ prefix: '=', configMapRef: { name: 'A' }, secretRef: { name: 'b' } }] },
  { ports: [80] },
  { ports: [{ containerPort: '80' }] },
  { ports: [{ containerPort: 1.5 }] },
  { ports: [{ containerPort: 99999999999 }] },
  { ports: [{ port: 80 }] },
  { ports: [{ name: 'web' }] },
  { ports: [{ containerPort: 80, hostPort: 70000, protocol: 'tcp', name: 'A-very-long--name-' }] },
  {
    ports: [
      { containerPort: 80, name: 'a' },
      { containerPort: 81, name: 'a' },
    ],
  },
  { ports: [{ containerPort: 80 }, { containerPort: 80 }] },
  {
    ports: [
      { containerPort: 80, hostPort: 80 },
      { containerPort: 81, hostPort: 80 },
    ],
  },
  { ports: [{ containerPort: 80, hostPort: 80 }, { containerPort: 80 }] },
  {
    ports: [
      { containerPort: 80, hostPort: 80 },
      { containerPort: 80, hostPort: 80, hostIP: '10.0.0.1' },
    ],
  },
  { env: [{ name: 'A' }, { name: 'A', value: '$(A):b' }] },
  {
    image: '',
    ports: [{ containerPort: 0 }],
    env: [{}],
    envFrom: [{}],
    volumeMounts: [{ name: 'a', mountPath: '/a' }],
    imagePullPolicy: 'a',
    resources: { limits: { cpu: -1 } },
    securityContext: { runAsUser: -1 },
    livenessProbe: {},
    terminationMessagePolicy: 'a',
  },
  { ports: [{ containerPort: 80, hostIP: '10.0.0.1' }] },
  { resources: { limits: { cpu: '-1' } } },
  { resources: { limits: { gpu: 1 } } },
  { resources: { limits: { Memory: '1Gi' } } },
  { resources: { requests: { 'example.com/gpu': 1 } } },
  { resources: { requests: { 'example.com/gpu': 1 }, limits: { 'example.com/gpu': 2 } } },
  { resources: { limits: { 'example.com/gpu': '500m' } } },
  { resources: { limits: { memory: '100m' }, requests: { memory: '0.1' } } },
  { resources: { limits: { memory: '1gi' } } },
  { resources: { limits: { memory: '1K' } } },
  { resources: { limits: { memory: '1 Gi' } } },
  { resources: { limits: { cpu: true } } },
  { resources: { limits: { cpu: '' } } },
  { resources: { limits: ['cpu'] } },
  { resources: { cpu: 1, memory: 1 } },
  { resources: { limits: { 'hugepages-2Mi': '2Mi' } } },
  { resources: { limits: { pods: 1 } } },
  { resources: 'small' },
  { livenessProbe: {} },
  { livenessProbe: { exec: {} } },
  { livenessProbe: { exec, httpGet: { port: 80 } } },
  { livenessProbe: { exec, successThreshold: 2, periodSeconds: -1, initialDelaySeconds: -1 } },
  { readinessProbe: { httpGet: {} } },
  { readinessProbe: { httpGet: { port: '8080', scheme: 'http', httpHeaders: [{ name: 'a b', value: '' }] } } },
  { readinessProbe: { httpGet: { port: true } } },
  { readinessProbe: { httpGet: { port: 80, path: 5 } } },
  { readinessProbe: { tcpSocket: { port: 0 }, terminationGracePeriodSeconds: 5 } },
  { readinessProbe: { exec, periodSeconds: '5s' } },
  { startupProbe: { grpc: { port: 0 }, successThreshold: 3, terminationGracePeriodSeconds: 0 } },
  { readinessProbe: { exec: { command: 'true' } } },
  { readinessProbe: { httpGet: { port: 'web' } } },
  { lifecycle: { preStop: {} } },
  { lifecycle: { preStop: { sleep: { seconds: 60 } } } },
  { lifecycle: { postStart: { exec, tcpSocket: { port: 80 } } } },
  { terminationMessagePolicy: 'Log' },
  { restartPolicy: 'Always' },
  { restartPolicy: 'Never' },
  { securityContext: { privileged: 'true' } },
  { securityContext: { fsGroup: 1 } },
  { securityContext: { privileged: true, allowPrivilegeEscalation: false, capabilities: { add: ['CAP_SYS_ADMIN'] } } },
  { securityContext: { runAsUser: -1, runAsGroup: -1 } },
  { securityContext: { runAsUser: 'root' } },
  { securityContext: { capabilities: { drop: 'ALL' } } },
  { securityContext: { seccompProfile: {} } },
  { securityContext: { seccompProfile: { type: 'runtimedefault' } } },
  { securityContext: { seccompProfile: { type: 'Localhost' } } },
  { securityContext: { seccompProfile: { type: 'RuntimeDefault', localhostProfile: 'a' } } },
  { securityContext: { appArmorProfile: { type: 'x' } } },
  { securityContext: { procMount: 'Unmasked' } },
  { imagePullPolicy: true },
  { volumeMounts: [{}] },
])
  attempt(daemonSet({}, podSpec({}, container)));

for (const mounts of [
  [
    { name: 'v', mountPath: '/a' },
    { name: 'v', mountPath: '/a' },
  ],
  [{ name: 'v', mountPath: '/a', subPath: '/b' }],
  [{ name: 'v', mountPath: '/a', subPath: '../b', subPathExpr: 'c' }],
  [{ name: 'v', mountPath: '/a', mountPropagation: 'Bidirectional' }],
  [{ name: 'v', mountPath: '/a', mountPropagation: 'Both' }],
  [{ name: 'v', mountPath: '/a', recursiveReadOnly: 'Enabled' }],
])
  attempt(daemonSet({}, podSpec(scratch, { volumeMounts: mounts })));

// Mistakes in a volume.
for (const volume of [
  { name: '' },
  { name: 'V_1' },
  { hostPath: '/proc' },
  { hostPath: {} },
  { hostPath: { path: '/a/../b', type: 'Dir' } },
  { hostPath: { path: 5 } },
  { hostPath: { path: '/a' }, emptyDir: {} },
  { emptyDir: { sizeLimit: '-1' } },
  { configMap: {} },
  {
    configMap: {
      name: 'a',
      defaultMode: 755,
      items: [{}, { key: 'a', path: '/a', mode: 999 }, { key: 'a', path: '..a' }, { key: 'a', path: '../a' }],
    },
  },
  { secret: { name: 'a' } },
  { secret: {} },
  { persistentVolumeClaim: {} },
  { nfs: { path: 'a' } },
  { csi: {} },
  { path: '/a' },
  { gitRepo: { repository: 'a' } },
  {
    downwardAPI: {
      items: [
        { path: 'a' },
        { path: 'b', fieldRef: { fieldPath: 'spec.nodeName' } },
        { path: 'c', resourceFieldRef: { resource: 'limits.cpu' } },
      ],
    },
  },
  {
    projected: {
      sources: [
        { configMap: {} },
        { serviceAccountToken: { expirationSeconds: 5 } },
        { secret: { name: 'a' }, configMap: { name: 'a' } },
      ],
    },
  },
])
  attempt(
    daemonSet({}, podSpec({ volumes: [{ name: 'v', ...volume }] }, { volumeMounts: [{ name: 'v', mountPath: '/v' }] })),
  );

// Mistakes in a Pod's spec.
for (const spec of [
  { containers: [] },
  { containers: null },
  { containers: main() },
  { containers: [main(), main()] },
  { containers: [null] },
  { initContainers: [main()] },
  {
    containers: [
      main({ ports: [{ containerPort: 80, name: 'web' }] }),
      main({ name: 'b', ports: [{ containerPort: 80, name: 'web' }] }),
    ],
  },
  {
    initContainers: [
      main({
        name: 'init',
        readinessProbe: { exec },
        livenessProbe: { exec },
        startupProbe: { exec },
        lifecycle: { preStop: { exec } },
      }),
    ],
  },
  { initContainers: [main({ name: 'init', restartPolicy: 'Never' })] },
  { initContainers: [main({ name: 'init', restartPolicy: 'Always', readinessProbe: {} })] },
  { ephemeralContainers: [main({ name: 'debug' })] },
  { volumes: [{ name: 'v' }, { name: 'v' }] },
  { restartPolicy: 'always' },
  { restartPolicy: 'OnFailure' },
  { activeDeadlineSeconds: 5 },
  { activeDeadlineSeconds: 0 },
  { dnsPolicy: 'Host' },
  { dnsPolicy: 'None' },
  { dnsPolicy: 'None', dnsConfig: {} },
  { dnsConfig: { nameservers: ['a', '1.1.1.1', '1.1.1.2', '1.1.1.3'], options: [{}] } },
  { hostNetwork: 'true' },
  { hostNetwork: true, containers: [main({ ports: [{ containerPort: 80, hostPort: 81 }] })] },
  { hostPID: true, shareProcessNamespace: true },
  { hostUsers: false, hostNetwork: true },
  { nodeSelector: { 'a b': 'c' } },
  { nodeSelector: { a: 'c d' } },
  { nodeSelector: { 'a/b/c': '' } },
  { nodeSelector: { '/a': '' } },
  { nodeSelector: { 'A.com/': '' } },
  { nodeSelector: 'disk=ssd' },
  { nodeSelector: { matchLabels: { a: 'b' } } },
  ...[
    'beta.kubernetes.io/os',
    'beta.kubernetes.io/arch',
    'node-role.kubernetes.io/master',
    'failure-domain.beta.kubernetes.io/zone',
    'failure-domain.beta.kubernetes.io/region',
    'beta.kubernetes.io/instance-type',
  ].map((key) => ({ nodeSelector: { [key]: 'a' } })),
  { nodeName: 'Worker_1' },
  { serviceAccountName: 'A' },
  { serviceAccount: 'a' },
  { serviceAccount: 'a', serviceAccountName: 'b' },
  { priorityClassName: 'High' },
  { preemptionPolicy: 'No' },
  { runtimeClassName: 'A' },
  { hostname: 'a.b', subdomain: 'A' },
  { hostAliases: [{ ip: 'a', hostnames: ['A'] }] },
  { imagePullSecrets: ['a'] },
  { imagePullSecrets: [{ name: 'a' }, { name: 'a' }, {}] },
  { terminationGracePeriodSeconds: -1 },
  { terminationGracePeriodSeconds: '30' },
  { os: { name: 'mac' } },
  { readinessGates: [{ conditionType: 'a b' }] },
  { schedulingGates: [{ name: 'a' }, { name: 'a' }] },
  {
    securityContext: {
      fsGroup: -1,
      runAsUser: -1,
      supplementalGroups: [-1],
      fsGroupChangePolicy: 'x',
      sysctls: [{ name: 'A B', value: '' }],
    },
  },
  { securityContext: { privileged: true } },
  { tolerations: ['a'] },
  { tolerations: [{ key: 'a=b' }] },
  { tolerations: [{ key: 'a:NoSchedule', operator: 'Exists' }] },
  { tolerations: [{ key: 'a', value: 'b c' }] },
  { tolerations: [{ key: 'a', value: true }] },
  { tolerations: [{ key: 'a', operator: 'In', values: ['b'] }] },
  { tolerations: [{ key: 'a', operator: 'Equals' }] },
  { tolerations: [{}] },
  { tolerations: [{ key: 'a', tolerationSeconds: 1 }] },
  { tolerations: [{ key: 'node-role.kubernetes.io/master' }] },
  nodeTerms(),
  nodeTerms({}),
  nodeTerms({ matchLabels: { a: 'b' } }),
  ...[
    { operator: 'Equal', values: ['b'] },
    { operator: 'Exists', values: ['b'] },
    { operator: 'Gt' },
    { operator: 'Gt', values: ['b'] },
    { operator: 'In', values: 'b' },
    { operator: 'In', values: ['b c'] },
    { key: '', operator: 'Exists' },
    { key: 'beta.kubernetes.io/os', operator: 'Exists' },
  ].map((each) => nodeTerms({ matchExpressions: [{ key: 'a', ...each }] })),
  ...[{ key: 'name' }, { values: ['a', 'b'] }, { operator: 'Exists' }, { values: ['A'] }].map((each) =>
    nodeTerms({ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['a'], ...each }] }),
  ),
  { affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [] } } },
  {
    affinity: {
      nodeAffinity: {
        preferredDuringSchedulingIgnoredDuringExecution: [
          { preference: { matchExpressions: [{ key: 'beta.kubernetes.io/os', operator: 'In' }] } },
        ],
      },
    },
  },
  {
    affinity: {
      nodeAffinity: {
        preferredDuringSchedulingIgnoredDuringExecution: [
          {
            weight: 1,
            preference: { matchExpressions: [{ key: 'beta.kubernetes.io/os', operator: 'In', values: ['a b'] }] },
          },
        ],
      },
    },
  },
  antiTerm({}),
  antiTerm({ topologyKey: 'a' }),
  antiTerm({
    topologyKey: 'a',
    namespaces: ['A'],
    labelSelector: { matchExpressions: [{ key: 'a', operator: 'Is' }] },
  }),
  {
    affinity: {
      podAffinity: {
        preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 200, podAffinityTerm: { topologyKey: 'a' } }],
      },
    },
  },
  { topologySpreadConstraints: [{}] },
  {
    tolerations: [{}],
    nodeSelector: { a: '-' },
    dnsPolicy: 'a',
    priorityClassName: 'A',
    serviceAccountName: 'A',
    nodeName: 'A',
    securityContext: { fsGroup: -1 },
    ...nodeTerms(),
    initContainers: [{}],
    containers: [{}],
    volumes: [{}],
  },
  {
    topologySpreadConstraints: [
      { maxSkew: 1, topologyKey: 'beta.kubernetes.io/os', whenUnsatisfiable: 'DoNotSchedule' },
    ],
  },
])
  attempt(daemonSet({}, podSpec(spec)));

// Mistakes in a workload.
const rolling = (rollingUpdate) => ({ updateStrategy: { rollingUpdate } });
for (const spec of [
  { selector: {} },
  { selector: { app: 'agent' } },
  { selector: 'app=agent' },
  { selector: { matchExpressions: [{ key: 'app', operator: 'Is' }] } },
  { selector: { matchLabels: { app: 'a b' } } },
  { template: null },
  { template: { spec: podSpec() } },
  { template: { metadata: { labels: { app: 'agent', version: 1 } } } },
  { template: { metadata: { labels: { app: 'agent', a: 'b c' }, annotations: { 'a b': '' } }, spec: podSpec() } },
  {
    template: {
      metadata: {
        labels: { app: 'agent' },
        annotations: {
          'scheduler.alpha.kubernetes.io/critical-pod': '',
          'seccomp.security.alpha.kubernetes.io/pod': 'runtime/default',
          'container.apparmor.security.beta.kubernetes.io/main': 'unconfined',
        },
      },
      spec: podSpec(),
    },
  },
  { minReadySeconds: -1, revisionHistoryLimit: -1 },
  { updateStrategy: 'OnDelete' },
  { updateStrategy: { type: 'OnDelete', rollingUpdate: { maxUnavailable: -1 } } },
  { updateStrategy: { maxUnavailable: 1 } },
  { updateStrategy: { type: 'rollingUpdate', rollingUpdate: { maxUnavailable: 1 } } },
  ...[-1, '1', '150%', '0%', 'all', 1.5, '1.5%'].map((maxUnavailable) => rolling({ maxUnavailable })),
  rolling({ maxSurge: '10%' }),
  rolling({ maxSurge: '200%', maxUnavailable: 0 }),
  rolling({ partition: 1 }),
])
  attempt(daemonSet(spec));
attempt(object('DaemonSet', 'agent'));
for (const metadata of [
  { name: '' },
  { name: 'a.b' },
  { name: 'x'.repeat(254) },
  { name: '', generateName: 'A-' },
  { labels: ['a'] },
  { labels: { a: 'x'.repeat(64) } },
  { annotations: { a: true } },
  { label: {} },
  { finalizers: ['hold'] },
  { finalizers: ['example.com/a', 'orphan', 'foregroundDeletion'] },
  { ownerReferences: [{}] },
  { creationTimestamp: 'today' },
  { creationTimestamp: '2024-01-01' },
  { annotations: { 'deprecated.daemonset.template.generation': 'x' } },
])
  attempt(daemonSet({}, podSpec(), metadata));
create(daemonSet({}, podSpec(), { resourceVersion: '5' }));
for (const spec of [
  { selector: null },
  { selector: {} },
  { selector: { matchLabels: { app: 'b' } } },
  { replicas: -1 },
  { replicas: '2' },
  { strategy: { type: 'OnDelete' } },
  { strategy: { type: 'Recreate', rollingUpdate: {} } },
  { strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 0 } } },
  { strategy: { rollingUpdate: { maxUnavailable: '101%' } } },
  { minReadySeconds: 700 },
])
  attempt(workload('Deployment', spec));
attempt(workload('Deployment', {}, podSpec({ restartPolicy: 'Never', activeDeadlineSeconds: 1 }), { name: 'a.b' }));
attempt(workload('Deployment', {}, podSpec(), { name: 'a.b' }));
attempt(workload('ReplicaSet', { selector: null, replicas: -1 }));

// Defaults.
const rich = podSpec(
  {
    hostNetwork: true,
    hostPID: false,
    initContainers: [{ name: 'init', image: 'busybox' }],
    nodeSelector: {},
    tolerations: [],
    volumes: [
      { name: 'a' },
      { name: 'b', hostPath: { path: '/b' } },
      { name: 'c', configMap: { name: 'c' } },
      { name: 'd', secret: { secretName: 'd' } },
      { name: 'e', downwardAPI: {} },
    ],
  },
  {
    env: [
      { name: 'A', value: '' },
      { name: 'B', valueFrom: { resourceFieldRef: { resource: 'limits.cpu' } } },
    ],
    ports: [{ containerPort: 80 }],
    resources: {
      limits: { cpu: 0.5, memory: '1024Mi', 'ephemeral-storage': '1.5Gi' },
      requests: { cpu: '0.0001', memory: '129e6' },
    },
    readinessProbe: { httpGet: { port: 80 } },
    livenessProbe: { grpc: { port: 80 } },
    securityContext: { privileged: false, runAsUser: 0 },
  },
);
show(daemonSet({}, rich));
show(workload('Deployment'));
show(workload('ReplicaSet'));
show(object('Pod', 'solo', { spec: rich }));
show(pod({ schedulingGates: [{ name: 'a' }], automountServiceAccountToken: false }, { image: 'Bad Image' }));
const service = (spec) => object('Service', 'web', { spec });
const ports = [{ port: 80 }];
const roleRef = { kind: 'ClusterRole', name: 'view' };
for (const body of [
  service({ ports }),
  service({ ports, type: 'NodePort', sessionAffinity: 'ClientIP' }),
  service({ ports, type: 'LoadBalancer' }),
  service({ clusterIP: 'None', selector: { a: 'b' } }),
  service({ clusterIP: 'None' }),
  service({ type: 'ExternalName', externalName: 'example.com' }),
  object('Secret', 's', { stringData: { a: 'é' }, data: { b: 'Yg==' } }),
  object('ConfigMap', 'c', { data: { a: '', b: null } }),
  object('ServiceAccount', 'a'),
  object('Node', 'extra'),
  object('PriorityClass', 'high', { value: 5 }),
  object('PodDisruptionBudget', 'b', { spec: { minAvailable: 1 } }),
  object('ResourceQuota', 'q', { spec: { hard: { pods: 1 } } }),
  object('LimitRange', 'l', { spec: { limits: [{ type: 'Container', max: { cpu: 1 }, min: { memory: '1Mi' } }] } }),
  object('Role', 'r'),
  object('RoleBinding', 'r', {
    roleRef,
    subjects: [
      { kind: 'User', name: 'a' },
      { kind: 'ServiceAccount', name: 'a' },
    ],
  }),
  object('NetworkPolicy', 'n', { spec: { ingress: [{ ports }] } }),
  object('PersistentVolumeClaim', 'c', {
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  }),
  object('CSIDriver', 'a.example.com'),
  object('StorageClass', 's', { provisioner: 'a' }),
  object('RuntimeClass', 'r', { handler: 'a' }),
  object('Endpoints', 'e', { subsets: [{ addresses: [{ ip: '10.0.0.1' }], ports }] }),
])
  show(body);

// Mistakes in other kinds.
for (const body of [
  pod({ restartPolicy: 'x' }),
  pod({}, { image: ' a' }),
  pod({ nodeName: 'a', schedulingGates: [{ name: 'a' }] }),
  pod({ ephemeralContainers: [main({ name: 'b' })] }),
  pod({}, {}, { name: 'a.b' }),
  pod({ containers: null }),
  pod({ serviceAccountName: 'nope' }),
  pod({ priorityClassName: 'nope' }),
  pod({ priority: 5 }),
  pod({ preemptionPolicy: 'Never' }),
  pod({ runtimeClassName: 'nope' }),
  pod({ overhead: { cpu: 1 } }),
  pod({ hostNetwork: true }, { ports: [{ containerPort: 80, hostPort: 81 }] }),
  pod({ serviceAccountName: 'nope' }, {}, { name: '', generateName: 'a-' }),
  object('Namespace', 'a.b'),
  object('Namespace', 'n', {
    metadata: {
      labels: { 'pod-security.kubernetes.io/warn': 'x', 'pod-security.kubernetes.io/enforce-version': '1.30' },
    },
  }),
  object('Namespace', 'n', { metadata: { labels: { 'pod-security.kubernetes.io/enforced': 'baseline' } } }),
  object('ConfigMap', 'c', { data: { 'a/b': '' } }),
  object('ConfigMap', 'c', { data: { a: 1 } }),
  object('ConfigMap', 'c', { data: { a: '' }, binaryData: { a: 'YQ==' } }),
  object('ConfigMap', 'c', { spec: {} }),
  object('ConfigMap', 'c', { metadata: { finalizers: ['hold'] } }),
  ...['hello', 'pass word', 'YQ=', 'YQ==YQ==', 5].map((a) => object('Secret', 's', { data: { a } })),
  object('Secret', 's', { stringData: { '..a': '' } }),
  ...['tls', 'dockerconfigjson', 'basic-auth', 'ssh-auth', 'service-account-token'].map((type) =>
    object('Secret', 's', { type: `kubernetes.io/${type}` }),
  ),
  service({}),
  object('Service', '1web', { spec: { ports } }),
  service({ ports: [{ port: 80 }, { port: 80 }] }),
  service({ ports: [{ port: 0, protocol: 'http' }] }),
  service({ ports: [{ port: 80, name: 'A', targetPort: '80' }] }),
  service({ ports, type: 'nodeport' }),
  service({ ports: [{ port: 80, nodePort: 30001 }] }),
  service({ ports, type: 'NodePort', clusterIP: 'None' }),
  service({ ports, clusterIP: 'none' }),
  service({ type: 'ExternalName' }),
  service({ ports, selector: { matchLabels: { a: 'b' } } }),
  service({ ports, internalTrafficPolicy: 'local', externalTrafficPolicy: 'Local', sessionAffinity: 'x' }),
  object('PriorityClass', 'p', { value: 2000000000 }),
  object('PriorityClass', 'system-mine', { value: 1 }),
  object('PriorityClass', 'p', { preemptionPolicy: 'x' }),
  ...[
    { minAvailable: 1, maxUnavailable: 1 },
    { minAvailable: '200%' },
    { maxUnavailable: -1 },
    { unhealthyPodEvictionPolicy: 'x' },
  ].map((spec) => object('PodDisruptionBudget', 'b', { spec })),
  ...[
    { hard: { pod: 1 } },
    { hard: { pods: '1.5', cpu: 1 } },
    { hard: { cpu: -1 } },
    { hard: { cpu: 1 }, scopes: ['BestEffort'] },
    { hard: { pods: 1 }, scopes: ['x'] },
  ].map((spec) => object('ResourceQuota', 'q', { spec })),
  ...[
    { type: 'x' },
    { type: 'Pod', default: { cpu: 1 } },
    { type: 'Container', min: { cpu: 2 }, max: { cpu: 1 } },
    { type: 'Container', default: { cpu: 1 }, defaultRequest: { cpu: 2 } },
  ].map((item) => object('LimitRange', 'l', { spec: { limits: [item] } })),
  object('Role', 'r', { rules: [{}] }),
  object('Role', 'r', { rules: [{ verbs: ['get'], nonResourceURLs: ['/a'] }] }),
  object('RoleBinding', 'r'),
  object('ClusterRoleBinding', 'r', {
    roleRef: { kind: 'Role', name: 'a' },
    subjects: [{ kind: 'ServiceAccount', name: 'a' }, { kind: 'x' }],
  }),
  object('PersistentVolumeClaim', 'c'),
  object('StorageClass', 's'),
  object('RuntimeClass', 'r'),
  object('Ingress', 'i'),
])
  attempt(body);
for (const spec of [
  { ports, clusterIP: '10.0.0.1' },
  { ports, clusterIP: '10.96.0.1' },
  { type: 'NodePort', ports: [{ port: 80, nodePort: 80 }] },
])
  create(service(spec));

// Updates and patches.
create(
  daemonSet({}, podSpec({ ...nowhere, volumes: [{ name: 'v' }] }, { env: [{ name: 'A', value: '1' }, { name: 'B' }] })),
  { settle: true },
);
create(daemonSet());
const label = (labels) => ({ metadata: { labels } });
for (const [type, body, keep] of [
  ['strategic', label({ a: 1 })],
  ['strategic', label({ a: true })],
  ['strategic', label(['a'])],
  ['strategic', { spec: { minReadySeconds: '5' } }],
  ['strategic', { spec: { updateStrategy: 'OnDelete' } }],
  ['strategic', inTemplate({ tolerations: { key: 'a' } })],
  ['strategic', inTemplate({ hostNetwork: 'true' })],
  ['strategic', inTemplate({ containers: { name: 'main' } })],
  ['strategic', inTemplate({ containers: [{ image: 'a' }] })],
  ['strategic', inTemplate({ containers: ['a'] })],
  ['strategic', inTemplate({ containers: [{ name: 'main', command: 'a' }] })],
  ['strategic', inTemplate({ containers: [{ name: 'main', resources: { limits: { cpu: 'x' } } }] })],
  ['strategic', { spec: rolling({ maxUnavailable: true }) }],
  ['strategic', { spec: { minReadySeconds: 1.5 } }],
  ['strategic', inTemplate({ nodeSelector: 'a' })],
  ['strategic', { spec: { $patch: 'x' } }],
  ['strategic', []],
  ['merge', []],
  ['strategic', 'a'],
  ['merge', 'a'],
  ['json', {}],
  ['json', ['a']],
  ['strategic', [{ op: 'remove', path: '/spec' }]],
  ['merge', [{ op: 'remove', path: '/spec' }]],
  ['json', [{ op: 'nope', path: '/a' }]],
  ['json', [{ op: 'test', path: '/kind', value: 'a' }]],
  ['json', [{ op: 'add', path: '/spec/template/spec/tolerations/-', value: {} }]],
  ['json', [{ op: 'replace', path: '/spec/minReadySeconds', value: 5 }], true],
  ['json', [{ op: 'replace', path: '/spec/template/spec/containers/3/image', value: 'a' }]],
  ['json', [{ op: 'add', path: 'spec/minReadySeconds', value: 5 }]],
  ['json', [{ op: 'add', path: '/spec/minReadySeconds' }]],
  ['json', [{ op: 'remove', path: '/spec/template/spec/nodeSelector' }], true],
  ['merge', { metadata: { name: 'b' } }],
  ['merge', { metadata: { namespace: 'b' } }],
  ['merge', { metadata: { uid: 'b' } }],
  ['merge', { metadata: { resourceVersion: '1' } }],
  ['merge', { kind: 'Deployment' }],
  ['merge', inTemplate({ nodeSelector: { a: true } })],
  ['json', [{ op: 'add', path: '/spec/template/spec/containers/0/args', value: 'a' }]],
  ['merge', { metadata: { deletionTimestamp: '2030-01-01T00:00:00Z' } }],
  ['merge', label({ 'a b': 'c' })],
  ['merge', { spec: { selector: { matchLabels: { b: 'c' } } } }],
  ['merge', { status: { numberReady: 5 }, spec: { replicas: 2 } }, true],
  ['strategic', { spec: { updateStrategy: { type: 'OnDelete' } } }, true],
  ['strategic', inTemplate({ volumes: [{ name: 'v', hostPath: { path: '/a' } }] })],
  [
    'strategic',
    inTemplate({ volumes: [{ name: 'v', hostPath: { path: '/a' }, $retainKeys: ['name', 'hostPath'] }] }),
    true,
  ],
  ['strategic', inTemplate({ containers: [{ name: 'main', env: [{ name: 'C' }, { name: 'A', value: null }] }] }), true],
  [
    'strategic',
    inTemplate({ containers: [{ name: 'main', '$setElementOrder/env': [{ name: 'B' }, { name: 'A' }] }] }),
    true,
  ],
  ['strategic', inTemplate({ nodeSelector: { $patch: 'replace', 'beta.kubernetes.io/os': 'b' } }), true],
  [
    'strategic',
    inTemplate({ nodeSelector: { $patch: 'delete' }, containers: [{ $patch: 'replace' }, main({ name: 'b' })] }),
    true,
  ],
])
  tryPatch('DaemonSet', 'agent', type, body, keep);
patch('DaemonSet', 'agent', 'strategic', { spec: { nope: 1 } }, { options: { fieldValidation: 'Strict' } });
patch('DaemonSet', 'agent', 'merge', { spec: { replicas: 1 } }, { options: { subresource: 'scale' } });
ask('update', 'DaemonSet', {
  name: 'agent',
  body: daemonSet({}, podSpec(nowhere)),
  keep: true,
  options: { manager: 'replacer' },
});
ask('update', 'DaemonSet', { name: 'agent', body: daemonSet({}, podSpec(nowhere), { uid: 'b' }) });

create(pod({ schedulerName: 'nobody', automountServiceAccountToken: false, tolerations: [{ key: 'a' }] }));
for (const spec of [
  { containers: [{ name: 'main', image: 'b' }] },
  { containers: [main({ name: 'b' })] },
  { containers: [{ name: 'main', image: null }] },
  { tolerations: [] },
  { activeDeadlineSeconds: 5 },
  { nodeSelector: { a: 'b' } },
  { nodeName: 'a' },
  { containers: [{ name: 'main', command: ['a'] }] },
  { containers: [{ name: 'main', env: [{ name: 'A', value: 'b' }] }] },
  { containers: [{ name: 'main', resources: { limits: { cpu: 1 } } }] },
  { restartPolicy: 'Never', hostPID: true },
  { terminationGracePeriodSeconds: 1 },
  { schedulingGates: [{ name: 'a' }] },
])
  tryPatch('Pod', 'solo', 'strategic', { spec });
create(
  pod(
    {
      schedulerName: 'nobody',
      volumes: [
        { name: 'a', hostPath: { path: '/a' } },
        { name: 'b', configMap: { name: 'b' } },
        { name: 'c', secret: { secretName: 'c' } },
      ],
    },
    {
      ...from({ fieldRef: { fieldPath: 'spec.nodeName' } }),
      ports: [{ containerPort: 80 }],
      readinessProbe: { httpGet: { port: 80 } },
    },
    { name: 'usual' },
  ),
);
for (const spec of [
  { nodeName: 'a' },
  { priorityClassName: 'a' },
  { securityContext: { runAsUser: 1, fsGroup: 1, seccompProfile: { type: 'RuntimeDefault' } } },
  { containers: [{ name: 'main', securityContext: { privileged: true }, readinessProbe: { periodSeconds: 1 } }] },
  nodeTerms({ matchExpressions: [{ key: 'a', operator: 'Exists' }] }),
  { enableServiceLinks: false },
])
  tryPatch('Pod', 'usual', 'strategic', { spec });
patch('Pod', 'solo', 'merge', { metadata: { finalizers: ['example.com/a'] } });
ask('delete', 'Pod', { name: 'solo', keep: true });
tryPatch('Pod', 'solo', 'merge', { metadata: { finalizers: ['example.com/a', 'example.com/b'] } });
create(pod());
patch('Pod', 'solo', 'merge', { metadata: { finalizers: null } });
ask('delete', 'Pod', { name: 'solo' });

create(object('Node', 'extra', { spec: { podCIDR: '10.244.9.0/24', providerID: 'a' } }), { settle: true });
for (const spec of [
  { taints: [{ key: 'a b', value: 'c d', effect: 'No' }] },
  { taints: [{ key: 'a' }] },
  {
    taints: [
      { key: 'a', effect: 'NoSchedule' },
      { key: 'a', effect: 'NoSchedule' },
    ],
  },
  { providerID: 'b' },
  { podCIDR: '10.244.8.0/24' },
])
  tryPatch('Node', 'extra', 'merge', { spec });
tryPatch('Node', 'extra', 'merge', label({ a: 'b c' }));
tryPatch('Node', 'extra', 'merge', label({ 'node-role.kubernetes.io/master': '' }));
ask('delete', 'Node', { name: 'extra' });

for (const [body, change] of [
  [object('ConfigMap', 'fixed', { immutable: true }), { immutable: false, data: { a: 'b' } }],
  [object('Secret', 'fixed', { immutable: true }), { type: 'a', stringData: { a: 'b' } }],
  [object('PriorityClass', 'fixed', { value: 1 }), { value: 2, preemptionPolicy: 'Never' }],
  [object('RoleBinding', 'fixed', { roleRef }), { roleRef: { name: 'edit' } }],
  [service({ ports }), { spec: { clusterIP: 'None' } }],
  [
    workload('Deployment', { replicas: 0 }),
    { spec: { selector: { matchLabels: { b: 'c' } }, template: label({ b: 'c' }) } },
  ],
  [object('ConfigMap', 'plain'), { data: { a: 1 } }],
]) {
  create(body);
  tryPatch(body.kind, body.metadata.name, 'merge', change);
}
patch('Deployment', 'agent', 'merge', { spec: { replicas: -1 } }, { options: { subresource: 'scale' } });
ask('delete', 'PriorityClass', { name: 'system-node-critical' });

// Server-side apply.
enter('applied');
const configured = (container, spec) => daemonSet(spec, podSpec(nowhere, container));
apply(
  configured(
    { env: [{ name: 'A', value: '1' }], ports: [{ containerPort: 80 }], resources: {} },
    { minReadySeconds: 1 },
  ),
  'first',
);
apply(configured({ image: 'b' }), 'second');
apply(configured({ image: 'b', env: [{ name: 'A', value: '2' }] }, { minReadySeconds: 2 }), 'second');
apply(configured({ image: 'b', env: [{ name: 'B' }] }), 'second', { force: true });
apply(configured({ image: 'b' }), 'first');
patch('DaemonSet', 'agent', 'strategic', inTemplate({ containers: [{ name: 'main', image: 'c' }] }), { keep: true });
apply(configured({ image: 'b' }), 'first');
for (const container of [
  { nope: 1 },
  { image: 1 },
  { tty: 'a' },
  { args: 'a' },
  { resources: [] },
  { env: [{ value: 'a' }] },
  { env: [{ name: 'A' }, { name: 'A' }] },
  { ports: [{ containerPort: 80, hostPort: '80' }] },
  { resources: { limits: { cpu: 'x' } } },
])
  apply(configured(container), 'third', { force: true });

// Selectors.
for (const labelSelector of [
  'a=',
  'a=b c',
  'a b',
  '=a',
  'a,',
  '!a=b',
  'a in (b',
  'a in ()',
  'a in (b c)',
  'a in (,=)',
  'a>b',
  'a=b/c',
  'a:b',
  '!',
  'a==(',
  'a in b,c',
  'in in (in)',
])
  ask('list', 'Pod', { options: { labelSelector } });
for (const [kind, fieldSelector] of [
  ['Pod', 'a'],
  ['Pod', 'spec.nodeName=a=b'],
  ['Pod', 'spec.nodeName=\\a'],
  ['DaemonSet', 'status.numberReady=1'],
  ['ReplicaSet', 'status.replicas=1'],
  ['Node', 'metadata.namespace=a'],
  ['Namespace', 'metadata.namespace=a'],
  ['Event', 'message=a'],
  ['ConfigMap', 'a=b'],
  ['Service', 'a=b'],
])
  ask('list', kind, { options: { fieldSelector } });

// Pod Security.
const loose = {
  securityContext: {
    privileged: true,
    runAsUser: 0,
    runAsNonRoot: false,
    procMount: 'Unmasked',
    capabilities: { add: ['SYS_TIME', 'CHOWN'] },
    seccompProfile: { type: 'Unconfined' },
    appArmorProfile: { type: 'Unconfined' },
    seLinuxOptions: { type: 'spc_t', user: 'a' },
  },
};
for (const [name, labels] of Object.entries({
  baseline: { enforce: 'baseline' },
  restricted: { enforce: 'restricted' },
  dated: { enforce: 'restricted', 'enforce-version': 'v1.18' },
  warned: { enforce: 'baseline', warn: 'restricted' },
})) {
  enter(
    name,
    Object.fromEntries(Object.entries(labels).map(([key, value]) => [`pod-security.kubernetes.io/${key}`, value])),
  );
  attempt(pod());
  attempt(
    pod(
      {
        hostUsers: false,
        securityContext: { runAsUser: 0, sysctls: [{ name: 'kernel.msgmax', value: '1' }] },
        initContainers: [main({ name: 'init', ...loose })],
      },
      { ...loose, readinessProbe: { httpGet: { host: 'a', port: 80 } } },
    ),
  );
  attempt(
    daemonSet(
      {},
      podSpec(
        {
          hostIPC: true,
          volumes: [
            { name: 'a', hostPath: { path: '/a' } },
            { name: 'b', nfs: { server: 'a', path: '/a' } },
          ],
        },
        {
          ports: [
            { containerPort: 80, hostPort: 80 },
            { containerPort: 443, hostPort: 443 },
          ],
        },
      ),
    ),
  );
}

// LimitRanges and quotas.
enter('limited');
create(
  object('LimitRange', 'l', {
    spec: {
      limits: [
        {
          type: 'Container',
          default: { cpu: '200m', memory: '64Mi' },
          min: { cpu: '50m' },
          max: { memory: '1Gi' },
          maxLimitRequestRatio: { cpu: 4 },
        },
        { type: 'Pod', max: { cpu: 1 } },
      ],
    },
  }),
  { settle: true },
);
show(pod({ initContainers: [main({ name: 'init' })] }, { resources: { requests: { memory: '8Mi' } } }));
for (const resources of [
  { requests: { cpu: '10m' } },
  { limits: { memory: '2Gi', cpu: 2 } },
  { requests: { cpu: '500m' } },
])
  attempt(pod({}, { resources }));
enter('rationed');
create(
  object('ResourceQuota', 'q', {
    spec: { hard: { 'requests.cpu': '500m', 'limits.memory': '100Mi', 'count/daemonsets.apps': 0 } },
  }),
  { settle: true },
);
attempt(pod({ initContainers: [main({ name: 'init' })] }));
create(pod({ schedulerName: 'nobody' }, { resources: { limits: { cpu: '300m', memory: '64Mi' } } }));
attempt(pod({}, { resources: { limits: { cpu: '300m', memory: '64Mi' } } }, { name: 'second' }));
attempt(daemonSet());
ask('delete', 'Namespace', { name: 'rationed', keep: true });
attempt(object('ConfigMap', 'late'));
