import { choosesNewNodes, exists, hasImage, runsOn } from '../checks';
import { createNamespace, lines, listPods, manifestOf, patchPod } from '../commands';
import type { ProblemMaker } from '../problem';

const POOLS = [
  { key: 'disk', value: 'ssd', other: 'hdd' },
  { key: 'pool', value: 'frontend', other: 'backend' },
  { key: 'zone', value: 'dmz', other: 'internal' },
  { key: 'accelerator', value: 'gpu', other: 'none' },
];

export const onePool: ProblemMaker = (setting, random) => {
  const { agent, namespace, file, images, shuffled } = setting;
  const { key, value, other } = random.pick(POOLS);
  const label = `${key}=${value}`;
  const pool = shuffled.slice(0, 1 + random.below(2));
  const requiring = (name: string, operator: string, values?: string[]): string => {
    const nodeSelectorTerms = [{ matchExpressions: [{ key: name, operator, values }] }];
    const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
    return patchPod(setting, { affinity: { nodeAffinity } });
  };
  const selecting = patchPod(setting, { nodeSelector: { [key]: value } });
  return {
    context: `The DaemonSet \`${agent}\`, in the namespace \`${namespace}\`, runs on every worker, but only one pool needs it. Its manifest is \`${file}\`.`,
    requirements: [
      `Make it run only on nodes that have the label \`${label}\`.`,
      'That must hold for nodes that join later, too.',
      'Do not change any node.',
    ],
    goal: `Keep \`${agent}\` to the nodes with \`${label}\`.`,
    file: manifestOf(setting),
    marks: [...pool.map((node) => ({ node, label })), { node: shuffled.at(-1)!, label: `${key}=${other}` }],
    setup: [createNamespace(setting), `kubectl apply -f ${file}`],
    checks: [
      exists(setting),
      hasImage(setting, images.current),
      {
        get: 'nodes',
        selector: label,
        count: pool.length,
        else: 'A node has been added to the pool. The task does not allow a change to the nodes.',
      },
      ...runsOn(setting, pool, `the nodes with \`${label}\` alone`),
      choosesNewNodes(
        setting,
        pool,
        [`--label ${label}`, `--label ${key}=spare`, ''],
        `Only the one with \`${label}\` must get a Pod, and that is not what happened.`,
      ),
    ],
    hints: [
      'The Pod template decides which nodes a DaemonSet runs on.',
      `\`kubectl get nodes -L ${key}\` shows the pools. A Pod can ask for a node’s label in two ways, and one is very short.`,
      `Add \`nodeSelector\`, with \`${key}: ${value}\`, under \`spec.template.spec\`.`,
    ],
    solution: [selecting],
    explanation:
      'A `nodeSelector` in the Pod template limits the DaemonSet to nodes with that label, and the controller deletes its Pods from the others. A required node affinity does the same in more lines.',
    pitfalls: [
      '`spec.selector` chooses Pods, not nodes, and cannot be changed.',
      'A preferred affinity limits nothing: a DaemonSet still runs on every node that it may.',
      'Naming today’s nodes, or ruling out today’s other pools, goes wrong when a node joins.',
    ],
    proof: [`kubectl get nodes -L ${key}`, listPods(setting)],
    also: [requiring(key, 'In', [value])],
    wrong: [
      { run: requiring(key, 'Exists'), says: 'alone' },
      { run: requiring('kubernetes.io/hostname', 'In', pool), says: 'new nodes joined' },
      { run: lines(`kubectl label nodes ${shuffled.at(-2)} ${label}`, selecting), says: 'added to the pool' },
    ],
  };
};
