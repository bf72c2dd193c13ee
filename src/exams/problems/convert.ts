import { inNamespace, ofDaemonSet } from '../../drills/fault';
import type { CheckData } from '../../protocol/lesson';
import { CONTAINER, exists, hasImage, POD, runsOnWorkers } from '../checks';
import { applyingWith, createNamespace, lines, manifestOf, type Parts } from '../commands';
import type { ProblemMaker } from '../problem';

export const convert: ProblemMaker = (setting, random) => {
  const { agent, namespace, file, images } = setting;
  const replicas = 2 + random.below(2);
  const [region, cpu] = [random.pick(['north', 'east', 'west']), `${10 * (2 + random.below(7))}m`];
  const template: Parts = {
    pod: [`serviceAccountName: ${agent}`],
    container: ['env:', '  - name: REGION', `    value: ${region}`, 'resources:', '  requests:', `    cpu: ${cpu}`],
  };
  const spec = [`replicas: ${replicas}`, 'strategy:', '  type: Recreate'];
  const remove = inNamespace(setting, `delete deployment ${agent}`);
  const keeps = (part: string, path: string, equals: string): CheckData =>
    ofDaemonSet(setting, { path: `{${path}}`, equals, else: `The Pods must keep the Deployment’s ${part}.` });
  return {
    context: `The Deployment \`${agent}\`, in the namespace \`${namespace}\`, runs an agent that every worker needs, but some have none. Its manifest is \`${file}\`.`,
    requirements: [
      'Replace it with a DaemonSet of the same name, in the same namespace.',
      'The Pods must keep their labels and all of their settings.',
      'It must run on every worker, and not on the control plane.',
      'Leave nothing of the Deployment behind.',
    ],
    goal: `Turn the Deployment \`${agent}\` into a DaemonSet.`,
    file: manifestOf(setting, { ...template, kind: 'Deployment', spec }),
    setup: [
      createNamespace(setting),
      inNamespace(setting, `create serviceaccount ${agent}`),
      `kubectl apply -f ${file}`,
    ],
    checks: [
      exists(setting),
      hasImage(setting, images.current, 'The Pods must keep the Deployment’s image.'),
      keeps('labels', '.spec.template.metadata.labels.app', agent),
      keeps('ServiceAccount', `${POD}.serviceAccountName`, agent),
      keeps('environment', `${CONTAINER}.env[?(@.name=="REGION")].value`, region),
      keeps('requests', `${CONTAINER}.resources.requests.cpu`, cpu),
      { get: 'deployments', namespace, count: 0, waiting: true, else: 'The Deployment is still there.' },
      ...[
        { get: 'replicasets', count: 0 },
        { get: 'pods', selector: 'pod-template-hash', count: 0 },
      ].map((check) => ({ ...check, namespace, waiting: true, else: 'Something of the Deployment is left behind.' })),
      ...runsOnWorkers(setting),
    ],
    hints: [
      'An object’s kind cannot be changed. You create one object, and delete the other.',
      'The two kinds share `selector` and `template`. `kubectl explain daemonset.spec` shows which of the file’s fields a DaemonSet lacks.',
      'In the file, change `kind`, and remove `replicas` and `strategy`. Apply it, and then delete the Deployment.',
    ],
    solution: [
      `sed -i -e 's/kind: Deployment/kind: DaemonSet/' -e '/replicas:/d' -e '/strategy:/,/type:/d' ${file}`,
      `kubectl apply -f ${file}`,
      inNamespace(setting, `rollout status daemonset/${agent}`),
      remove,
    ],
    explanation:
      'The selector and the Pod template carry over as they are. Only `kind` changes, and `replicas` and `strategy` go. Deleting the Deployment last means that no worker loses an agent that it had.',
    pitfalls: [
      'Applying the changed file does not remove the Deployment. The two kinds may share a name.',
      'Scaling the Deployment to zero leaves it there.',
      'Writing the DaemonSet anew, and missing a setting of the old Pods.',
    ],
    proof: [inNamespace(setting, 'get deployments,replicasets,daemonsets,pods')],
    also: [lines(remove, applyingWith(setting, { ...template, selects: `name: ${agent}`, labels: [`app: ${agent}`] }))],
    wrong: [
      {
        run: lines(applyingWith(setting, template), inNamespace(setting, `scale deployment ${agent} --replicas=0`)),
        says: 'still there',
      },
      { run: lines(applyingWith(setting, template), `${remove} --cascade=orphan`), says: 'left behind' },
      { run: lines(remove, applyingWith(setting)), says: 'must keep' },
    ],
  };
};
