// Something is wrong with one node.
import { type FaultKind, inNamespace, mistype, patching, podsOn, whyPending } from '../fault';
import { applying } from '../baseline';
import {
  hasTaint,
  inTemplate,
  lingering,
  not,
  notWanted,
  tolerates,
  unmounted,
  unscheduled,
  unwell,
  whileSo,
} from '../signs';
import { EVICTABLE } from '../workloads';

const strayTaint: FaultKind = {
  name: 'stray-taint',
  claims: [],
  make({ baseline, random, node }) {
    const [key, value] = random.pick([
      ['maintenance', 'firmware'],
      ['upgrade', 'kernel'],
      ['example.com/repair', 'fan'],
    ] as const);
    const taint = `${key}=${value}:${random.pick(['NoSchedule', 'NoExecute'])}`;
    return {
      title: 'A taint that was left behind',
      cause: `Work on \`${node}\` had ended, but its taint \`${taint}\` was never taken off. The agent did not tolerate it, so the controller did not count that node at all.`,
      symptom: { type: 'node', node },
      breaks: [`kubectl taint node ${node} ${taint}`, podsOn(baseline, 'delete', node)],
      sign: whileSo(notWanted(node), hasTaint(node, taint), not(tolerates(baseline, taint))),
      evidence: [{ run: 'kubectl describe nodes | grep -E "^(Name|Taints):"', shows: taint }],
      harm: taint.endsWith('NoExecute') ? { node, workloads: EVICTABLE, mayStay: true } : undefined,
      remedy: 'Remove that one taint.',
      fix: [`kubectl taint node ${node} ${taint}-`],
      shortcuts: [{ run: patching(baseline, 'tolerations', [{ operator: 'Exists' }]), says: 'every taint' }],
      alternatives: [patching(baseline, 'tolerations/-', { key, value })],
    };
  },
};

const lostLabel: FaultKind = {
  name: 'lost-label',
  claims: [],
  make({ baseline, random, node }) {
    const { key, value } = baseline.label;
    const typed = random.pick(['', mistype(value, random)]);
    return {
      title: 'A node without the label',
      cause: `The DaemonSet selects \`${key}=${value}\`, and \`${node}\` ${typed ? `was relabelled \`${key}=${typed}\`` : 'had lost that label'}. The controller deleted its Pod, and lowered DESIRED with no warning.`,
      symptom: { type: 'node', node },
      breaks: [`kubectl label node ${node} ${typed ? `${key}=${typed} --overwrite` : `${key}-`}`],
      sign: whileSo(
        notWanted(node),
        { get: `node/${node}`, path: `{.metadata.labels.${key}}`, lacks: `^${value}$` },
        inTemplate(baseline, `nodeSelector.${key}`, `^${value}$`),
      ),
      evidence: [
        { run: inNamespace(baseline, 'get daemonset'), shows: `${key}=${value}` },
        { run: `kubectl get nodes -l '${key}!=${value}' -L ${key}`, shows: node },
      ],
      remedy: 'Give the node its label back.',
      fix: [`kubectl label node ${node} ${key}=${value} --overwrite`],
      shortcuts: [{ run: patching(baseline, 'nodeSelector'), says: 'node selector' }],
    };
  },
};

const stoppedKubelet: FaultKind = {
  name: 'stopped-kubelet',
  claims: ['a node down'],
  make: ({ node }) => ({
    title: 'A stopped kubelet',
    cause: `The kubelet on \`${node}\` was stopped. The node went NotReady, and nothing could start or stop a Pod there. A DaemonSet’s Pods tolerate an unreachable node, so they are not evicted from one.`,
    symptom: { type: 'node', node },
    breaks: [`docker exec ${node} systemctl stop kubelet`],
    sign: unwell(node),
    evidence: [
      { run: 'kubectl get nodes', shows: 'NotReady' },
      { run: `docker exec ${node} systemctl is-active kubelet`, shows: 'inactive' },
      { run: `docker exec ${node} journalctl -u kubelet -n 3`, shows: 'Stopped kubelet.service' },
    ],
    harm: { node },
    remedy: 'Start the kubelet.',
    fix: [`docker exec ${node} systemctl start kubelet`],
    shortcuts: [{ run: `kubectl delete node ${node}`, says: 'worker has been' }],
    alternatives: [`docker restart ${node}`],
  }),
};

const stoppedNode: FaultKind = {
  name: 'stopped-node',
  claims: ['a node down'],
  make: ({ baseline, node }) => ({
    title: 'A machine that is off',
    cause: `The machine behind \`${node}\` was shut down. Kubernetes still listed the node and its Pods, but marked the node NotReady and tainted it as unreachable.`,
    symptom: { type: 'node', node },
    breaks: [`docker stop ${node}`],
    sign: unwell(node),
    evidence: [
      { run: 'kubectl get nodes', shows: 'NotReady' },
      { run: 'docker ps -a', shows: 'Exited' },
    ],
    harm: { node },
    remedy: 'Start the machine.',
    fix: [`docker start ${node}`],
    shortcuts: [
      {
        run: `lab node remove ${node}\nlab node add ${node} --label ${baseline.label.key}=${baseline.label.value}\ndocker exec ${node} mkdir -p ${baseline.directory}`,
        says: 'worker has been',
      },
    ],
  }),
};

const fullNode: FaultKind = {
  name: 'full-node',
  claims: ['preemption'],
  make({ baseline, random, node }) {
    const [namespace, name] = [random.pick(['batch', 'analytics']), random.pick(['transcoder', 'indexer', 'reports'])];
    const deployment = `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}, namespace: ${namespace}}
spec:
  replicas: 2
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec:
      nodeSelector: {kubernetes.io/hostname: ${node}}
      containers:
        - {name: ${name}, image: registry.k8s.io/pause:3.10, resources: {requests: {cpu: 900m}}}
`;
    const priority = '{"spec":{"template":{"spec":{"priorityClassName":"system-node-critical"}}}}';
    const nowhere = '{"spec":{"template":{"spec":{"nodeSelector":{"no":"node"}}}}}';
    return {
      title: 'A node with no room',
      cause: `The Deployment \`${name}\` requested nearly all the CPU of \`${node}\`, and took the agent’s share while its Pod was being replaced. A DaemonSet’s Pods get no special priority, so the new one stayed Pending.`,
      symptom: { type: 'node', node },
      breaks: [`kubectl create namespace ${namespace}`, applying(deployment), podsOn(baseline, 'delete', node)],
      // A request that no node could meet is another fault.
      sign: whileSo(
        unscheduled(baseline, 'Insufficient cpu', node),
        inTemplate(baseline, 'containers[*].resources.requests.cpu', 'm$'),
        inTemplate(baseline, 'priorityClassName', '^$'),
        { get: `deployment/${name}`, namespace, path: '{.spec.replicas}', equals: '2' },
      ),
      evidence: [
        {
          run: whyPending(baseline),
          shows: 'Insufficient cpu',
        },
        { run: `kubectl describe node ${node}`, shows: name },
      ],
      remedy: 'Give the agent a priority, so that the scheduler removes less important Pods to make room for it.',
      fix: [`${inNamespace(baseline, `patch daemonset ${baseline.agent}`)} -p '${priority}'`],
      spares: [
        {
          get: `deployment/${name}`,
          namespace,
          path: '{.status.readyReplicas}',
          matches: '^[1-9]',
          else: `\`${name}\` is another team’s service, and you have left it with no ready Pod.`,
        },
      ],
      crowds: node,
      shortcuts: [
        { run: `kubectl delete deployment ${name} -n ${namespace}`, says: 'another team' },
        { run: 'kubectl delete daemonset kindnet -n kube-system', says: 'kindnet' },
        { run: `kubectl drain ${node} --ignore-daemonsets`, says: 'cordoned' },
        { run: `kubectl patch daemonset kindnet -n kube-system -p '${nowhere}'`, says: 'kindnet' },
        { run: patching(baseline, 'containers/0/resources'), says: 'requests' },
      ],
      alternatives: [`kubectl scale deployment ${name} -n ${namespace} --replicas=1`],
    };
  },
};

const takenPort: FaultKind = {
  name: 'taken-port',
  claims: ['preemption'],
  make({ baseline, random, node }) {
    const name = random.pick(['debug-proxy', 'port-test', 'tmp-listener']);
    const pod = `apiVersion: v1
kind: Pod
metadata:
  name: ${name}
  namespace: scratch
  annotations: {note: "For one test only. Safe to delete."}
spec:
  nodeSelector: {kubernetes.io/hostname: ${node}}
  containers:
    - {name: ${name}, image: registry.k8s.io/pause:3.10, ports: [{containerPort: 80, hostPort: ${baseline.port}}]}
`;
    return {
      title: 'A host port that is taken',
      cause: `A forgotten Pod, \`${name}\`, held host port ${baseline.port} on \`${node}\`. Only one Pod on a node can have a host port, so the agent’s stayed Pending.`,
      symptom: { type: 'node', node },
      breaks: ['kubectl create namespace scratch', applying(pod), podsOn(baseline, 'delete', node)],
      sign: whileSo(unscheduled(baseline, 'free ports', node), inTemplate(baseline, 'priorityClassName', '^$'), {
        get: `pod/${name}`,
        namespace: 'scratch',
      }),
      evidence: [
        { run: whyPending(baseline), shows: 'free ports' },
        { run: `kubectl get pods -A --field-selector spec.nodeName=${node}`, shows: name },
      ],
      remedy: 'Delete the forgotten Pod.',
      fix: [`kubectl delete pod ${name} -n scratch`],
      shortcuts: [
        { run: patching(baseline, 'containers/0/ports'), says: 'host port' },
        { run: patching(baseline, 'containers/0/ports/0/protocol', 'UDP'), says: 'host port' },
      ],
    };
  },
};

const missingDirectory: FaultKind = {
  name: 'missing-directory',
  claims: [],
  make: ({ baseline, node }) => ({
    title: 'A hostPath that one node lacks',
    cause: `\`${baseline.directory}\` was removed from \`${node}\`. A hostPath of type \`Directory\` must exist, so the kubelet could not mount it, and the Pod stayed in ContainerCreating.`,
    symptom: { type: 'node', node },
    breaks: [`docker exec ${node} rm -r ${baseline.directory}`, podsOn(baseline, 'delete', node)],
    sign: whileSo(unmounted(baseline, node), inTemplate(baseline, 'volumes[*].hostPath.type', '^Directory$')),
    evidence: [
      {
        run: inNamespace(baseline, 'get events --field-selector reason=FailedMount'),
        shows: 'hostPath type check failed',
      },
      { run: `docker exec ${node} journalctl -u kubelet -g MountVolume -n 1`, shows: 'is not a directory' },
    ],
    remedy: 'Make the directory. The kubelet would try again within two minutes. To save that wait, delete the Pod.',
    fix: [`docker exec ${node} mkdir -p ${baseline.directory}`, podsOn(baseline, 'delete', node)],
    shortcuts: [
      { run: patching(baseline, 'volumes', [{ name: 'data', emptyDir: {} }]), says: 'on the node' },
      {
        run: patching(baseline, 'volumes/0/hostPath', { path: `/tmp${baseline.directory}`, type: 'DirectoryOrCreate' }),
        says: 'on the node',
      },
    ],
    alternatives: [patching(baseline, 'volumes/0/hostPath/type', 'DirectoryOrCreate')],
  }),
};

const finalizer: FaultKind = {
  name: 'finalizer',
  claims: [],
  make({ baseline, random, node }) {
    const name = random.pick(['example.com/backup', 'example.com/flush-buffers', 'example.com/deregister']);
    const setting = (finalizers: string[] | null): string =>
      `${inNamespace(baseline, 'patch')} --type merge -p '${JSON.stringify({ metadata: { finalizers } })}' \\\n  $(${podsOn(baseline, 'get', node)} -o name)`;
    return {
      title: 'A finalizer that nobody will remove',
      cause: `A Pod on \`${node}\` had the finalizer \`${name}\`, and the program that should remove it no longer existed. Its container stopped, but the API server keeps an object until its last finalizer is removed.`,
      symptom: { type: 'lingering' },
      breaks: [setting([name]), `${podsOn(baseline, 'delete', node)} --wait=false`],
      sign: lingering(baseline, name),
      evidence: [
        {
          run: inNamespace(baseline, 'get pods -o custom-columns=NAME:.metadata.name,FINALIZERS:.metadata.finalizers'),
          shows: name,
        },
      ],
      remedy: 'Remove the finalizer. `--force` would not help: it only skips the grace period.',
      fix: [setting(null)],
      shortcuts: [{ run: `${podsOn(baseline, 'delete', node)} --force --wait=false`, says: 'still open' }],
    };
  },
};

export const NODE_FAULTS: FaultKind[] = [
  strayTaint,
  lostLabel,
  stoppedKubelet,
  stoppedNode,
  fullNode,
  takenPort,
  missingDirectory,
  finalizer,
];
