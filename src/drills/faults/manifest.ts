// The release's manifest has a slip in it.
import { VERSION } from '../baseline';
import { type FaultKind, inNamespace, mistype, ofDaemonSet, patching, podsOn, whyPending } from '../fault';
import {
  hasTaint,
  inTemplate,
  noNodeWanted,
  not,
  notReplaced,
  notWanted,
  tolerates,
  unready,
  unscheduled,
  whileSo,
} from '../signs';

const selectorTypo: FaultKind = {
  name: 'selector-typo',
  claims: ['every Pod'],
  make({ baseline, random }) {
    const { key, value } = baseline.label;
    const typed = mistype(value, random);
    return {
      title: 'A typo in the node selector',
      cause: `The release selected \`${key}=${typed}\`, and the nodes have \`${key}=${value}\`. No node matched, so the controller deleted every Pod at once: \`maxUnavailable\` limits only replacements.`,
      symptom: { type: 'everywhere' },
      slip: { right: `${key}: ${value}`, wrong: `${key}: ${typed}` },
      sign: whileSo(noNodeWanted(baseline), inTemplate(baseline, `nodeSelector.${key}`, `^${typed}$`)),
      evidence: [
        { run: inNamespace(baseline, 'get daemonset'), shows: `${key}=${typed}` },
        { run: `kubectl get nodes -L ${key}`, shows: value },
      ],
      remedy: 'Correct the selector.',
      cured: [
        {
          get: 'nodes',
          selector: `${key}=${typed}`,
          count: 0,
          else: 'The nodes now have the manifest’s typo, and other workloads select that label too. Correct the manifest instead.',
        },
      ],
      shortcuts: [{ run: `kubectl label nodes -l ${key} ${key}=${typed} --overwrite`, says: 'typo' }],
    };
  },
};

const affinityTypo: FaultKind = {
  name: 'affinity-typo',
  claims: ['every Pod'],
  make({ baseline, random }) {
    const [right, wrong] = random.pick([
      ['linux', 'Linux'],
      ['kubernetes.io/os', 'kubernetes.io/OS'],
      ['kubernetes.io/os', 'kubernetes.io/arch'],
    ] as const);
    return {
      title: 'A node affinity that matches nothing',
      cause: `The release’s node affinity had \`${wrong}\` where it needs \`${right}\`. No node matched, so the controller deleted every Pod. \`kubectl get\` and \`describe\` do not show an affinity.`,
      symptom: { type: 'everywhere' },
      slip: { right, wrong },
      sign: whileSo(noNodeWanted(baseline), inTemplate(baseline, 'affinity', `"${wrong}"`)),
      evidence: [
        {
          run: `${inNamespace(baseline, `get daemonset ${baseline.agent}`)} -o yaml | grep -A8 ' affinity:'`,
          shows: wrong,
        },
        { run: 'kubectl get nodes --show-labels', shows: 'kubernetes.io/os=linux' },
      ],
      remedy: 'Correct the affinity.',
      shortcuts: [{ run: patching(baseline, 'affinity'), says: 'node affinity' }],
    };
  },
};

const tolerationMismatch: FaultKind = {
  name: 'toleration-mismatch',
  claims: ['the controller'],
  make({ baseline, random }) {
    const { node, key, value } = baseline.reserved;
    const taint = `${key}=${value}:NoExecute`;
    const slip = random.pick([
      { right: 'effect: NoExecute', wrong: 'effect: NoSchedule' },
      { right: `value: ${value}`, wrong: `value: ${mistype(value, random)}` },
    ]);
    return {
      title: 'A toleration that does not quite match',
      cause: `\`${node}\` has the taint \`${taint}\`, and the release’s toleration said \`${slip.wrong}\`. Key, value and effect must all match.`,
      symptom: { type: 'node', node },
      slip,
      sign: whileSo(notWanted(node), hasTaint(node, taint), not(tolerates(baseline, taint))),
      evidence: [
        { run: `kubectl describe node ${node} | grep Taints`, shows: taint },
        {
          run: `${inNamespace(baseline, `get daemonset ${baseline.agent}`)} -o yaml | grep -A3 ' tolerations:'`,
          shows: slip.wrong,
        },
      ],
      remedy: 'Correct the toleration. The taint is there on purpose.',
      shortcuts: [
        { run: `kubectl taint node ${node} ${key}-`, says: 'reserve' },
        {
          run: patching(baseline, 'tolerations', [{ key, value, effect: 'NoExecute', tolerationSeconds: 3600 }]),
          says: 'evicted',
        },
      ],
      alternatives: [patching(baseline, 'tolerations', [{ key, operator: 'Exists' }])],
    };
  },
};

const wrongTag: FaultKind = {
  name: 'wrong-tag',
  claims: [],
  make({ baseline, random }) {
    const image = `busybox:${random.pick(['1.63', '13.6', 'v1.36', '1.36-slim'])}`;
    return {
      title: 'An image that does not exist',
      cause: `The release named \`${image}\`, a tag that the registry does not have. A Pod whose image cannot be pulled never becomes ready, and a rolling update waits for it.`,
      symptom: { type: 'rollout' },
      slip: { right: 'busybox:1.36', wrong: image },
      sign: whileSo(
        unready(baseline, 'ErrImagePull|ImagePullBackOff'),
        inTemplate(baseline, 'containers[*].image', `^${image}$`),
      ),
      evidence: [
        { run: `${inNamespace(baseline, 'describe pods')} | grep -E '^Name:|Image:|Reason:|Failed'`, shows: image },
        {
          run: inNamespace(baseline, `rollout history daemonset/${baseline.agent} --revision=1`),
          shows: 'busybox:1.36',
        },
      ],
      remedy: 'Use the tag that the last release had.',
      shortcuts: [
        { run: inNamespace(baseline, `set image daemonset/${baseline.agent} agent=alpine:3.20`), says: 'image' },
      ],
      alternatives: [inNamespace(baseline, `set image daemonset/${baseline.agent} agent=busybox:1.37`)],
    };
  },
};

const wrongUnit: FaultKind = {
  name: 'wrong-unit',
  claims: [],
  make({ baseline, random }) {
    const [resource, right, wrong] = random.pick([
      ['cpu', '250m', '250M'],
      ['memory', '64Mi', '64Gi'],
    ] as const);
    return {
      title: 'A request in the wrong unit',
      cause: `The release requested \`${resource}: ${wrong}\` where it meant \`${right}\`. No node has that much, so such a Pod stays Pending, and a rolling update waits for it.`,
      symptom: { type: 'rollout' },
      slip: { right: `${resource}: ${right}`, wrong: `${resource}: ${wrong}` },
      sign: whileSo(
        unscheduled(baseline, `Insufficient ${resource}`),
        inTemplate(baseline, `containers[*].resources.requests.${resource}`, `^${wrong}$`),
      ),
      evidence: [
        {
          run: whyPending(baseline),
          shows: `Insufficient ${resource}`,
        },
        { run: `${inNamespace(baseline, `describe daemonset ${baseline.agent}`)} | grep -A2 Requests`, shows: wrong },
      ],
      remedy: 'Correct the request.',
      shortcuts: [{ run: patching(baseline, 'containers/0/resources'), says: 'requests' }],
    };
  },
};

const wrongProbe: FaultKind = {
  name: 'wrong-probe',
  claims: [],
  make({ baseline, random }) {
    const path = random.pick(['/tmp/healthy', '/run/ready', '/tmp/started']);
    return {
      title: 'A readiness probe that cannot pass',
      cause: `The release’s probe read \`${path}\`, and the agent writes \`/tmp/ready\`. Such a Pod runs but is never ready, and a rolling update waits for it.`,
      symptom: { type: 'rollout' },
      slip: { right: 'cat, /tmp/ready', wrong: `cat, ${path}` },
      sign: whileSo(
        unready(baseline, '"running".* {}$', { reason: 'Unhealthy', message: path }),
        inTemplate(baseline, 'containers[*].readinessProbe', path),
      ),
      evidence: [{ run: inNamespace(baseline, 'get events --field-selector reason=Unhealthy'), shows: path }],
      remedy: 'Make the probe read the file that the agent writes.',
      shortcuts: [
        { run: patching(baseline, 'containers/0/readinessProbe'), says: 'readiness probe' },
        { run: patching(baseline, 'containers/0/readinessProbe/exec/command', ['true']), says: 'says nothing' },
      ],
    };
  },
};

const onDelete: FaultKind = {
  name: 'on-delete',
  claims: ['every Pod'],
  make: ({ baseline }) => ({
    title: 'An update strategy of OnDelete',
    cause:
      'The release also changed the update strategy to `OnDelete`. Under it the controller records a new revision, and replaces a Pod only when somebody deletes it.',
    symptom: { type: 'rollout' },
    slip: { right: 'type: RollingUpdate', wrong: 'type: OnDelete' },
    sign: whileSo(
      notReplaced(baseline),
      ofDaemonSet(baseline, { path: '{.spec.updateStrategy.type}', equals: 'OnDelete' }),
    ),
    evidence: [
      {
        run: `${inNamespace(baseline, `get daemonset ${baseline.agent}`)} -o jsonpath='{.spec.updateStrategy.type}{"\\n"}'`,
        shows: 'OnDelete',
      },
    ],
    remedy: 'Go back to a rolling update. Deleting the Pods one at a time would also work.',
    cured: [
      {
        get: 'pods',
        namespace: baseline.namespace,
        selector: `app=${baseline.agent},${VERSION}=${baseline.versions.old}`,
        count: 0,
        else: `A Pod has only been relabelled, and still runs ${baseline.versions.old}.`,
      },
    ],
    shortcuts: [{ run: `kubectl delete -f ${baseline.file}\nkubectl apply -f ${baseline.file}`, says: 'made again' }],
    alternatives: [baseline.workers.map((node) => podsOn(baseline, 'delete', node)).join('\n')],
  }),
};

export const MANIFEST_FAULTS: FaultKind[] = [
  selectorTypo,
  affinityTypo,
  tolerationMismatch,
  wrongTag,
  wrongUnit,
  wrongProbe,
  onDelete,
];
