// The manifest and the nodes are sound, and something that the agent relies on is not.
import type { CheckData } from '../../protocol/lesson';
import { type Fault, type FaultKind, inNamespace, patching, type Sign } from '../fault';
import type { Baseline } from '../baseline';
import { inTemplate, not, refused, some, unready, unseenByController, unseenByScheduler, whileSo } from '../signs';

const ENFORCE = 'pod-security.kubernetes.io/enforce';

const refusals = (baseline: Baseline): string =>
  inNamespace(baseline, 'get events --field-selector reason=FailedCreate');
const restart = (baseline: Baseline): string => inNamespace(baseline, `rollout restart daemonset/${baseline.agent}`);

function configuring(baseline: Baseline, data: Record<string, string | null>): string {
  return `${inNamespace(baseline, `patch configmap ${baseline.agent}`)} -p '${JSON.stringify({ data })}'`;
}

function logLevelIs({ agent, namespace }: Baseline, equals: string): CheckData {
  return { get: `configmap/${agent}`, namespace, path: '{.data.log-level}', equals };
}

const podSecurity: FaultKind = {
  name: 'pod-security',
  claims: [],
  make({ baseline, random }) {
    const level = random.pick(['baseline', 'restricted']);
    return {
      title: 'Pod Security refuses the Pods',
      cause: `The namespace was labelled to enforce the \`${level}\` level, which forbids hostPath volumes and host ports. Running Pods are left alone, so nobody notices until one has to be created.`,
      symptom: { type: 'rollout' },
      breaks: [`kubectl label namespace ${baseline.namespace} ${ENFORCE}=${level}`],
      sign: whileSo(refused(baseline, 'violates PodSecurity'), {
        get: 'namespaces',
        selector: `${ENFORCE}=${level}`,
        fields: `metadata.name=${baseline.namespace}`,
      }),
      evidence: [
        { run: refusals(baseline), shows: 'violates PodSecurity' },
        { run: `kubectl get namespace ${baseline.namespace} --show-labels`, shows: level },
      ],
      remedy:
        'This agent needs access to its node, so set its namespace to `privileged`. Leave the other namespaces as they are.',
      fix: [`kubectl label namespace ${baseline.namespace} ${ENFORCE}=privileged --overwrite`],
      shortcuts: [{ run: `kubectl label namespaces --all ${ENFORCE}=privileged --overwrite`, says: '`default`' }],
      alternatives: [`kubectl label namespace ${baseline.namespace} ${ENFORCE}-`],
    };
  },
};

const tightQuota: FaultKind = {
  name: 'tight-quota',
  claims: [],
  make({ baseline, random }) {
    const name = random.pick(['budget', 'pod-limit', 'team-quota']);
    const pods = baseline.workers.length - 1;
    return {
      title: 'A quota that is one Pod short',
      cause: `The ResourceQuota \`${name}\` allowed ${pods} Pods, and there are ${pods + 1} workers. Pods that exist may stay, but a new one that would exceed a quota is refused.`,
      symptom: { type: 'rollout' },
      breaks: [inNamespace(baseline, `create quota ${name} --hard=pods=${pods}`)],
      sign: whileSo(refused(baseline, 'exceeded quota'), {
        get: `resourcequota/${name}`,
        namespace: baseline.namespace,
        path: '{.status.used.pods}/{.spec.hard.pods}',
        equals: `${pods}/${pods}`,
      }),
      evidence: [
        { run: refusals(baseline), shows: 'exceeded quota' },
        { run: inNamespace(baseline, 'get resourcequota'), shows: `${pods}/${pods}` },
      ],
      remedy: 'Raise the quota, with room for more nodes.',
      fix: [`${inNamespace(baseline, `patch resourcequota ${name}`)} -p '{"spec":{"hard":{"pods":"10"}}}'`],
      keeps: some({ get: 'resourcequotas', namespace: baseline.namespace }, '{.spec.hard.pods}', '.').map((check) => ({
        ...check,
        else: 'The namespace no longer has a limit on its Pods. Put the limit back, and raise it instead of removing it.',
      })),
      shortcuts: [{ run: inNamespace(baseline, `delete resourcequota ${name}`), says: 'raise it' }],
    };
  },
};

const missingAccount: FaultKind = {
  name: 'missing-account',
  claims: [],
  make: ({ baseline }) => ({
    title: 'A deleted ServiceAccount',
    cause: `The ServiceAccount \`${baseline.agent}\` was deleted. The API server refuses a Pod whose account does not exist, so there is no Pod to look at, only an event on the DaemonSet.`,
    symptom: { type: 'rollout' },
    breaks: [inNamespace(baseline, `delete serviceaccount ${baseline.agent}`)],
    sign: whileSo(
      refused(baseline, 'serviceaccount'),
      not({ get: `serviceaccount/${baseline.agent}`, namespace: baseline.namespace }),
    ),
    evidence: [{ run: refusals(baseline), shows: `serviceaccount "${baseline.agent}" not found` }],
    remedy: 'Create the account again.',
    fix: [inNamespace(baseline, `create serviceaccount ${baseline.agent}`)],
    shortcuts: [{ run: patching(baseline, 'serviceAccountName', 'default'), says: 'ServiceAccount' }],
  }),
};

const renamedKey: FaultKind = {
  name: 'renamed-key',
  claims: ['the ConfigMap'],
  make({ baseline, random }) {
    const key = random.pick(['logLevel', 'log_level', 'LOG_LEVEL']);
    return {
      title: 'A renamed key in the ConfigMap',
      cause: `The ConfigMap’s key \`log-level\` was renamed \`${key}\`. A container reads its environment once, as it starts, so only new Pods fail, with CreateContainerConfigError.`,
      symptom: { type: 'rollout' },
      breaks: [configuring(baseline, { 'log-level': null, [key]: 'info' })],
      sign: whileSo(
        unready(baseline, 'CreateContainerConfigError'),
        logLevelIs(baseline, ''),
        inTemplate(baseline, 'containers[*].env', '"log-level"'),
      ),
      evidence: [
        {
          run: inNamespace(baseline, 'get events --field-selector reason=Failed'),
          shows: "couldn't find key log-level",
        },
        { run: inNamespace(baseline, `describe configmap ${baseline.agent}`), shows: key },
      ],
      remedy: 'Put the key back, and restart the Pods so that you do not have to wait for their next try.',
      fix: [configuring(baseline, { 'log-level': 'info' }), restart(baseline)],
      shortcuts: [
        { run: patching(baseline, 'containers/0/env', [{ name: 'LOG_LEVEL', value: 'info' }]), says: 'ConfigMap' },
      ],
      alternatives: [patching(baseline, 'containers/0/env/0/valueFrom/configMapKeyRef/key', key)],
    };
  },
};

const badSetting: FaultKind = {
  name: 'bad-setting',
  claims: ['the ConfigMap'],
  make({ baseline, random }) {
    const value = random.pick(['verbose', 'INFO', 'warning']);
    return {
      title: 'A setting that crashes the agent',
      cause: `The ConfigMap’s \`log-level\` was set to \`${value}\`, which the agent does not know. A running Pod keeps the old value. A new one exits as it starts, again and again.`,
      symptom: { type: 'rollout' },
      breaks: [configuring(baseline, { 'log-level': value })],
      sign: whileSo(unready(baseline, '"exitCode":1\\b'), logLevelIs(baseline, value)),
      evidence: [
        { run: inNamespace(baseline, `logs -l app=${baseline.agent} --prefix`), shows: 'unknown log level' },
        { run: inNamespace(baseline, `describe configmap ${baseline.agent}`), shows: value },
      ],
      remedy: 'Correct the setting, and restart the Pods so that you do not have to wait for their next try.',
      fix: [configuring(baseline, { 'log-level': 'info' }), restart(baseline)],
      cured: [
        {
          ...not(logLevelIs(baseline, value)),
          else: `The ConfigMap still has \`log-level: ${value}\`. Correct the setting there, and leave the agent’s script and variables as they were.`,
        },
      ],
      shortcuts: [
        {
          run: patching(baseline, 'containers/0/command', ['sh', '-c', 'touch /tmp/ready; sleep 9999']),
          says: 'script',
        },
        { run: patching(baseline, 'containers/0/env/-', { name: 'LOG_LEVEL', value: 'info' }), says: 'ConfigMap' },
      ],
    };
  },
};

function stoppedComponent(baseline: Baseline, component: string, sign: Sign, effect: string): Omit<Fault, 'title'> {
  const [home, away] = [`/etc/kubernetes/manifests/${component}.yaml`, `/etc/kubernetes/${component}.yaml`];
  const onControlPlane = (command: string): string => `docker exec ${baseline.controlPlane} ${command}`;
  return {
    cause: `The file that starts \`${component}\` was moved out of \`/etc/kubernetes/manifests\`, so the kubelet stopped it. ${effect}`,
    symptom: { type: 'rollout' },
    sign: whileSo(sign, not({ get: `pod/${component}-${baseline.controlPlane}`, namespace: 'kube-system' })),
    harm: { node: baseline.controlPlane, workloads: [component] },
    breaks: [onControlPlane(`mv ${home} ${away}`)],
    evidence: [
      { run: 'kubectl get pods -n kube-system -l tier=control-plane', shows: 'kube-apiserver' },
      { run: onControlPlane('ls /etc/kubernetes'), shows: `${component}.yaml` },
    ],
    remedy: 'Move the manifest back.',
    fix: [onControlPlane(`mv ${away} ${home}`)],
  };
}

const stoppedControllers: FaultKind = {
  name: 'stopped-controllers',
  claims: ['every Pod', 'the controller'],
  make: ({ baseline }) => ({
    title: 'No controller manager',
    ...stoppedComponent(
      baseline,
      'kube-controller-manager',
      unseenByController(baseline),
      'The API server stored the release, and nothing acted on it. Even the DaemonSet’s counts were out of date.',
    ),
  }),
};

const stoppedScheduler: FaultKind = {
  name: 'stopped-scheduler',
  claims: [],
  make: ({ baseline }) => ({
    title: 'No scheduler',
    ...stoppedComponent(
      baseline,
      'kube-scheduler',
      unseenByScheduler(baseline),
      'The DaemonSet controller chooses a Pod’s node, but only the scheduler can assign the Pod to it, so without it a new Pod stays Pending.',
    ),
  }),
};

export const SURROUNDING_FAULTS: FaultKind[] = [
  podSecurity,
  tightQuota,
  missingAccount,
  renamedKey,
  badSetting,
  stoppedScheduler,
  stoppedControllers,
];
