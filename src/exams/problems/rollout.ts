import { inNamespace, ofDaemonSet } from '../../drills/fault';
import { exists, hasImage, keepsHistory, runsOnWorkers } from '../checks';
import { applyingWith, lines, manifestOf, onDaemonSet, patchSpec, podColumns, released, setImage } from '../commands';
import type { ProblemMaker } from '../problem';

const strategyOf = (limits: string): string[] => [
  'updateStrategy:',
  '  type: RollingUpdate',
  '  rollingUpdate:',
  `    ${limits}`,
];

export const rollout: ProblemMaker = (setting, random) => {
  const { agent, namespace, file, images } = setting;
  const seconds = 5 * (2 + random.below(4));
  const hasty = strategyOf(`maxUnavailable: ${random.pick(['100%', '75%', '3', '4'])}`);
  const careful = patchSpec(setting, {
    minReadySeconds: seconds,
    updateStrategy: { rollingUpdate: { maxUnavailable: 1 } },
  });
  const [update, finish] = [setImage(setting, images.next), onDaemonSet(setting, 'rollout status')];
  const created = `${inNamespace(setting, `get pods -l app=${agent}`)} --sort-by=.metadata.creationTimestamp -o jsonpath='{.items[*].metadata.creationTimestamp}'`;
  const strategy = '.spec.updateStrategy';
  // A percentage is rounded up, and a quarter of the workers is one.
  const one = '(1|([1-9]|1\\d|2[0-5])%)';
  return {
    context: `The DaemonSet \`${agent}\`, in the namespace \`${namespace}\`, is due for an update. The last one took it down on most nodes at once. Its manifest is \`${file}\`.`,
    requirements: [
      'Make it replace its Pods by itself, on one node at a time.',
      `A new Pod must have been ready for ${seconds} seconds before the next node’s turn.`,
      `Under those rules, update it to the image \`${images.next}\`.`,
      'Do not delete the DaemonSet.',
    ],
    goal: `Roll \`${images.next}\` out to every worker, one at a time.`,
    file: manifestOf(setting, { spec: hasty }),
    setup: released(setting),
    checks: [
      exists(setting),
      keepsHistory(setting, images.old),
      ofDaemonSet(setting, {
        path: `{${strategy}.type} {${strategy}.rollingUpdate.maxUnavailable} {${strategy}.rollingUpdate.maxSurge}`,
        matches: `^RollingUpdate (${one} 0%?|0%? ${one})$`,
        else: 'The DaemonSet must replace its Pods by itself, on one node at a time.',
      }),
      ofDaemonSet(setting, {
        path: '{.spec.minReadySeconds}',
        equals: `${seconds}`,
        else: `A new Pod must have been ready for ${seconds} seconds before the next node’s turn.`,
      }),
      hasImage(setting, images.next),
      ...runsOnWorkers(setting),
      {
        // The Pods' ages show how the rollout went, whatever the settings are by now.
        after: [
          `(last=0; for time in $(${created}); do now=$(date -d $time +%s); [ $((now - last)) -ge ${seconds} ] || exit 1; last=$now; done)`,
        ],
        else: 'The settings are right now, but the Pods were replaced faster than they allow. The update itself must keep to them.',
      },
    ],
    hints: [
      'Look at how the DaemonSet is set to update before you touch its image.',
      '`kubectl explain daemonset.spec` has the two fields that set the pace. Neither is in the Pod template, so changing them replaces no Pod.',
      `Set \`updateStrategy.rollingUpdate.maxUnavailable\` to 1 and \`minReadySeconds\` to ${seconds}. Then change the image.`,
    ],
    solution: [careful, update, finish],
    explanation:
      '`maxUnavailable` says how many nodes may be without an available Pod, and `minReadySeconds` how long a Pod must be ready before it counts as available. Set them first, or in the same apply as the image. `maxSurge: 1` with `maxUnavailable: 0` also goes one node at a time.',
    pitfalls: [
      'A rollout starts as soon as the image changes, under the settings of that moment.',
      '`minReadySeconds` belongs to the DaemonSet’s `spec`, and not to the strategy or the template.',
      'A DaemonSet has `updateStrategy`, where a Deployment has `strategy`.',
    ],
    proof: [podColumns(setting, 'IMAGE:.spec.containers[0].image,CREATED:.metadata.creationTimestamp')],
    also: [
      applyingWith(setting, {
        image: images.next,
        spec: [`minReadySeconds: ${seconds}`, ...strategyOf('{ maxUnavailable: 0, maxSurge: 25% }')],
      }),
    ],
    wrong: [
      { run: lines(update, careful), says: 'faster' },
      { run: lines(patchSpec(setting, { minReadySeconds: seconds }), update), says: 'one node at a time' },
      { run: lines(onDaemonSet(setting, 'delete'), `kubectl apply -f ${file}`, careful, update), says: 'made again' },
    ],
  };
};
