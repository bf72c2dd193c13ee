import { equal } from '../../base/json';
import { matchesSelector } from '../api/selectors';
import type { ApiReader, WatchEvent } from '../api/types';
import type { Context } from '../component';
import { isDeleting } from '../pods';
import { controllerOf, type KubeObject, type meta } from '../types';
import { omitEmpty, updateMetadata } from './writes';

/** An object that owns what its selector matches. */
export type Workload = KubeObject & { spec: { selector: meta.LabelSelector } };

export function controllerReference({ apiVersion, kind, metadata }: KubeObject): meta.OwnerReference {
  return { apiVersion, blockOwnerDeletion: true, controller: true, kind, name: metadata.name, uid: metadata.uid };
}

/**
 * The candidates that `owner` controls, once it has adopted orphans that match its selector and released those that no
 * longer match.
 */
export function claim<T extends KubeObject>({ api, journal }: Context, owner: Workload, candidates: T[]): T[] {
  const { name, namespace, uid } = owner.metadata;
  const write = (text: string): void => journal.write({ actor: `${owner.kind} controller`, text, namespace });
  return candidates.flatMap((object) => {
    const controller = controllerOf(object);
    if (controller && controller.uid !== uid) return [];
    const matches = matchesSelector(owner.spec.selector, object.metadata.labels);
    if (controller && matches) return [object];
    if (isDeleting(owner)) return [];
    const others = object.metadata.ownerReferences?.filter((reference) => reference.uid !== uid) ?? [];
    if (controller) {
      updateMetadata<KubeObject>(api, object, { ownerReferences: omitEmpty(others) });
      write(`released ${object.metadata.name}: its labels no longer match the selector of ${name}`);
    } else if (matches && !isDeleting(object)) {
      write(`adopted ${object.kind} ${object.metadata.name}: it had no controller and matches the selector of ${name}`);
      return [
        updateMetadata<KubeObject>(api, object, { ownerReferences: [controllerReference(owner), ...others] }) as T,
      ];
    }
    return [];
  });
}

/** Whether the event can change who controls the object. */
export function affectsOwnership({ type, object, old }: WatchEvent): boolean {
  if (!old || type === 'DELETED') return type === 'ADDED';
  return !equal(old.metadata.labels, object.metadata.labels) || controllerOf(old)?.uid !== controllerOf(object)?.uid;
}

/** The workloads of one kind that a change to a dependent concerns: its controllers, or those that may adopt it. */
export function concernedOwners<T extends Workload>(api: ApiReader, kind: string, event: WatchEvent): T[] {
  const { object, old } = event;
  const owners = [object, old].flatMap((version) => {
    const reference = version && controllerOf(version);
    const owner = reference?.kind === kind ? api.get(kind, object.metadata.namespace, reference.name) : undefined;
    return owner && owner.metadata.uid === reference?.uid ? [owner as T] : [];
  });
  if (controllerOf(object) || !affectsOwnership(event)) return [...new Set(owners)];
  const adopters = (api.list(kind, { namespace: object.metadata.namespace }) as T[]).filter((workload) =>
    matchesSelector(workload.spec.selector, object.metadata.labels),
  );
  return [...new Set([...owners, ...adopters])];
}
