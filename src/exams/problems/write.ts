import { inNamespace, ofDaemonSet } from '../../drills/fault';
import { CONTAINER, exists, hasImage, runsOnWorkers } from '../checks';
import { applyingWith, createNamespace, lines, onDaemonSet, type Parts, patchSpec, writing } from '../commands';
import type { ProblemMaker } from '../problem';

export const write: ProblemMaker = (setting, random) => {
  const { agent, namespace, container, file, images } = setting;
  const [key, value] = [random.pick(['tier', 'layer', 'scope']), random.pick(['node', 'infra', 'system'])];
  const label = `${key}: ${value}`;
  const answer: Parts = { labels: [label] };
  const trying = (parts: Parts): string => lines(createNamespace(setting), applyingWith(setting, parts));
  return {
    context: `A new agent is to run on the cluster’s workers. Create a DaemonSet for it. You may use the empty file \`${file}\`.`,
    requirements: [
      `Name it \`${agent}\`, in the namespace \`${namespace}\`, which does not exist yet.`,
      `Give it one container, named \`${container}\`, with the image \`${images.current}\`.`,
      `Its Pods must carry the label \`${key}=${value}\`.`,
      'It must run on every worker, and not on the control plane.',
    ],
    goal: `Get a ready \`${agent}\` Pod on every worker, as described.`,
    file: '',
    setup: [],
    checks: [
      exists(setting),
      hasImage(setting, images.current),
      ofDaemonSet(setting, {
        path: `{${CONTAINER}.name}`,
        equals: container,
        else: `The container must be named \`${container}\`.`,
      }),
      ofDaemonSet(setting, {
        path: `{.spec.template.metadata.labels.${key}}`,
        equals: value,
        else: `The Pods must carry the label \`${key}=${value}\`.`,
      }),
      ...runsOnWorkers(setting),
    ],
    hints: [
      'There is no `kubectl create daemonset`, but a DaemonSet’s manifest is nearly a Deployment’s.',
      `\`${inNamespace(setting, `create deployment ${agent} --image=${images.current}`)} --dry-run=client -o yaml > ${file}\` gives you a start.`,
      'Change `kind`, and remove `replicas`, `strategy` and `status`. Then name the container, and add the label under `spec.template.metadata`.',
    ],
    solution: [createNamespace(setting), ...writing(setting, answer)],
    explanation:
      'A DaemonSet needs a selector, and a Pod template whose labels match it. It has no `replicas`: the nodes decide how many Pods there are. The control plane’s taint keeps it off that node, with nothing more to write.',
    pitfalls: [
      'Typing it all is slow. Start from `kubectl create deployment --dry-run=client -o yaml`, change `kind`, and remove `replicas`, `strategy` and `status`.',
      'That command names the container after its image.',
      'A label under the top `metadata` is on the DaemonSet alone. Pods get those of the template.',
    ],
    proof: [inNamespace(setting, `get pods -l ${key}=${value} -o wide`)],
    also: [
      trying({ selects: label, image: `docker.io/${images.current}` }),
      lines(
        createNamespace(setting),
        `${inNamespace(setting, `create deployment ${agent} --image=${images.current}`)} --dry-run=client -o yaml > ${file}`,
        `sed -i -E 's/Deployment/DaemonSet/; /replicas|strategy|status/d; s/^        name: .*/        name: ${container}/' ${file}`,
        `kubectl create -f ${file}`,
        patchSpec(setting, { template: { metadata: { labels: { [key]: value } } } }),
      ),
    ],
    wrong: [
      { run: trying({ ...answer, kind: 'Deployment' }), says: 'no DaemonSet' },
      { run: lines(trying({}), onDaemonSet(setting, 'label', `${key}=${value}`)), says: 'must carry' },
      { run: trying({ ...answer, pod: ['tolerations: [{ operator: Exists }]'] }), says: 'nowhere else' },
    ],
  };
};
