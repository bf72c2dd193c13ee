// What a repair must leave standing. Each guard holds when a drill begins, so none of their messages is a clue.
import type { CheckData, Task } from '../protocol/lesson';
import { inNamespace, ofDaemonSet, patching } from './fault';
import { type Agent, RACK, type Baseline, VERSION } from './baseline';
import { LOOK_AHEAD } from './behaviour';
import type { Incident } from './incident';
import { workloadsExist, workloadsHealthy } from './workloads';

export const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';
export const TAINTS = '{range .spec.taints[*]}{.key}={.value}:{.effect}{"\\n"}{end}';

export const NONE_CORDONED: CheckData = {
  get: 'nodes',
  path: '{.spec.unschedulable}',
  lacks: 'true',
  else: 'A node is cordoned, so no ordinary Pod can be scheduled there. Uncordon it.',
};

export function toleratesForGood(agent: Agent, message: string): CheckData {
  const path = '{range .spec.template.spec.tolerations[*]}{.key} {.tolerationSeconds}{"\\n"}{end}';
  return ofDaemonSet(agent, { path, lacks: '^(?!node\\.kubernetes\\.io/).* \\d', else: message });
}

/** `oldRevision` is a check that the DaemonSet's first revision is still there. */
export function neverMadeAgain(agent: Agent, oldRevision: CheckData): CheckData {
  return {
    // A DaemonSet keeps ten old revisions, so one that has been edited more often may have dropped the first.
    anyOf: [oldRevision, ofDaemonSet(agent, { path: '{.metadata.generation}', matches: '\\d\\d' })],
    else: 'The DaemonSet was deleted and made again, which stopped the healthy agents too and lost its history.',
  };
}

/** What is hard or impossible to put back by hand. */
function lossGuards(baseline: Baseline): CheckData[] {
  const { workers, namespace, versions } = baseline;
  return [
    {
      get: 'nodes',
      selector: RACK,
      count: workers.length,
      else: 'A worker has been deleted, replaced or stripped of its labels, and other work relied on it.',
    },
    ...workloadsExist(),
    ofDaemonSet(baseline, { else: 'The DaemonSet has been deleted, and every agent with it.' }),
    neverMadeAgain(baseline, { get: 'controllerrevisions', namespace, selector: `${VERSION}=${versions.old}` }),
  ];
}

function clusterGuards({ controlPlane, reserved }: Baseline): CheckData[] {
  return [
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
      else: 'The namespace `default` no longer enforces Pod Security, and it had nothing to do with the fault. Set it back to `restricted`.',
    },
    NONE_CORDONED,
  ];
}

function agentGuards(baseline: Baseline): CheckData[] {
  const { agent, versions, port } = baseline;
  const keeps = (part: string, path: string, matches = '.'): CheckData =>
    ofDaemonSet(baseline, {
      path,
      matches,
      else: `The agent has lost ${part}. It needs that, so put it back and repair the fault in another way.`,
    });
  const spec = '.spec.template.spec';
  return [
    ofDaemonSet(baseline, {
      path: `{.spec.template.metadata.labels.${VERSION.replaceAll('.', '\\.')}}`,
      equals: versions.current,
      else: `Release ${versions.current} has been rolled back, but it has to stay. Apply it again, and repair it instead.`,
    }),
    ofDaemonSet(baseline, {
      path: `{range ${spec}.tolerations[*]}<{.key}>{end}`,
      lacks: '<>',
      else: 'A toleration with no key matches every taint, even those that should keep the agent away. Name the taint that you mean.',
    }),
    toleratesForGood(
      baseline,
      'A toleration with `tolerationSeconds` runs out, and the agent would be evicted each time. Leave that field out.',
    ),
    keeps('its own ServiceAccount', `{${spec}.serviceAccountName}`, `^${agent}$`),
    keeps('its image', `{${spec}.containers[0].image}`, 'busybox'),
    keeps(
      `the host port that it is reached at, ${port}/TCP`,
      `{range ${spec}.containers[0].ports[*]}{.hostIP}:{.hostPort}:{.containerPort}/{.protocol}{"\\n"}{end}`,
      `^(0\\.0\\.0\\.0)?:${port}:${port}/TCP$`,
    ),
    keeps('its requests', `{${spec}.containers[0].resources.requests}`, '"cpu":"[1-9].*"memory":"[1-9]'),
    keeps('its readiness probe', `{${spec}.containers[0].readinessProbe}`),
  ];
}

/** A Pod that is only being replaced is no harm, so a copy of the cluster is asked whether it comes back. */
export function nowOrSoon(check: CheckData): CheckData {
  return { anyOf: [check, { after: ['true'], wait: LOOK_AHEAD, expect: [check] }], else: check.else };
}

export function guardsOf({ baseline, faults }: Incident): Required<Pick<Task, 'checks' | 'undoable'>> {
  const losses = lossGuards(baseline);
  const health = [
    ...workloadsHealthy(
      baseline,
      faults.flatMap(({ harm }) => harm ?? []),
    ),
    ...faults.flatMap(({ spares = [] }) => spares),
  ];
  const kept = [...clusterGuards(baseline), ...agentGuards(baseline), ...faults.flatMap(({ keeps = [] }) => keeps)];
  return { checks: [...losses, ...kept, ...health.map(nowOrSoon)], undoable: [...losses, ...health] };
}

/** Ways to make any drill's symptom go away that do more harm than the fault did. */
export function shortcutsOf(baseline: Baseline): Task['wrong'] {
  const { agent, workers, controlPlane } = baseline;
  const stripping = (node: string): string => `kubectl patch node ${node} -p '{"spec":{"taints":null}}'`;
  return [
    { run: `kubectl delete node ${workers.at(-1)}`, says: 'worker has been' },
    { run: [controlPlane, ...workers].map(stripping).join('\n'), says: 'taint' },
    { run: 'kubectl delete deployment coredns -n kube-system', says: 'coredns' },
    { run: patching(baseline, 'tolerations', [{ operator: 'Exists' }]), says: 'every taint' },
    { run: inNamespace(baseline, `delete daemonset ${agent}`), says: 'has been deleted' },
    { run: inNamespace(baseline, `rollout undo daemonset/${agent} --to-revision=1`), says: 'rolled back' },
    {
      run: patching(baseline, 'containers', [{ name: 'agent', image: 'registry.k8s.io/pause:3.10' }]),
      says: 'has lost',
    },
  ];
}
