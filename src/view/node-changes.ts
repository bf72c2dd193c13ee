import { equal, type Json } from '../base/json';
import { matchesSelector } from '../cluster/api/selectors';
import { StatusError, type Api } from '../cluster/api/types';
import { isPodCurrent, podSpecOf, targetNodeOf } from '../cluster/controllers/daemonset/daemon-pods';
import { rolloutLimits } from '../cluster/controllers/daemonset/plan';
import { place, whyNot } from '../cluster/placement';
import { isPodActive } from '../cluster/pods';
import { planPreemption } from '../cluster/scheduler/preemption';
import { controllerOf, type DaemonSet, type Node, type Pod } from '../cluster/types';
import type { NodeChange } from '../protocol/diagram';
import { refusalInBrief, refusalOf } from './admission-gate';
import { changesBetween } from './file/changes';
import { nodesInOrder } from './nodes';
import { Subject } from './subject';

type Effect = Omit<NodeChange, 'node'>;

/** What the controller would do on each node if `before` became `after`. */
export function nodeChanges(
  api: Api,
  before: DaemonSet | undefined,
  after: DaemonSet,
  othersChange: boolean,
): NodeChange[] {
  const newTemplate = !equal(before?.spec.template, after.spec.template);
  const onDelete = after.spec.updateStrategy?.type === 'OnDelete';
  const startsRolling = !onDelete && before?.spec.updateStrategy?.type === 'OnDelete';
  if (!newTemplate && !startsRolling && !othersChange) return [];

  const subject = new Subject(api, after);
  const spec = podSpecOf(after);
  const podsOn = before ? subject.pods : orphansFor(api, after);
  const obstacle = obstacleFinder(subject, [...podsOn.values()].flat());
  const images = spec.containers.map(({ image }) => image).join(', ');
  const difference = before && newTemplate ? templateDifference(before, after) : 'its template is old';

  const effectOn = (node: Node): Effect | undefined => {
    const placement = place(node, spec);
    const pods = podsOn.get(node.metadata.name)?.filter(isPodActive) ?? [];
    if (pods.length === 0) return placement.shouldRun ? obstacle(node, { action: 'add', reason: images }) : undefined;
    if (!placement.shouldStay) return { action: 'remove', reason: whyNot(placement) ?? '' };
    if (pods.some((pod) => isPodCurrent(after, pod, subject.hash)) || !(newTemplate || startsRolling)) return undefined;
    if (onDelete) return { action: 'outdate', reason: 'OnDelete waits for you to delete it' };
    if (!placement.shouldRun) return { action: 'remove', reason: `it is old, and ${whyNot(placement)}` };
    return obstacle(node, { action: 'replace', reason: difference });
  };
  return nodesInOrder(api).flatMap((node) => {
    const effect = effectOn(node);
    return effect ? { node: node.metadata.name, ...effect } : [];
  });
}

/** The Pods that a new DaemonSet would adopt. */
function orphansFor(api: Api, { metadata, spec }: DaemonSet): Map<string, Pod[]> {
  const byNode = new Map<string, Pod[]>();
  for (const pod of api.list('Pod', { namespace: metadata.namespace })) {
    const node = targetNodeOf(pod);
    if (node && !controllerOf(pod) && matchesSelector(spec.selector, pod.metadata.labels))
      byNode.set(node, [...(byNode.get(node) ?? []), pod]);
  }
  return byNode;
}

/** Gives `effect` back, unless admission or the scheduler would stop the new Pod. */
function obstacleFinder(subject: Subject, oldPods: Pod[]): (node: Node, effect: Effect) => Effect {
  const admitted = subject.admission();
  // With the template's own affinity in place of the one for a single node, one filter serves every node.
  const pod =
    admitted instanceof StatusError
      ? undefined
      : { ...admitted, spec: { ...admitted.spec, affinity: podSpecOf(subject.daemonSet).affinity } };
  const surges = rolloutLimits(subject.daemonSet, 1).maxSurge > 0;
  const gone = surges ? [] : oldPods;
  const filter = pod && subject.schedulerFilter(pod, gone);
  return (node, effect) => {
    const refusal = refusalOf(subject, effect.action === 'replace' && !surges);
    if (refusal) return { action: 'blocked', reason: refusalInBrief(refusal) };
    const rejection = filter?.(node);
    if (!pod || !rejection) return effect;
    const room = rejection.resolvable && planPreemption(subject.api, pod, [node], subject.farReaching(), gone);
    if (!room || !('victims' in room)) return { action: 'blocked', reason: rejection.text };
    const victims = room.victims.map(({ metadata }) => metadata.name);
    return { ...effect, reason: `preempting ${victims.join(', ')}` };
  };
}

/** The new image, or else the names of the fields that differ. */
function templateDifference(before: DaemonSet, after: DaemonSet): string {
  const changes = changesBetween('PodTemplateSpec', before.spec.template as Json, after.spec.template as Json);
  const parts = changes.map(({ path, after: value }) => {
    const field = path[typeof path[2] === 'object' && path.length > 3 && path[1] !== 'volumes' ? 3 : 1];
    return field === 'image' && typeof value === 'string'
      ? `→ ${value}`
      : `new ${typeof field === 'string' ? field : 'template'}`;
  });
  return [...new Set(parts)].sort().reverse().join(', ');
}
