import { isKind, timestamp, type KubeObject } from '../types';
import { forbidden } from './errors';
import { descriptorOf } from './kinds';
import { share } from './share';
import type { Store } from './store';
import type { DeleteOptions, Resource, ServerMetadata } from './types';

const COLLECTOR_FINALIZERS = { Orphan: 'orphan', Foreground: 'foregroundDeletion', Background: undefined };

/** Whether an object that is being deleted has nothing left to wait for. */
export function isReleased(object: KubeObject): boolean {
  const { deletionTimestamp, deletionGracePeriodSeconds, finalizers } = object.metadata;
  if (isKind(object, 'Namespace') && object.spec.finalizers) return false;
  return deletionTimestamp !== undefined && !deletionGracePeriodSeconds && !finalizers;
}

/** Only a Pod that a kubelet may be running gets time to stop. */
function gracePeriod(object: KubeObject, asked: number | undefined): number {
  if (!isKind(object, 'Pod')) return 0;
  const { spec, status } = object;
  if (!spec.nodeName || status.phase === 'Failed' || status.phase === 'Succeeded') return 0;
  return asked ?? spec.terminationGracePeriodSeconds ?? 0;
}

function markForDeletion(
  object: KubeObject,
  { gracePeriodSeconds, propagationPolicy }: DeleteOptions,
  now: number,
): KubeObject {
  const metadata: ServerMetadata = { ...object.metadata };
  const asked = gracePeriodSeconds !== undefined && gracePeriodSeconds < 0 ? 1 : gracePeriodSeconds;
  const running = metadata.deletionGracePeriodSeconds ?? 0;
  if (!metadata.deletionTimestamp) {
    const grace = gracePeriod(object, asked);
    // Go's durations end at about 292 years.
    metadata.deletionTimestamp = timestamp(now + Math.min(grace * 1000, 2 ** 63 / 1e6));
    if (!isKind(object, 'Namespace')) metadata.deletionGracePeriodSeconds = grace;
    if (metadata.generation) metadata.generation++;
  } else if (asked !== undefined && asked < running) {
    // The shorter period counts from the first request, but never ends in the past.
    const deadline = Date.parse(metadata.deletionTimestamp) + (asked - running) * 1000;
    metadata.deletionTimestamp = timestamp(Math.max(deadline, now));
    metadata.deletionGracePeriodSeconds = asked > 0 && deadline < now ? 1 : asked;
  } else if (running > 0) return object;

  if (propagationPolicy) {
    const wanted = COLLECTOR_FINALIZERS[propagationPolicy];
    const kept = (metadata.finalizers ?? []).filter(
      (name) => name === wanted || !Object.values(COLLECTOR_FINALIZERS).includes(name),
    );
    if (wanted && !kept.includes(wanted)) kept.push(wanted);
    metadata.finalizers = kept.length > 0 ? kept : undefined;
  }
  const status = isKind(object, 'Namespace') && { status: { ...object.status, phase: 'Terminating' } };
  return share({ ...object, metadata, ...status }, object);
}

export function deleteObject(store: Store, resource: Resource, object: KubeObject, options: DeleteOptions): KubeObject {
  const whyPermanent = descriptorOf(resource.kind).whyPermanent?.(object);
  if (whyPermanent) throw forbidden(resource, object.metadata.name, whyPermanent);
  const marked = markForDeletion(object, options, store.world.now);
  if (options.dryRun) return marked;
  if (!isReleased(marked)) return marked === object ? object : store.put(marked);
  // Watchers see a Pod as terminating first, even if it is removed at once.
  return store.remove(resource.kind === 'Pod' && marked !== object ? store.put(marked) : object);
}
