import { KINDS } from '../api/kinds';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { isKind, type KubeObject } from '../types';
import { WorkQueue } from './queue';

/** The protection finalizer of each kind that has one. */
const STORAGE_FINALIZERS = new Map(
  Object.entries(KINDS).flatMap(([kind, { protectionFinalizer }]) =>
    protectionFinalizer ? [[kind, protectionFinalizer]] : [],
  ),
);

/**
 * Removes a deleted claim's finalizer once no scheduled Pod uses it. The lab never binds a PersistentVolume, so its
 * finalizer is removed at once.
 */
export class StorageProtection implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: WorkQueue;

  constructor(private readonly context: Context) {
    this.queue = new WorkQueue(context, 'storage-protection', () => this.sync());
    this.handlers = this.queue.handlers;
  }

  observe({ type, object }: WatchEvent): void {
    const concerned = isKind(object, 'Pod')
      ? type === 'DELETED' && object.spec.volumes?.some((volume) => volume.persistentVolumeClaim)
      : STORAGE_FINALIZERS.has(object.kind) && object.metadata.deletionTimestamp;
    if (concerned) this.queue.add('');
  }

  private sync(): void {
    const { api } = this.context;
    for (const [kind, finalizer] of STORAGE_FINALIZERS)
      for (const object of api.list(kind)) {
        const { namespace, name, deletionTimestamp, finalizers = [] } = object.metadata;
        if (!deletionTimestamp || this.isInUse(object)) continue;
        const metadata = { finalizers: finalizers.filter((each) => each !== finalizer) };
        api.patch(kind, namespace, name, 'merge', { metadata }, { manager: 'kube-controller-manager' });
      }
  }

  private isInUse({ metadata: { namespace, name } }: KubeObject): boolean {
    const pods = namespace ? this.context.api.list('Pod', { namespace }) : [];
    return pods.some(
      ({ spec }) => spec.nodeName && spec.volumes?.some((volume) => volume.persistentVolumeClaim?.claimName === name),
    );
  }
}
