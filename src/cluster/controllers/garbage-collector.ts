import { equal } from '../../base/json';
import { resourceOfKind } from '../api/resources';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { FACTS, workedThere } from '../imported';
import { isDeleting } from '../pods';
import { isKind, type KubeObject, type meta } from '../types';
import { WorkQueue } from './queue';
import { omitEmpty, updateMetadata } from './writes';

const ORPHAN = 'orphan';
const FOREGROUND = 'foregroundDeletion';

const awaits = (object: KubeObject, finalizer: string): boolean =>
  isDeleting(object) && !!object.metadata.finalizers?.includes(finalizer);

/** Deletes objects whose owners are gone, and finishes foreground and orphaning deletions. Its keys are uids. */
export class GarbageCollector implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: WorkQueue;

  constructor(private readonly context: Context) {
    this.queue = new WorkQueue(context, 'garbage', (uid) => this.sync(uid));
    this.handlers = this.queue.handlers;
  }

  observe({ type, object, old }: WatchEvent): void {
    const { api } = this.context;
    const { uid, ownerReferences = [] } = object.metadata;
    if (type === 'DELETED') for (const dependent of api.ownedBy(uid)) this.queue.add(dependent.metadata.uid);
    else if (awaits(object, ORPHAN) || awaits(object, FOREGROUND)) this.queue.add(uid);
    if (old && type === 'MODIFIED' && equal(old.metadata.ownerReferences, object.metadata.ownerReferences)) return;

    if (type !== 'DELETED' && ownerReferences.some((reference) => !this.isHeldBy(object, reference)))
      this.queue.add(uid);
    for (const reference of (old ?? object).metadata.ownerReferences ?? []) {
      const owner = api.byUid(reference.uid);
      if (owner && awaits(owner, FOREGROUND)) this.queue.add(reference.uid);
    }
  }

  /** An owner of a kind that the cluster does not know cannot be looked up, so it counts as present. */
  private isHeldBy(object: KubeObject, reference: meta.OwnerReference): boolean {
    if (!resourceOfKind(reference.kind) || workedThere(this.context.world, FACTS.owner(reference.uid))) return true;
    const owner = this.context.api.byUid(reference.uid);
    return (
      !!owner && [undefined, object.metadata.namespace].includes(owner.metadata.namespace) && !awaits(owner, FOREGROUND)
    );
  }

  private sync(uid: string): void {
    const { api } = this.context;
    const object = api.byUid(uid);
    if (!object) return;
    if (awaits(object, ORPHAN)) {
      for (const dependent of api.ownedBy(uid)) {
        this.keepOwners(dependent, (reference) => reference.uid !== uid);
        this.write(dependent, 'orphaned', `${object.kind} ${object.metadata.name} was deleted without cascading`);
      }
      this.finish(uid, ORPHAN);
    } else if (awaits(object, FOREGROUND)) {
      for (const dependent of api.ownedBy(uid)) this.collect(dependent);
      const blocks = ({ metadata }: KubeObject): boolean =>
        metadata.uid !== uid &&
        !!metadata.ownerReferences?.some((reference) => reference.uid === uid && reference.blockOwnerDeletion);
      if (!api.ownedBy(uid).some(blocks)) this.finish(uid, FOREGROUND);
    } else this.collect(object);
  }

  private collect(object: KubeObject): void {
    const { api } = this.context;
    const { name, namespace, uid, ownerReferences = [] } = object.metadata;
    const [lost, ...alsoLost] = ownerReferences.filter((reference) => !this.isHeldBy(object, reference));
    if (!lost || isDeleting(object)) return;
    if (alsoLost.length + 1 < ownerReferences.length)
      return this.keepOwners(object, (reference) => this.isHeldBy(object, reference));
    const ownerWaits = api.byUid(lost.uid) !== undefined;
    const propagationPolicy = ownerWaits && api.ownedBy(uid).length > 0 ? 'Foreground' : undefined;
    api.delete(object.kind, namespace, name, { propagationPolicy });
    this.write(object, 'deleted', `its owner, ${lost.kind} ${lost.name}, is ${ownerWaits ? 'being deleted' : 'gone'}`);
  }

  private keepOwners(object: KubeObject, keep: (reference: meta.OwnerReference) => boolean): void {
    updateMetadata(this.context.api, object, {
      ownerReferences: omitEmpty(object.metadata.ownerReferences?.filter(keep) ?? []),
    });
  }

  private finish(uid: string, finalizer: string): void {
    const object = this.context.api.byUid(uid);
    const finalizers = omitEmpty(object?.metadata.finalizers?.filter((each) => each !== finalizer) ?? []);
    if (object) updateMetadata(this.context.api, object, { finalizers });
  }

  private write(object: KubeObject, verb: string, why: string): void {
    const { name, namespace } = object.metadata;
    const node = isKind(object, 'Pod') ? object.spec.nodeName : undefined;
    const text = `${verb} ${node ? `${name} on ${node}` : `${object.kind} ${name}`}: ${why}`;
    this.context.journal.write({
      actor: 'Garbage collector',
      text,
      ...(namespace && { namespace }),
      ...(node && { node }),
    });
  }
}
