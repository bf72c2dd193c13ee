import { byText } from '../base/json';
import type { ApiReader } from '../cluster/api/types';
import { isDeleting, isPodReady, isPodTerminal, nodeCondition } from '../cluster/pods';
import { controllerOf, type core, type Node, type Pod } from '../cluster/types';
import { podStatus } from '../kubectl/printers/pod-status';
import type { NodeView, OtherPod, PodState, Verdict } from '../protocol/diagram';
import type { Naming } from '../protocol/node-names';
import { isTroubled } from './kubelet-gate';
import { isControlPlane, POOL_LABELS } from './pools';

const MOST_OTHER_PODS = 8;
/** Kubernetes' own, and those that a cloud provider puts on every node. */
const BUILT_IN_LABEL =
  /^([^/]*\.)?((kubernetes|k8s|gke|eksctl)\.io|(amazonaws|google|azure|digitalocean)\.com|k8s\.aws|karpenter\.sh)\/|^(agentpool|storageprofile|storagetier)$/;
const SYSTEM_NAMESPACES = ['kube-system', 'local-path-storage'];

/** By name, with `worker2` before `worker10`. */
export function nodesInOrder(api: ApiReader): Node[] {
  return api
    .list('Node')
    .map((node) => ({ node, key: node.metadata.name.replace(/\d+/g, (digits) => digits.padStart(8, '0')) }))
    .sort((a, b) => byText(a.key, b.key))
    .map(({ node }) => node);
}

/** Up to the last dash that all names share, such as `devops-cluster-`, as long as a word is left of each. */
export function commonPrefix(names: string[]): string {
  const words = names[0]?.replace(/-control-plane\d*$/, '-').split('-') ?? [];
  const prefixes = words.map((_, count) => words.slice(0, count).join('-') + (count > 0 ? '-' : ''));
  return (
    prefixes.findLast((prefix) =>
      names.every((name) => name.startsWith(prefix) && /^[a-z]./.test(name.slice(prefix.length))),
    ) ?? ''
  );
}

export function namingOf(names: string[]): Naming {
  const hosts = names.map((name) => name.replace(/\..*/, ''));
  // The first number of an address names nothing.
  const dropsDomain =
    names.some((name) => name.includes('.')) &&
    new Set(hosts).size === names.length &&
    hosts.every((host) => /[a-z]/.test(host));
  return dropsDomain ? { namePrefix: commonPrefix(hosts), dropsDomain } : { namePrefix: commonPrefix(names) };
}

/** The label keys that a Pod spec chooses nodes by. */
export function selectingKeys({ nodeSelector = {}, affinity }: core.PodSpec): string[] {
  const terms = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  return [
    ...Object.keys(nodeSelector),
    ...terms.flatMap(({ matchExpressions = [] }) => matchExpressions.map(({ key }) => key)),
  ];
}

/** What a node is like whatever the DaemonSet. Labels with one of `keys` come first. */
export function nodeFacts(
  node: Node,
  keys: Set<string>,
): Pick<NodeView, 'name' | 'controlPlane' | 'status' | 'cordoned' | 'labels'> {
  const { name, labels = {} } = node.metadata;
  const ready = nodeCondition(node, 'Ready');
  const poolKey = POOL_LABELS.find((key) => Object.hasOwn(labels, key));
  return {
    name,
    controlPlane: isControlPlane(node),
    status: !ready ? 'Unknown' : ready.status === 'True' ? 'Ready' : 'NotReady',
    cordoned: node.spec.unschedulable === true,
    labels: Object.entries(labels)
      .map(([key, value]) => ({ key, value, relevant: keys.has(key) || key === poolKey || !BUILT_IN_LABEL.test(key) }))
      .sort((a, b) => Number(keys.has(b.key)) - Number(keys.has(a.key)) || byText(a.key, b.key)),
  };
}

/** Without a verdict it goes only by what `kubectl get pods` shows, where a stuck Pod can look to be starting. */
export function podState(pod: Pod, verdict?: Verdict): PodState {
  if (isDeleting(pod)) return 'terminating';
  if (verdict?.gates.some(({ name, result }) => result === 'failed' && (name === 'scheduler' || name === 'kubelet')))
    return 'failing';
  if (isPodReady(pod)) return 'ready';
  const { initContainerStatuses = [], containerStatuses = [] } = pod.status;
  const troubled =
    initContainerStatuses.some((each) => isTroubled(each, true)) ||
    containerStatuses.some((each) => isTroubled(each, false));
  return troubled || isPodTerminal(pod) ? 'failing' : 'starting';
}

/** Such as `Deployment web`, or `Pod` for one with no controller. */
export function ownerOf(api: ApiReader, pod: Pod): string {
  const owner = controllerOf(pod);
  const parent = owner && api.byUid(owner.uid);
  const top = (parent && controllerOf(parent)) ?? owner;
  return top ? `${top.kind} ${top.name}` : 'Pod';
}

/** The Pods on a node that belong neither to a DaemonSet nor to the cluster's own machinery. */
export function otherPodsOn(api: ApiReader, node: Node): Pick<NodeView, 'otherPods' | 'otherPodCount'> {
  const pods = api
    .podsOn(node.metadata.name)
    .filter(
      (pod) => controllerOf(pod)?.kind !== 'DaemonSet' && !SYSTEM_NAMESPACES.includes(pod.metadata.namespace ?? ''),
    );
  const otherPods = pods.slice(0, MOST_OTHER_PODS).map((pod): OtherPod => {
    const { namespace = '', name } = pod.metadata;
    return { namespace, name, status: podStatus(pod).status, owner: ownerOf(api, pod) };
  });
  return { otherPods, otherPodCount: pods.length };
}
