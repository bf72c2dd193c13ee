// The manifest and the nodes are sound, and something that the agent relies on is not.
import { type Fault, type FaultKind, inNamespace, patching } from '../fault';
import type { Baseline } from '../baseline';
import { REFUSED, UNREADY } from './nudges';

const ENFORCE = 'pod-security.kubernetes.io/enforce';

const refusals = (baseline: Baseline): string =>
  inNamespace(baseline, 'get events --field-selector reason=FailedCreate');
const restart = (baseline: Baseline): string => inNamespace(baseline, `rollout restart daemonset/${baseline.agent}`);

function configuring(baseline: Baseline, data: Record<string, string | null>): string {
  return `${inNamespace(baseline, `patch configmap ${baseline.agent}`)} -p '${JSON.stringify({ data })}'`;
}

const podSecurity: FaultKind = {
  name: 'pod-security',
  claims: [],
  make({ baseline, random }) {
    const level = random.pick(['baseline', 'restricted']);
    return {
      title: 'Pod Security refuses the Pods',
      cause: `The namespace was labelled to enforce the \`${level}\` level, which forbids hostPath volumes and host ports. Running Pods were left alone, so nobody noticed until one had to be replaced.`,
      symptom: { type: 'rollout' },
      breaks: [`kubectl label namespace ${baseline.namespace} ${ENFORCE}=${level}`],
      nudge: REFUSED,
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
      cause: `The ResourceQuota \`${name}\` allows ${pods} Pods, and there are ${pods + 1} workers. The Pods that existed could stay, but once one had gone, its replacement was refused.`,
      symptom: { type: 'rollout' },
      breaks: [inNamespace(baseline, `create quota ${name} --hard=pods=${pods}`)],
      nudge: REFUSED,
      evidence: [
        { run: refusals(baseline), shows: 'exceeded quota' },
        { run: inNamespace(baseline, 'get resourcequota'), shows: `${pods}/${pods}` },
      ],
      remedy: 'Raise the quota, with room for more nodes.',
      fix: [`${inNamespace(baseline, `patch resourcequota ${name}`)} -p '{"spec":{"hard":{"pods":"10"}}}'`],
      keeps: [
        {
          get: `resourcequota/${name}`,
          namespace: baseline.namespace,
          path: '{.spec.hard.pods}',
          matches: '.',
          else: 'The namespace no longer has a limit on its Pods. Put the limit back, and raise it instead of removing it.',
        },
      ],
      shortcuts: [{ run: inNamespace(baseline, `delete resourcequota ${name}`), says: 'raise it' }],
    };
  },
};

const missingAccount: FaultKind = {
  name: 'missing-account',
  claims: [],
  make: ({ baseline }) => ({
    title: 'A deleted ServiceAccount',
    cause: `The ServiceAccount \`${baseline.agent}\` was deleted. The API server refuses a Pod whose account does not exist, so there was no Pod to look at, only an event on the DaemonSet.`,
    symptom: { type: 'rollout' },
    breaks: [inNamespace(baseline, `delete serviceaccount ${baseline.agent}`)],
    nudge: REFUSED,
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
      cause: `The ConfigMap’s key \`log-level\` was renamed \`${key}\`. A container reads its environment once, as it starts, so only new Pods failed, with CreateContainerConfigError.`,
      symptom: { type: 'rollout' },
      breaks: [configuring(baseline, { 'log-level': null, [key]: 'info' })],
      nudge: UNREADY,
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
      cause: `The ConfigMap’s \`log-level\` was set to \`${value}\`, which the agent does not know. Running Pods kept the old value. The first new one exited as it started, again and again.`,
      symptom: { type: 'rollout' },
      breaks: [configuring(baseline, { 'log-level': value })],
      nudge: UNREADY,
      evidence: [
        { run: inNamespace(baseline, `logs -l app=${baseline.agent} --prefix`), shows: 'unknown log level' },
        { run: inNamespace(baseline, `describe configmap ${baseline.agent}`), shows: value },
      ],
      remedy: 'Correct the setting, and restart the Pods so that you do not have to wait for their next try.',
      fix: [configuring(baseline, { 'log-level': 'info' }), restart(baseline)],
      shortcuts: [
        {
          run: patching(baseline, 'containers/0/command', ['sh', '-c', 'touch /tmp/ready; sleep 9999']),
          says: 'script',
        },
      ],
    };
  },
};

function stoppedComponent(baseline: Baseline, component: string, effect: string): Omit<Fault, 'title' | 'nudge'> {
  const [home, away] = [`/etc/kubernetes/manifests/${component}.yaml`, `/etc/kubernetes/${component}.yaml`];
  const onControlPlane = (command: string): string => `docker exec ${baseline.controlPlane} ${command}`;
  return {
    cause: `The file that starts \`${component}\` was moved out of \`/etc/kubernetes/manifests\`, so the kubelet stopped it. ${effect}`,
    symptom: { type: 'rollout' },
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
    nudge:
      'Compare the DaemonSet’s `generation` with its `observedGeneration`. If they differ, the controller has not seen the release. Is it running?',
    ...stoppedComponent(
      baseline,
      'kube-controller-manager',
      'The API server stored the release, and nothing acted on it. Even the DaemonSet’s counts were out of date.',
    ),
  }),
};

const stoppedScheduler: FaultKind = {
  name: 'stopped-scheduler',
  claims: [],
  make: ({ baseline }) => ({
    title: 'No scheduler',
    nudge: 'A Pod is Pending, and has no events at all. The scheduler should have written one. Is it running?',
    ...stoppedComponent(
      baseline,
      'kube-scheduler',
      'The DaemonSet controller chooses a Pod’s node, but only the scheduler can assign the Pod to it, so the first new Pod stayed Pending.',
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
