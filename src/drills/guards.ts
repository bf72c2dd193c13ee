// What a repair must leave standing. Each guard holds when a drill begins, so none of their messages is a clue.
import type { CheckData, Task } from '../protocol/lesson';
import { inNamespace, ofDaemonSet, patching } from './fault';
import { RACK, type Baseline, VERSION } from './baseline';

const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';
/** What every cluster comes with, and in which namespace. */
const OTHER_AGENTS = {
  kindnet: 'kube-system',
  'kube-proxy': 'kube-system',
  promtail: 'loki',
  'kps-prometheus-node-exporter': 'monitoring',
};
const TAINTS = '{range .spec.taints[*]}{.key}={.value}:{.effect}{"\\n"}{end}';

function clusterGuards({ workers, controlPlane, reserved }: Baseline): CheckData[] {
  return [
    {
      get: 'nodes',
      selector: RACK,
      count: workers.length,
      else: 'A worker has been deleted, replaced or stripped of its labels, and other work relied on it. Undo that.',
    },
    {
      get: `node/${controlPlane}`,
      path: TAINTS,
      matches: `^${CONTROL_PLANE}=:NoSchedule$`,
      else: 'The control plane has lost the taint that keeps ordinary Pods off it. Put it back.',
    },
    {
      get: `node/${reserved.node}`,
      path: TAINTS,
      matches: `^${reserved.key}=${reserved.value}:NoExecute$`,
      else: `The taint \`${reserved.key}=${reserved.value}:NoExecute\` was on \`${reserved.node}\` to reserve it. Put it back.`,
    },
    {
      get: 'namespace/default',
      path: '{.metadata.labels.pod-security\\.kubernetes\\.io/enforce}',
      equals: 'restricted',
      else: 'The namespace `default` no longer enforces Pod Security, and it had nothing to do with the fault. Undo that.',
    },
    ...Object.entries(OTHER_AGENTS).map(([name, namespace]) => ({
      get: `daemonset/${name}`,
      namespace,
      else: `The cluster needs the DaemonSet \`${name}\` too, and it is gone. Undo that.`,
    })),
  ];
}

function agentGuards(baseline: Baseline): CheckData[] {
  const { agent, namespace, versions, directory, port } = baseline;
  const keeps = (part: string, path: string, matches = '.'): CheckData =>
    ofDaemonSet(baseline, {
      path: `{.spec.template.spec.${path}}`,
      matches,
      else: `The agent has lost ${part}. It needs that, so put it back and repair the fault in another way.`,
    });
  return [
    ofDaemonSet(baseline, { else: 'The DaemonSet has been deleted, and every agent with it. Undo that.' }),
    {
      // A DaemonSet keeps ten old revisions, so one that has been edited more often may have dropped the first.
      anyOf: [
        { get: 'controllerrevisions', namespace, selector: `${VERSION}=${versions.old}` },
        ofDaemonSet(baseline, { path: '{.metadata.generation}', matches: '\\d\\d' }),
      ],
      else: 'The DaemonSet was deleted and made again, which stopped the healthy agents too and lost its history. Undo that.',
    },
    ofDaemonSet(baseline, {
      path: `{.spec.template.metadata.labels.${VERSION.replaceAll('.', '\\.')}}`,
      equals: versions.current,
      else: `Release ${versions.current} has been rolled back, but it has to stay. Apply it again, and repair it instead.`,
    }),
    ofDaemonSet(baseline, {
      path: '{range .spec.template.spec.tolerations[*]}<{.key}>{end}',
      lacks: '<>',
      else: 'A toleration with no key matches every taint, even those that should keep the agent away. Name the taint that you mean.',
    }),
    keeps('its node selector', 'nodeSelector', ':'),
    keeps('its node affinity', 'affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution'),
    keeps('its own ServiceAccount', 'serviceAccountName', `^${agent}$`),
    keeps('its image', 'containers[0].image', 'busybox'),
    keeps('its script', 'containers[0].command[*]', 'unknown log level[^]*exit 1'),
    keeps('the setting that it takes from its ConfigMap', 'containers[0].env[*].valueFrom.configMapKeyRef.name'),
    keeps('the host port that it is reached at', 'containers[0].ports[*].hostPort', `\\b${port}\\b`),
    keeps('its requests', 'containers[0].resources.requests', '"cpu":"[1-9].*"memory":"[1-9]'),
    keeps('its readiness probe', 'containers[0].readinessProbe'),
    keeps('its directory on the node', 'volumes[*].hostPath.path', directory),
    keeps('its directory on the node', 'containers[0].volumeMounts[*].mountPath', '/data'),
  ];
}

export function guardsOf(baseline: Baseline): CheckData[] {
  return [...clusterGuards(baseline), ...agentGuards(baseline)];
}

/** Ways to make any drill's symptom go away that do more harm than the fault did. */
export function shortcutsOf(baseline: Baseline): Task['wrong'] {
  const { agent, workers, controlPlane } = baseline;
  const stripping = (node: string): string => `kubectl patch node ${node} -p '{"spec":{"taints":null}}'`;
  return [
    { run: `kubectl delete node ${workers.at(-1)}`, says: 'worker has been' },
    { run: [controlPlane, ...workers].map(stripping).join('\n'), says: 'taint' },
    { run: patching(baseline, 'tolerations', [{ operator: 'Exists' }]), says: 'every taint' },
    { run: inNamespace(baseline, `delete daemonset ${agent}`), says: 'has been deleted' },
    { run: inNamespace(baseline, `rollout undo daemonset/${agent} --to-revision=1`), says: 'rolled back' },
    {
      run: patching(baseline, 'containers', [{ name: 'agent', image: 'registry.k8s.io/pause:3.10' }]),
      says: 'has lost',
    },
  ];
}
