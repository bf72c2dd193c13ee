import { equal } from '../../../base/json';
import { TEMPLATE_GENERATION } from '../../api/kinds/daemonset';
import type { ApiReader } from '../../api/types';
import { daemonTolerations } from '../../placement';
import { byAge, isDeleting, isPodTerminal } from '../../pods';
import { controllerOf, isKind, type ControllerRevision, type core, type DaemonSet, type Pod } from '../../types';
import { podFromTemplate, type NewPod } from '../pod-control';
import { templateHash, withLabels } from '../templates';

export const REVISION_LABEL = 'controller-revision-hash';
export const GENERATION_LABEL = 'pod-template-generation';

/** The API server counts template changes in this annotation. */
export function templateGeneration(daemonSet: DaemonSet): string | undefined {
  return daemonSet.metadata.annotations?.[TEMPLATE_GENERATION];
}

export function podSpecOf(daemonSet: DaemonSet): core.PodSpec {
  return daemonSet.spec.template.spec as core.PodSpec;
}

/** A revision's data: the patch that brings its template back. */
export function revisionData(daemonSet: DaemonSet): object {
  return { spec: { template: { $patch: 'replace', ...daemonSet.spec.template } } };
}

/** Lowest revision number first. */
export function revisionsOf(api: ApiReader, daemonSet: DaemonSet): ControllerRevision[] {
  return api
    .list('ControllerRevision', { namespace: daemonSet.metadata.namespace })
    .filter((revision) => controllerOf(revision)?.uid === daemonSet.metadata.uid)
    .sort((a, b) => a.revision - b.revision);
}

/** The hash that the template's Pods carry, also for a template that the controller has not seen yet. */
export function currentHash(api: ApiReader, daemonSet: DaemonSet): string {
  const data = revisionData(daemonSet);
  const current = revisionsOf(api, daemonSet).findLast((revision) => equal(revision.data, data));
  return (
    current?.metadata.labels?.[REVISION_LABEL] ?? templateHash(daemonSet.spec.template, daemonSet.status.collisionCount)
  );
}

/** A Pod is up to date if its hash label or its generation label matches, so an adopted Pod may match by chance. */
export function isPodCurrent(daemonSet: DaemonSet, pod: Pod, hash: string): boolean {
  const labels = pod.metadata.labels ?? {};
  const generation = templateGeneration(daemonSet);
  return labels[REVISION_LABEL] === hash || (generation !== undefined && labels[GENERATION_LABEL] === generation);
}

/** The Pod that the controller creates for a node. The scheduler binds it, held to that node by affinity. */
export function daemonPodFor(daemonSet: DaemonSet, nodeName: string, hash: string): NewPod {
  const spec = podSpecOf(daemonSet);
  const generation = templateGeneration(daemonSet);
  const labels = { [REVISION_LABEL]: hash, ...(generation !== undefined && { [GENERATION_LABEL]: generation }) };
  const nodeSelectorTerms = [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [nodeName] }] }];
  const nodeAffinity = {
    ...spec.affinity?.nodeAffinity,
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms },
  };
  return podFromTemplate(daemonSet, {
    ...withLabels(daemonSet.spec.template, labels),
    spec: { ...spec, affinity: { ...spec.affinity, nodeAffinity }, tolerations: daemonTolerations(spec) },
  });
}

/** The node that a daemon Pod is on or, before it is scheduled, meant for. */
export function targetNodeOf({ spec }: Pod): string | undefined {
  if (spec.nodeName) return spec.nodeName;
  const terms = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  return terms
    .flatMap((term) => term.matchFields ?? [])
    .find(({ key, operator }) => key === 'metadata.name' && operator === 'In')?.values?.[0];
}

/** A Pod that has ended and is being deleted no longer holds its node, even while a finalizer keeps it listed. */
export function holdsNode(pod: Pod): boolean {
  return !(isPodTerminal(pod) && isDeleting(pod));
}

/** Scheduled Pods first, then the oldest. The first Pod of a node is the one that the status counts. */
export function byScheduledThenAge(a: Pod, b: Pod): number {
  return Number(!a.spec.nodeName) - Number(!b.spec.nodeName) || byAge(a, b);
}

/**
 * Every Pod that the DaemonSet controls, by target node and in the order of `byScheduledThenAge`. See also `holdsNode`.
 */
export function podsByNode(api: ApiReader, daemonSet: DaemonSet): Map<string, Pod[]> {
  const byNode = new Map<string, Pod[]>();
  for (const object of api.ownedBy(daemonSet.metadata.uid)) {
    if (!isKind(object, 'Pod') || controllerOf(object)?.uid !== daemonSet.metadata.uid) continue;
    if (object.metadata.namespace !== daemonSet.metadata.namespace) continue;
    const node = targetNodeOf(object);
    if (node) byNode.set(node, [...(byNode.get(node) ?? []), object].sort(byScheduledThenAge));
  }
  return byNode;
}
