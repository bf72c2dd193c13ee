import { CONTROL_PLANE, toleratesForGood } from '../../drills/guards';
import { choosesNewNodes, exists, hasImage, runsOn } from '../checks';
import { createNamespace, LIST_TAINTS, listPods, manifestOf, patchPod } from '../commands';
import type { ProblemMaker } from '../problem';

export const taintedPool: ProblemMaker = (setting, random) => {
  const { agent, namespace, file, images, workers, shuffled } = setting;
  const key = random.pick(['dedicated', 'reserved', 'workload']);
  const [name, value] = random.pick([
    ['gpu', 'training'],
    ['spot', 'batch'],
    ['highmem', 'analytics'],
  ] as const);
  const effect = random.pick(['NoSchedule', 'NoExecute']);
  const [label, taint] = [`pool=${name}`, `${key}=${value}:${effect}`];
  const pool = shuffled.slice(0, 1 + random.below(2));
  const closed = { node: shuffled.at(-1)!, label: 'pool=vault', taint: `${key}=secrets:${effect}` };
  const covered = workers.filter((node) => node !== closed.node);
  const tolerations = [{ key, value, effect }];
  return {
    context: `The DaemonSet \`${agent}\`, in the namespace \`${namespace}\`, has no Pod in the pool whose nodes have the label \`${label}\`. Its manifest is \`${file}\`.`,
    requirements: [
      'Make it run on that pool too, and on nodes that join the pool later.',
      'It must stay where it runs now, and must not tolerate the taint of any other node.',
      'Do not change any node.',
    ],
    goal: `Extend \`${agent}\` to the nodes with \`${label}\`.`,
    file: manifestOf(setting),
    marks: [...pool.map((node) => ({ node, label, taint })), closed],
    setup: [createNamespace(setting), `kubectl apply -f ${file}`],
    checks: [
      exists(setting),
      hasImage(setting, images.current),
      toleratesForGood(setting, 'The Pods must stay in the pool, and they would be evicted after a while.'),
      ...runsOn(setting, covered, `the nodes with \`${label}\`, on those that it ran on before, and on no other`),
      choosesNewNodes(
        setting,
        covered,
        [
          `--label ${label} --taint ${taint}`,
          `--taint ${closed.taint}`,
          `--label ${label} --taint ${closed.taint}`,
          `--taint ${CONTROL_PLANE}:NoSchedule`,
        ],
        'Only the one that was like the pool’s must get a Pod, and that is not what happened.',
      ),
    ],
    hints: [
      `Find out what sets those nodes apart: \`kubectl describe nodes -l ${label}\`.`,
      `\`${LIST_TAINTS}\` shows that another node has a taint with the same key.`,
      'Add a toleration under `spec.template.spec` with the key, the value and the effect of the pool’s taint.',
    ],
    solution: [patchPod(setting, { tolerations })],
    explanation: `The pool’s taint is \`${taint}\`, and the Pod template needs a toleration that matches it. \`${closed.node}\` has a taint with the same key, so the toleration must name the value too.`,
    pitfalls: [
      '`operator: Exists` matches every value of its key, and with no key it matches every taint.',
      'A toleration only allows a node. Adding a `nodeSelector` for the pool takes the agent off all the others.',
      'A toleration with the wrong effect matches nothing, and nothing warns you.',
    ],
    proof: ['kubectl get nodes -L pool', listPods(setting)],
    also: [patchPod(setting, { tolerations: [{ key, operator: 'Equal', value }] })],
    wrong: [
      { run: patchPod(setting, { tolerations: [{ key, operator: 'Exists' }] }), says: 'on no other' },
      { run: patchPod(setting, { tolerations, nodeSelector: { pool: name } }), says: 'ran on before' },
      { run: `kubectl taint nodes -l ${label} ${key}-`, says: 'taints of' },
    ],
  };
};
