import { ofDaemonSet } from '../../drills/fault';
import type { CheckData } from '../../protocol/lesson';
import { CONTAINER, exists, hasImage, runsOnWorkers } from '../checks';
import { createNamespace, lines, manifestOf, onDaemonSet, patchPod, podColumns } from '../commands';
import type { ProblemMaker } from '../problem';

const creating = (name: string, value: number): string => `kubectl create priorityclass ${name} --value=${value}`;

export const priority: ProblemMaker = (setting, random) => {
  const { agent, namespace, file, images } = setting;
  const name = random.pick(['node-agents', 'infra-high', 'daemon-priority']);
  const highest = 10_000 * (5 + random.below(90));
  const [top, low] = random.pick([
    ['checkout', 'reports'],
    ['web', 'batch'],
    ['realtime', 'standard'],
  ] as const);
  const others = [
    { other: top, value: highest },
    { other: low, value: 100 * (1 + random.below(90)) },
  ];
  const [cpu, memory] = [25 * (2 + random.below(7)), 32 * (4 + random.below(4))];
  const requesting = (requests: string, flag = 'requests'): string =>
    onDaemonSet(setting, 'set resources', `--${flag}=${requests}`);
  const requests = requesting(`cpu=${cpu}m,memory=${memory}Mi`);
  const [create, use] = [creating(name, highest + 1), patchPod(setting, { priorityClassName: name })];
  const ofClass = (which: string, check: CheckData): CheckData => ({ get: `priorityclass/${which}`, ...check });
  const asksFor = (resource: string, spellings: string, amount: string): CheckData =>
    ofDaemonSet(setting, {
      // A limit with no request is the request too.
      path: `{${CONTAINER}.resources.requests.${resource}} {${CONTAINER}.resources.limits.${resource}}`,
      matches: `^ ?(${spellings})( |$)`,
      else: `The container must request ${amount}.`,
    });
  return {
    context: `The DaemonSet \`${agent}\`, in the namespace \`${namespace}\`, must keep its place when a node fills up. Its manifest is \`${file}\`.`,
    requirements: [
      `Create a PriorityClass \`${name}\`, whose value is one more than the highest of the user-defined classes. Leave its other settings at their defaults.`,
      'Make the DaemonSet’s Pods use it.',
      `Make their container request ${cpu} millicores of CPU and ${memory} MiB of memory.`,
      'Do not change the other classes.',
    ],
    goal: `Get every \`${agent}\` Pod running with that priority and those requests.`,
    file: manifestOf(setting),
    setup: [
      ...others.map(({ other, value }) => creating(other, value)),
      createNamespace(setting),
      `kubectl apply -f ${file}`,
    ],
    checks: [
      ...others.map(({ other, value }) =>
        ofClass(other, {
          path: '{.value}',
          equals: `${value}`,
          else: `The PriorityClass \`${other}\` must stay as it was.`,
        }),
      ),
      ofClass(name, { else: `There is no PriorityClass \`${name}\`.` }),
      ofClass(name, {
        path: '{.value}',
        equals: `${highest + 1}`,
        else: `The value of \`${name}\` is not one more than the highest of the user-defined classes.`,
      }),
      ofClass(name, {
        path: '{.globalDefault} {.preemptionPolicy}',
        lacks: 'true|Never',
        else: `The other settings of \`${name}\` must be at their defaults.`,
      }),
      exists(setting),
      hasImage(setting, images.current),
      ofDaemonSet(setting, {
        path: '{.spec.template.spec.priorityClassName}',
        equals: name,
        else: `The DaemonSet’s Pods must use \`${name}\`.`,
      }),
      asksFor('cpu', `${cpu}m`, `${cpu} millicores of CPU`),
      asksFor('memory', `${memory}Mi|${memory * 2 ** 20}`, `${memory} MiB of memory`),
      ...runsOnWorkers(setting),
      {
        get: 'pods',
        namespace,
        selector: `app=${agent}`,
        path: '{.spec.priority}',
        equals: `${highest + 1}`,
        else: `The running Pods do not have the priority that \`${name}\` has now.`,
      },
    ],
    hints: [
      '`kubectl get priorityclasses` lists the classes. Those whose names begin with `system-` are not user-defined.',
      '`kubectl create priorityclass` and `kubectl set resources` save you some YAML.',
      `Add \`priorityClassName: ${name}\` under \`spec.template.spec\`. The requests are written \`${cpu}m\` and \`${memory}Mi\`.`,
    ],
    solution: [create, use, requests],
    explanation: `The highest user-defined class is \`${top}\`, at ${highest}. With a higher one, the agent’s Pod can preempt those of any application when its node is full. Its requests say how much room the scheduler must find for it.`,
    pitfalls: [
      'The two `system-` classes are Kubernetes’ own. A class of yours cannot go above one billion.',
      'A class’s value cannot be edited, and a Pod keeps the priority that it was created with. After making a class again, restart the DaemonSet.',
      '`M` is a million bytes, `Mi` a mebibyte, and `m` a thousandth of a byte.',
    ],
    proof: [podColumns(setting, 'PRIORITY:.spec.priority,REQUESTS:.spec.containers[0].resources.requests')],
    also: [lines(requesting(`cpu=${cpu / 1000},memory=${memory}Mi`, 'limits'), use, create)],
    wrong: [
      { run: lines(creating(name, highest - 1), use, requests), says: 'not one more' },
      { run: lines(`${create} --global-default`, requests), says: 'default' },
      { run: lines(create, use, requesting(`cpu=${cpu}m,memory=${memory}M`)), says: 'must request' },
    ],
  };
};
