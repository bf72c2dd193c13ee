import { ofDaemonSet } from '../../drills/fault';
import { CONTROL_PLANE, toleratesForGood } from '../../drills/guards';
import { CONTAINER, exists, hasImage, runsOn } from '../checks';
import { applyingWith, createNamespace, lines, LIST_TAINTS, listPods, type Parts, writing } from '../commands';
import type { ProblemMaker } from '../problem';

export const everyNode: ProblemMaker = (setting, random) => {
  const { agent, namespace, file, images, port, controlPlane, workers, shuffled } = setting;
  const hostPort = 9200 + random.below(700);
  const key = random.pick(['dedicated', 'team', 'workload']);
  const taint = `${key}=${random.pick(['database', 'payments', 'batch'])}:${random.pick(['NoSchedule', 'NoExecute'])}`;
  const container = ['ports:', `  - containerPort: ${port}`, `    hostPort: ${hostPort}`];
  const answer: Parts = { container, pod: ['tolerations:', '  - operator: Exists'] };
  const tolerating = (...keys: string[]): string =>
    applyingWith(setting, {
      container,
      pod: ['tolerations:', ...keys.map((each) => `  - { key: ${each}, operator: Exists }`)],
    });
  return {
    context: `An agent has to be reachable on every node of the cluster. Create a DaemonSet for it. You may use the empty file \`${file}\`.`,
    requirements: [
      `Name it \`${agent}\`, in the namespace \`${namespace}\`.`,
      `Give it one container, with the image \`${images.current}\`.`,
      `Publish the container’s TCP port ${port} as port ${hostPort} of its node.`,
      'It must run on all nodes, the control plane included. Do not change any node.',
    ],
    goal: `Get a ready \`${agent}\` Pod on every node, as described.`,
    file: '',
    marks: [{ node: shuffled[0]!, taint }],
    setup: [createNamespace(setting)],
    checks: [
      exists(setting),
      hasImage(setting, images.current),
      ofDaemonSet(setting, {
        path: `{range ${CONTAINER}.ports[*]}{.hostIP}:{.hostPort}:{.containerPort}/{.protocol}{"\\n"}{end}`,
        matches: `^(0\\.0\\.0\\.0)?:${hostPort}:${port}/TCP$`,
        else: `The container’s TCP port ${port} must be published as port ${hostPort} of its node.`,
      }),
      toleratesForGood(setting, 'The Pods must stay on their nodes, and one would be evicted after a while.'),
      ...runsOn(setting, [controlPlane, ...workers], 'every node'),
    ],
    hints: [
      'Compare DESIRED with the number of nodes. What keeps a Pod off a node?',
      `\`${LIST_TAINTS}\` shows more than one taint.`,
      'The Pod template needs `tolerations` that match them all. The container needs an entry in `ports` with both `containerPort` and `hostPort`.',
    ],
    solution: writing(setting, answer),
    explanation: `Two nodes are tainted: the control plane, and \`${shuffled[0]}\` with \`${taint}\`. A toleration with \`operator: Exists\` and no key matches every taint, which suits an agent that belongs everywhere. One toleration for each taint is right too.`,
    pitfalls: [
      'Tolerating the control plane’s taint from memory, without looking for others.',
      'Removing a taint. That opens the node to every other Pod as well.',
      '`containerPort` alone opens nothing on the node.',
    ],
    proof: ['kubectl get nodes', listPods(setting)],
    also: [tolerating(CONTROL_PLANE, key)],
    wrong: [
      { run: tolerating(CONTROL_PLANE), says: 'every node' },
      { run: lines(`kubectl taint node ${controlPlane} ${CONTROL_PLANE}-`, tolerating(key)), says: 'taints of' },
      { run: applyingWith(setting, { ...answer, container: container.slice(0, 2) }), says: 'must be published' },
    ],
  };
};
