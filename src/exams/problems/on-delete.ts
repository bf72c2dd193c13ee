import { inNamespace, ofDaemonSet, podsOn } from '../../drills/fault';
import { READY } from '../../drills/workloads';
import type { CheckData } from '../../protocol/lesson';
import { exists, hasImage, imagePattern, keepsHistory } from '../checks';
import { applyingWith, lines, manifestOf, patchSpec, podColumns, released, setImage } from '../commands';
import type { ProblemMaker } from '../problem';

export const onDelete: ProblemMaker = (setting) => {
  const { agent, namespace, container, file, images, workers, shuffled } = setting;
  const canary = shuffled[0]!;
  const byHand = patchSpec(setting, { updateStrategy: { type: 'OnDelete' } });
  const [update, replace] = [setImage(setting, images.next), podsOn(setting, 'delete', canary)];
  const runs = (node: string, image: string, message: string): CheckData[] =>
    [{ path: '{.spec.containers[0].image}', matches: imagePattern(image) }, READY].map((test) => ({
      get: 'pods',
      namespace,
      selector: `app=${agent}`,
      fields: `spec.nodeName=${node}`,
      count: 1,
      ...test,
      waiting: node === canary,
      else: message,
    }));
  const onCanary = `\`${canary}\` must have a ready Pod made from the new template.`;
  return {
    context: `A new release of the DaemonSet \`${agent}\`, in the namespace \`${namespace}\`, is to be tried on one node first. Its manifest is \`${file}\`.`,
    requirements: [
      'Make the DaemonSet replace a Pod only when somebody deletes that Pod.',
      `Set its image to \`${images.next}\`.`,
      `Bring the new release to \`${canary}\` alone. The other workers must go on running \`${images.current}\`.`,
      'Do not delete the DaemonSet.',
    ],
    goal: `Get the new release running on \`${canary}\`, and nowhere else.`,
    file: manifestOf(setting),
    setup: released(setting),
    checks: [
      exists(setting),
      keepsHistory(setting, images.old),
      ...shuffled
        .slice(1)
        .flatMap((node) =>
          runs(
            node,
            images.current,
            `The other workers must go on running \`${images.current}\`, and not all of them do.`,
          ),
        ),
      ofDaemonSet(setting, {
        path: '{.spec.updateStrategy.type}',
        equals: 'OnDelete',
        else: 'The DaemonSet must replace a Pod only when somebody deletes that Pod.',
      }),
      hasImage(setting, images.next),
      ...runs(canary, images.next, onCanary),
      ofDaemonSet(setting, {
        path: '{.status.updatedNumberScheduled}/{.status.desiredNumberScheduled}',
        equals: `1/${workers.length}`,
        waiting: true,
        else: onCanary,
      }),
    ],
    hints: [
      'The order matters. As the DaemonSet is now, a new image would go to every node.',
      '`kubectl explain daemonset.spec.updateStrategy.type` names the two strategies.',
      `Set the strategy to \`OnDelete\`, and then the image. Find the Pod on \`${canary}\` with \`-o wide\`, and delete it.`,
    ],
    solution: [byHand, update, replace],
    explanation:
      'With `OnDelete`, a new template replaces no Pod. The controller uses it only for a Pod that it has to create, so deleting one Pod updates one node. UP-TO-DATE counts the nodes that are done.',
    pitfalls: [
      'Changing the image first starts a rolling update, on a node that you did not choose.',
      'Changing the image of the Pod itself leaves it on the old revision.',
      '`kubectl rollout status` does not work with `OnDelete`.',
    ],
    proof: [inNamespace(setting, `get daemonset ${agent}`), podColumns(setting, 'IMAGE:.spec.containers[0].image')],
    also: [lines(applyingWith(setting, { image: images.next, spec: ['updateStrategy: { type: OnDelete }'] }), replace)],
    wrong: [
      { run: lines(update, 'sleep 60', byHand, replace), says: 'other workers' },
      { run: lines(byHand, replace, update), says: 'new template' },
      {
        run: lines(
          byHand,
          update,
          inNamespace(setting, `set image $(${podsOn(setting, 'get', canary)} -o name) ${container}=${images.next}`),
        ),
        says: 'new template',
      },
    ],
  };
};
