import { byText } from '../base/json';
import { timestamp, type core, type KubeObject, type Node, type Pod } from './types';

export function podCondition(pod: Pod, type: string): core.PodCondition | undefined {
  return pod.status.conditions?.find((condition) => condition.type === type);
}

export function isPodReady(pod: Pod): boolean {
  return podCondition(pod, 'Ready')?.status === 'True';
}

/** When the Pod has been Ready for `minReadySeconds`, or Infinity if it is not Ready. */
export function availableAt(pod: Pod, minReadySeconds = 0): number {
  const ready = podCondition(pod, 'Ready');
  if (ready?.status !== 'True') return Infinity;
  if (minReadySeconds === 0) return 0;
  return ready.lastTransitionTime ? Date.parse(ready.lastTransitionTime) + minReadySeconds * 1000 : Infinity;
}

/** Succeeded or Failed: its containers will never run again. */
export function isPodTerminal(pod: Pod): boolean {
  return pod.status.phase === 'Succeeded' || pod.status.phase === 'Failed';
}

export function isDeleting(object: KubeObject): boolean {
  return object.metadata.deletionTimestamp !== undefined;
}

export function isPodActive(pod: Pod): boolean {
  return !isPodTerminal(pod) && !isDeleting(pod);
}

/** The API's copy of a static Pod. */
export function isMirrorPod(pod: Pod): boolean {
  return pod.metadata.annotations?.['kubernetes.io/config.mirror'] !== undefined;
}

/** The Pod's conditions with `condition` set. Its transition time moves only when its status does. */
export function withPodCondition(pod: Pod, condition: core.PodCondition, now: number): core.PodCondition[] {
  const conditions = pod.status.conditions ?? [];
  const old = podCondition(pod, condition.type);
  const lastTransitionTime = old?.status === condition.status ? old.lastTransitionTime : timestamp(now);
  const next = { ...condition, lastTransitionTime };
  return old ? conditions.map((each) => (each === old ? next : each)) : [...conditions, next];
}

export function nodeCondition(node: Node, type: string): core.NodeCondition | undefined {
  return node.status.conditions?.find((condition) => condition.type === type);
}

export function isNodeReady(node: Node): boolean {
  return nodeCondition(node, 'Ready')?.status === 'True';
}

/** Oldest first. Creation times are whole seconds, so names break ties. */
export function byAge(a: KubeObject, b: KubeObject): number {
  return byText(a.metadata.creationTimestamp, b.metadata.creationTimestamp) || byText(a.metadata.name, b.metadata.name);
}
