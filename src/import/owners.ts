// Owners that a dump lacks. Without them, the controllers would delete or double its Pods.

import { groupBy } from '../base/group-by';
import type { Random } from '../base/random';
import { generateUid } from '../cluster/api/identity';
import { TEMPLATE_GENERATION } from '../cluster/api/kinds/daemonset';
import { equal } from '../base/json';
import {
  GENERATION_LABEL,
  REVISION_LABEL,
  revisionData,
  templateGeneration,
} from '../cluster/controllers/daemonset/daemon-pods';
import { HASH_LABEL } from '../cluster/controllers/deployment/replica-sets';
import { controllerReference } from '../cluster/controllers/ownership';
import { templateHash, withLabels } from '../cluster/controllers/templates';
import { byAge, isPodActive } from '../cluster/pods';
import { controllerOf, keyOf, type DaemonSet, type KubeObject, type Pod } from '../cluster/types';
import type { Dump } from './dump';

/** By the `namespace/name` of their controller. */
export function byOwner<T extends KubeObject>(objects: T[], kind: string): Map<string, T[]> {
  return groupBy(objects, (object) => {
    const owner = controllerOf(object);
    return owner?.kind === kind ? `${object.metadata.namespace}/${owner.name}` : undefined;
  });
}

const imagesOf = (spec: { containers: { image?: string }[] } | undefined): unknown =>
  spec?.containers.map(({ image }) => image);

/** It takes its Deployment's template if that is what the Pods run, and else the Pod's own spec. */
function supplyReplicaSet(dump: Dump, pods: Pod[]): void {
  const pod = pods[0]!;
  const { namespace, labels = {}, creationTimestamp } = pod.metadata;
  const { name } = controllerOf(pod)!;
  const hash = labels[HASH_LABEL] ?? '';
  const deployment = dump.get('Deployment', namespace, name.slice(0, -hash.length - 1));
  const own = deployment && withLabels(deployment.spec.template, { [HASH_LABEL]: hash });
  const isCurrent =
    own &&
    (deployment.status.updatedReplicas === deployment.status.replicas || equal(imagesOf(own.spec), imagesOf(pod.spec)));
  const shared = Object.entries(labels).filter(([key, value]) =>
    pods.every(({ metadata }) => metadata.labels?.[key] === value),
  );
  const template = isCurrent
    ? own
    : { metadata: { labels: Object.fromEntries(shared) }, spec: { ...pod.spec, nodeName: undefined } };
  const matchLabels = template.metadata?.labels;
  dump.supply('ReplicaSet', {
    metadata: {
      name,
      namespace,
      creationTimestamp,
      labels: matchLabels,
      generation: 1,
      ownerReferences: deployment && [controllerReference(deployment)],
    },
    spec: { replicas: pods.length, selector: { matchLabels }, template },
  });
}

/** The hash of the Pods that are up to date: by their generation, or else by how many the status says there are. */
function currentHashOf(daemonSet: DaemonSet, pods: Pod[]): string | undefined {
  const labelOf = ({ metadata }: Pod, key: string): string | undefined => metadata.labels?.[key];
  const ofGeneration = pods.find((pod) => labelOf(pod, GENERATION_LABEL) === templateGeneration(daemonSet));
  if (ofGeneration) return labelOf(ofGeneration, REVISION_LABEL);
  const { updatedNumberScheduled = 0, observedGeneration } = daemonSet.status;
  const groups = groupBy(pods.toSorted(byAge).reverse(), (pod) => labelOf(pod, REVISION_LABEL) ?? '');
  const hasStatus = observedGeneration !== undefined || updatedNumberScheduled > 0;
  return [...groups].find(([, { length }]) => !hasStatus || length === updatedNumberScheduled)?.[0];
}

function supplyRevision(
  dump: Dump,
  daemonSet: DaemonSet,
  pods: Pod[],
  revisions: { data?: unknown; revision: number }[],
): void {
  const { name, namespace, annotations = {} } = daemonSet.metadata;
  const data = revisionData(daemonSet);
  if (revisions.some((each) => equal(each.data, data))) return;
  let hash = currentHashOf(daemonSet, pods);
  if (hash === '') {
    hash = templateHash(daemonSet.spec.template);
    for (const { metadata } of pods) metadata.labels = { [REVISION_LABEL]: hash, ...metadata.labels };
  }
  if (hash === undefined || dump.get('ControllerRevision', namespace, `${name}-${hash}`)) return;
  const labels = { ...daemonSet.spec.template.metadata?.labels, [REVISION_LABEL]: hash };
  const revision = Math.max(
    Number(annotations[TEMPLATE_GENERATION]) || 1,
    ...revisions.map((each) => each.revision + 1),
  );
  const metadata = { name: `${name}-${hash}`, namespace, labels, ownerReferences: [controllerReference(daemonSet)] };
  dump.supply('ControllerRevision', { metadata, data, revision });
}

export function supplyOwners(dump: Dump): void {
  const pods = dump.list('Pod');
  for (const [, own] of byOwner(pods.filter(isPodActive), 'ReplicaSet'))
    if (!dump.get('ReplicaSet', own[0]!.metadata.namespace, controllerOf(own[0]!)!.name)) supplyReplicaSet(dump, own);
  const [daemonPods, revisions] = [byOwner(pods, 'DaemonSet'), byOwner(dump.list('ControllerRevision'), 'DaemonSet')];
  for (const daemonSet of dump.list('DaemonSet'))
    supplyRevision(dump, daemonSet, daemonPods.get(keyOf(daemonSet)) ?? [], revisions.get(keyOf(daemonSet)) ?? []);
}

/**
 * Gives each object a uid of its own, and points owner references at those. Returns the uids of the owners that are
 * still absent. A DaemonSet's Pods lose such an owner, so that applying its manifest adopts them.
 */
export function linkOwners(dump: Dump, random: Random): string[] {
  const objects = dump.all();
  const taken = new Set<string>();
  for (const { metadata } of objects) {
    if (!/^[\w-]{2,}$/.test(metadata.uid ?? '') || taken.has(metadata.uid)) metadata.uid = generateUid(random);
    taken.add(metadata.uid);
  }
  const absent: string[] = [];
  for (const { metadata } of objects) {
    const owners = (metadata.ownerReferences ?? []).flatMap((reference) => {
      const owner = dump.get(reference.kind, metadata.namespace, reference.name);
      if (owner) return { ...reference, uid: owner.metadata.uid };
      if (reference.kind === 'DaemonSet') return [];
      absent.push(reference.uid);
      return reference;
    });
    if (owners.length > 0) metadata.ownerReferences = owners;
    else delete metadata.ownerReferences;
  }
  return absent;
}
