import { ofDaemonSet } from '../../drills/fault';
import { CONTAINER, exists, hasImage, keepsHistory, runsOnWorkers } from '../checks';
import { applyingWith, createNamespace, lines, listPods, onDaemonSet, setImage } from '../commands';
import type { ProblemMaker } from '../problem';

export const rollback: ProblemMaker = (setting, random) => {
  const { agent, namespace, images } = setting;
  const buffer = 100 * (2 + random.below(7));
  const sound = [
    { image: images.first, size: 100 },
    ...[
      { image: images.old, size: 100 },
      { image: images.old, size: buffer },
    ].slice(random.below(3)),
    { image: images.current, size: buffer },
  ];
  const broken = ['rc1', 'rc2'].map((suffix) => ({ image: `${images.next}${suffix}`, size: 2 * buffer }));
  const releasing = ({ image, size }: (typeof sound)[number]): string =>
    applyingWith(setting, { image, container: ['env:', '  - name: BUFFER_SIZE', `    value: '${size}'`] });
  const undo = (revision: number): string => onDaemonSet(setting, 'rollout undo', `--to-revision=${revision}`);
  const history = onDaemonSet(setting, 'rollout history');
  const differs = 'The Pod template is not that of the latest revision that worked.';
  return {
    context: `An update of the DaemonSet \`${agent}\`, in the namespace \`${namespace}\`, is stuck, and one worker has no working agent. Nobody has the manifest.`,
    requirements: [
      'Return the DaemonSet to the latest revision that worked, with all of that revision’s settings.',
      'Every worker must have a ready Pod again.',
      'Do not delete the DaemonSet.',
    ],
    goal: `Roll \`${agent}\` back to the latest revision that worked.`,
    setup: [createNamespace(setting), ...[...sound, ...broken].map(releasing)],
    checks: [
      exists(setting),
      keepsHistory(setting, images.first),
      hasImage(setting, images.current, differs),
      ofDaemonSet(setting, {
        // No revision has resources or a command.
        path: `{range ${CONTAINER}.env[*]}{.name}={.value};{end}{${CONTAINER}.resources.*}{${CONTAINER}.command}{${CONTAINER}.args}`,
        equals: `BUFFER_SIZE=${buffer};`,
        else: differs,
      }),
      ...runsOnWorkers(setting),
    ],
    hints: [
      'The Pods that are still healthy run the revision that you want.',
      `\`${history}\` lists the revisions, and with \`--revision=N\` it shows one.`,
      'More than one revision is broken. Find the one with the healthy Pods’ image, and give its number to `kubectl rollout undo` with `--to-revision`.',
    ],
    solution: [`${history} --revision=${sound.length}`, undo(sound.length), onDaemonSet(setting, 'rollout status')],
    explanation: `The last two revisions name images that do not exist. The rollout stopped at the first node, so the other Pods still run revision ${sound.length}. Going back to it replaces only the broken Pod, and gives that revision the next number.`,
    pitfalls: [
      'A plain `kubectl rollout undo` goes back one revision, whether or not that one worked. A second one comes forward again.',
      'Setting the old image by hand keeps whatever else the bad release changed. Here that was `BUFFER_SIZE`.',
    ],
    proof: [history, listPods(setting)],
    also: [lines(setImage(setting, images.current), onDaemonSet(setting, 'set env', `BUFFER_SIZE=${buffer}`))],
    wrong: [
      { run: onDaemonSet(setting, 'rollout undo'), says: 'latest revision' },
      { run: setImage(setting, images.current), says: 'latest revision' },
      { run: undo(sound.length - 1), says: 'latest revision' },
    ],
  };
};
