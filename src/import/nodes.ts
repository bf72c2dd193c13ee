// Nodes that a dump's Pods run on but that it lacks, and what any Node needs to be usable.

import { podRequests } from '../cluster/api/pod-resources';
import { labelValue, qualifiedName } from '../cluster/api/validation/names';
import { isMirrorPod, isPodTerminal, nodeCondition } from '../cluster/pods';
import { isTolerated } from '../cluster/taints';
import { controllerOf, type core, type Node, type Pod } from '../cluster/types';
import type { Dump } from './dump';

const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';

/** The room that a guessed node has beyond its Pods' requests, which is the size of the lab's own nodes. */
const SPARE = { cpu: 2, memory: 8 * 2 ** 30, pods: 110 };

/** Labels that satisfy the spec's selector, and the first term of its affinity. */
function labelsFor({ nodeSelector, affinity }: core.PodSpec): [string, string][] {
  const [term] = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  const required = term?.matchExpressions?.filter(({ operator }) => operator === 'In' || operator === 'Exists') ?? [];
  return [
    ...required.map(({ key, values }): [string, string] => [key, values?.[0] ?? '']),
    ...Object.entries(nodeSelector ?? {}),
  ];
}

function guessNode(dump: Dump, name: string, pods: Pod[]): void {
  const specs = pods.flatMap((pod) => {
    const owner = controllerOf(pod);
    const daemonSet = owner?.kind === 'DaemonSet' && dump.get('DaemonSet', pod.metadata.namespace, owner.name);
    return [(daemonSet && daemonSet.spec.template.spec) || pod.spec, pod.spec];
  });
  const isControlPlane = pods.some(({ metadata }) => metadata.name === `kube-apiserver-${name}`);
  const taint = { key: CONTROL_PLANE, effect: 'NoSchedule' };
  const isTainted = isControlPlane && pods.every((pod) => isMirrorPod(pod) || isTolerated(taint, pod.spec.tolerations));
  const labels = {
    'kubernetes.io/hostname': name,
    'kubernetes.io/os': 'linux',
    ...(isControlPlane && { [CONTROL_PLANE]: '' }),
    ...Object.fromEntries(specs.flatMap(labelsFor)),
  };
  const amounts = new Map(Object.entries({ ...SPARE, pods: SPARE.pods + pods.length }));
  for (const [resource, amount] of pods.flatMap(({ spec }) => Object.entries(podRequests(spec))))
    amounts.set(resource, (amounts.get(resource) ?? 0) + amount);
  const allocatable = Object.fromEntries(
    [...amounts].map(([resource, amount]) => [resource, String(Math.ceil(amount))]),
  );
  const address = pods.find(({ status }) => status.hostIP)?.status.hostIP;
  const addresses = address && [{ type: 'InternalIP', address }];
  dump.supply('Node', {
    metadata: { name, labels },
    spec: isTainted ? { taints: [taint] } : {},
    status: { allocatable, addresses },
  });
}

function complete(node: Node): void {
  const { metadata, status } = node;
  // The API server would refuse every later write to the Node. A guessed hostname may be too long, for one.
  const isValid = ([key, value]: [string, string]): boolean =>
    [...qualifiedName(key), ...labelValue(value)].length === 0;
  metadata.labels = Object.fromEntries(Object.entries(metadata.labels ?? {}).filter(isValid));
  status.allocatable ??= status.capacity ?? { cpu: '2', memory: '8Gi' };
  status.allocatable.pods ??= String(SPARE.pods);
  status.capacity ??= status.allocatable;
  if (!nodeCondition(node, 'Ready'))
    status.conditions = [...(status.conditions ?? []), { type: 'Ready', status: 'True' }];
}

export function supplyNodes(dump: Dump): void {
  const lacking = new Map<string, Pod[]>();
  for (const pod of dump.list('Pod')) {
    const { nodeName } = pod.spec;
    if (nodeName && !isPodTerminal(pod) && !dump.get('Node', undefined, nodeName))
      lacking.set(nodeName, [...(lacking.get(nodeName) ?? []), pod]);
  }
  for (const [name, pods] of lacking) guessNode(dump, name, pods);
  for (const node of dump.list('Node')) complete(node);
}
