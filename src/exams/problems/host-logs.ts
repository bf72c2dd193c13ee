import { inNamespace, ofDaemonSet } from '../../drills/fault';
import { exists, hasImage, POD, runsOnWorkers } from '../checks';
import { applyingWith, createNamespace, listPods, onDaemonSet, type Parts, writing } from '../commands';
import type { ProblemMaker } from '../problem';

/** Every DaemonSet's Pods have this label, whatever labels the learner chose. */
const ANY_DAEMON = 'controller-revision-hash';

export const hostLogs: ProblemMaker = (drawn, random) => {
  const agent = random.pick(['log-reader', 'log-viewer', 'log-window']);
  const setting = { ...drawn, agent, file: `${agent}.yaml`, container: 'reader' };
  const { namespace, file, workers } = setting;
  const image = random.pick(['busybox:1.36', 'busybox:1.37', 'alpine:3.20', 'alpine:3.21']);
  const directory = random.pick(['/var/log', '/var/log/audit', '/var/log/apps']);
  const mountPath = random.pick(['/host/logs', '/node-logs', '/mnt/logs']);
  const partsOf = ({
    source = directory,
    command = 'command: [sleep, infinity]',
    mount = ['readOnly: true'],
  }): Parts => ({
    image,
    pod: ['volumes:', '  - name: logs', '    hostPath:', `      path: ${source}`],
    container: [
      command,
      'volumeMounts:',
      '  - name: logs',
      ...[`mountPath: ${mountPath}`, ...mount].map((line) => `    ${line}`),
    ],
  });
  const trying = (changes: Parameters<typeof partsOf>[0]): string => applyingWith(setting, partsOf(changes));
  const reading = onDaemonSet(setting, 'exec', `-- cat ${mountPath}/written-on-node`);
  return {
    setting,
    context: `The on-call team wants to read each worker’s logs with \`kubectl exec\`. Create a DaemonSet for that. You may use the empty file \`${file}\`.`,
    requirements: [
      `Name it \`${agent}\`, in the namespace \`${namespace}\`.`,
      `Give it one container, with the image \`${image}\`. It must keep running.`,
      `The container must see its node’s \`${directory}\` at \`${mountPath}\`, and be unable to write there.`,
      'It must run on every worker, and not on the control plane.',
    ],
    goal: `Get a ready \`${agent}\` Pod on every worker, as described.`,
    file: '',
    setup: [createNamespace(setting), ...workers.map((node) => `docker exec ${node} mkdir -p ${directory}`)],
    checks: [
      exists(setting),
      hasImage(setting, image),
      ofDaemonSet(setting, {
        // Lists the node's volumes and then the mounts, so that a writable mount of one names it twice.
        path: `{range ${POD}.volumes[?(@.hostPath)]}<{.name}>{end}{range ${POD}.containers[0].volumeMounts[*]}({.name} {.readOnly}){end}`,
        lacks: '<([^>]+)>.*\\(\\1 (false)?\\)',
        else: 'The container must be unable to write to its node’s files.',
      }),
      ...runsOnWorkers(setting),
      {
        after: [
          `! ${reading}`,
          workers.map((node) => `docker exec ${node} touch ${directory}/written-on-node`).join(' && '),
          reading,
        ],
        else: `The container must see its node’s \`${directory}\` at \`${mountPath}\`. On a copy of the cluster, a file that was written there did not show.`,
      },
      {
        // New Pods have no restarts from before.
        after: [inNamespace(setting, `delete pods -l ${ANY_DAEMON}`)],
        wait: '10m',
        expect: [
          {
            get: 'pods',
            namespace,
            selector: ANY_DAEMON,
            path: '{.status.containerStatuses[*].restartCount}',
            equals: '0',
          },
        ],
        else: 'The container must keep running. On a copy of the cluster, it ended within ten minutes.',
      },
    ],
    hints: [
      'A node’s directory takes two entries: a volume of the Pod, and a mount of the container. This image’s own command ends at once.',
      `\`kubectl explain daemonset${POD}.volumes.hostPath\` and \`kubectl explain pod.spec.containers.volumeMounts\` list the fields.`,
      'Add a `hostPath` volume, and mount it by name with `readOnly: true`. Give the container `command: [sleep, infinity]`.',
    ],
    solution: writing(setting, partsOf({})),
    explanation:
      'A `hostPath` volume names the node’s directory, and the container’s mount says where it appears. The image’s own command is a shell, which ends at once without a terminal, so the container needs one that lasts.',
    pitfalls: [
      '`readOnly` belongs to the mount. A `hostPath` has no such field.',
      'Swapping the two paths: `path` is the node’s, and `mountPath` the container’s.',
      'Without a command that lasts, the Pods go into `CrashLoopBackOff`.',
    ],
    proof: [listPods(setting), `${inNamespace(setting, `exec daemonset/${agent}`)} -- ls ${mountPath}`],
    also: [trying({ source: `${directory}/`, command: `args: [sh, -c, 'while true; do sleep 3600; done']` })],
    wrong: [
      { run: trying({ mount: [] }), says: 'unable to write' },
      { run: trying({ source: '/var/lib' }), says: 'did not show' },
      { run: trying({ command: `command: [sleep, '60']` }), says: 'keep running' },
    ],
  };
};
