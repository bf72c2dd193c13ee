import { equal } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { isMirrorPod } from '../pods';
import { isKind, timestamp, type KubeObject, type Metadata, type Namespace } from '../types';
import { admit, mutate } from './admission';
import { decode } from './decode';
import { isReleased } from './deletion';
import { keepDropped } from './dropped-values';
import { alreadyExists, conflict, invalid, limitExceeded, noSuchResource, serverError } from './errors';
import { isFieldSet } from './fields/field-set';
import { blankObject, compare, recordUpdate, type Entry, type Writer } from './fields/managed-fields';
import { generateName, generateUid } from './identity';
import { descriptorOf } from './kinds';
import { prepareForCreate, prepareForUpdate } from './prepare';
import type { Request } from './request';
import { apiVersionOf } from './resources';
import { fieldOf } from './schema';
import { share } from './share';
import type { Store } from './store';
import type { Resource, ServerMetadata, WriteOptions } from './types';
import { validate } from './validation';
import { validateEphemeralContainers } from './validation/containers';
import { Path } from './validation/errors';

/** One write, from its decoded body to the store. */
export class Write {
  readonly warnings: string[] = [];

  constructor(
    private readonly store: Store,
    readonly resource: Resource,
    readonly options: WriteOptions,
    /** Server-side apply has already settled who owns which field. */
    private readonly applied = false,
  ) {}

  get writer(): Writer {
    return {
      apiVersion: apiVersionOf(this.resource),
      manager: this.options.manager,
      operation: this.applied ? 'Apply' : 'Update',
      subresource: this.options.subresource,
      time: timestamp(this.store.world.now),
    };
  }

  create(object: KubeObject): KubeObject {
    const { store, resource } = this;
    const [{ kind }, { metadata }] = [resource, object];
    if (resource.namespaced) metadata.namespace ??= 'default';
    else delete metadata.namespace;
    this.recordOwnership(object, blankObject(kind));
    const request = this.request(object, undefined);
    mutate(request);

    const existing = (): KubeObject | undefined => store.get(kind, metadata.namespace, metadata.name);
    if (!metadata.name && metadata.generateName)
      do metadata.name = generateName(metadata.generateName, store.world.random);
      while (existing());
    metadata.uid = generateUid(store.world.random);
    prepareForCreate(request);
    validate(request);
    admit(request);

    if (metadata.resourceVersion) throw serverError('resourceVersion should not be set on objects to be created');
    const rival = existing();
    if (rival) throw alreadyExists(resource, metadata.name, rival.metadata.deletionTimestamp !== undefined);
    this.checkRoom();
    this.checkSpace(object);
    if (this.options.dryRun) return object;
    for (const followUp of request.followUps) store.put(followUp);
    if (kind === 'Event' && store.count(kind) >= LIMITS.events) store.remove(store.oldest(kind) as KubeObject);
    return store.put(object);
  }

  /** `body` has been decoded, and may be changed in place. */
  update(body: KubeObject, old: KubeObject): KubeObject {
    const object = this.options.fieldValidation ? keepDropped(body, old) : body;
    this.checkVersion(object.metadata, old);
    const metadata: ServerMetadata = object.metadata;
    const { namespace, creationTimestamp, generation, resourceVersion } = old.metadata;
    metadata.uid ??= old.metadata.uid;
    Object.assign(metadata, { namespace, creationTimestamp, generation, resourceVersion });
    if (old.metadata.deletionTimestamp) metadata.deletionTimestamp = old.metadata.deletionTimestamp;
    metadata.deletionGracePeriodSeconds ??= old.metadata.deletionGracePeriodSeconds;
    this.recordOwnership(object, old);

    const request = this.request(object, old);
    mutate(request);
    prepareForUpdate(request, old);
    request.object = share(object, old);
    validate(request);
    admit(request);
    // Controllers skip the check of storage space: their updates are small, and deleting objects depends on them.
    if (this.options.fieldValidation) this.checkSpace(request.object, old);
    return this.replace(request.object, old);
  }

  /** Status updates are the most frequent writes, so this skips all work on the spec. */
  updateStatus(body: KubeObject & { status?: object }, old: KubeObject): KubeObject {
    const { kind, custom } = this.resource;
    const field = fieldOf(kind, 'status');
    if (!field || (custom && !custom.subresources?.status)) throw noSuchResource();
    this.checkVersion(body.metadata, old);
    const status = custom ? (body.status ?? {}) : decode<object>(field.type, body.status ?? {}).value;
    const root = new Path();
    const { validateStatus, statusWritesAnnotations } = descriptorOf(kind);
    validateStatus?.(status, root);
    if (root.causes.length > 0) throw invalid(this.resource, old.metadata.name, root.causes);
    const { annotations } = statusWritesAnnotations ? body.metadata : old.metadata;
    const object = share({ ...old, metadata: { ...old.metadata, annotations }, status }, old);
    if (object === old) return old;
    const managedFields = this.applied
      ? body.metadata.managedFields
      : recordUpdate(old.metadata.managedFields, compare(kind, old, object, true), this.writer);
    return this.replace({ ...object, metadata: { ...object.metadata, managedFields } }, old);
  }

  updateEphemeralContainers(body: KubeObject, old: KubeObject): KubeObject {
    if (!isKind(body, 'Pod') || !isKind(old, 'Pod')) throw noSuchResource();
    const spec = { ...old.spec, ephemeralContainers: body.spec.ephemeralContainers };
    if (equal(spec, old.spec)) return old;
    const root = new Path();
    // The server prints an empty path as `[]`.
    if (isMirrorPod(old)) root.child('[]').forbidden('static pods do not support ephemeral containers');
    else validateEphemeralContainers(spec, old.spec, root.child('spec.ephemeralContainers'));
    if (root.causes.length > 0) throw invalid(this.resource, old.metadata.name, root.causes);
    const object = { ...old, metadata: { ...old.metadata, generation: (old.metadata.generation ?? 0) + 1 }, spec };
    this.recordOwnership(object, old);
    admit(this.request(object, old));
    this.checkSpace(object, old);
    return this.replace(object, old);
  }

  finalize(body: KubeObject, old: KubeObject): KubeObject {
    if (!isKind(body, 'Namespace')) throw noSuchResource();
    this.checkVersion(body.metadata, old);
    const spec = decode<Namespace['spec']>('NamespaceSpec', body.spec).value;
    return this.replace({ ...old, spec } as Namespace, old);
  }

  private request(object: KubeObject, old: KubeObject | undefined): Request {
    const warnings = this.options.fieldValidation && this.warnings;
    return { store: this.store, resource: this.resource, object, old, warnings, followUps: [] };
  }

  private recordOwnership(object: KubeObject, old: KubeObject): void {
    if (this.applied) return;
    const sent = object.metadata.managedFields;
    const isEntry = (entry: Entry): boolean => entry.fieldsType === 'FieldsV1' && isFieldSet(entry.fieldsV1);
    // A list of one empty entry is the documented way to clear managedFields.
    if (equal(sent, [{}])) object.metadata.managedFields = undefined;
    else {
      const entries = sent?.every(isEntry) ? sent : old.metadata.managedFields;
      object.metadata.managedFields = recordUpdate(
        entries,
        compare(this.resource.kind, old, object, false),
        this.writer,
      );
    }
    if (!object.metadata.managedFields) delete object.metadata.managedFields;
  }

  private checkVersion({ resourceVersion }: Metadata, { metadata }: KubeObject): void {
    const why = 'the object has been modified; please apply your changes to the latest version and try again';
    if (resourceVersion && resourceVersion !== '0' && resourceVersion !== metadata.resourceVersion)
      throw conflict(this.resource, metadata.name, why);
  }

  private checkRoom(): void {
    const { store } = this;
    const { kind } = this.resource;
    if (kind === 'Node' && store.count(kind) >= LIMITS.nodes) throw limitExceeded(`${LIMITS.nodes} nodes`);
    if (kind === 'Pod' && store.count(kind) >= LIMITS.pods) throw limitExceeded(`${LIMITS.pods} Pods`);
    if (
      kind !== 'Pod' &&
      kind !== 'Event' &&
      store.count() - store.count('Pod') - store.count('Event') >= LIMITS.objects
    )
      throw limitExceeded(`${LIMITS.objects} objects`);
  }

  private checkSpace(object: KubeObject, old?: KubeObject): void {
    if (!this.store.hasRoomFor(object, old)) throw limitExceeded(`${LIMITS.storeCharacters / 2 ** 20} MiB of objects`);
  }

  private replace(next: KubeObject, old: KubeObject): KubeObject {
    const object = share(next, old);
    if (object === old || differsOnlyInTimes(object, old)) return old;
    if (this.options.dryRun) return object;
    return isReleased(object) ? this.store.remove(old, object) : this.store.put(object);
  }
}

function differsOnlyInTimes(a: KubeObject, b: KubeObject): boolean {
  const timeless = (object: KubeObject): unknown => {
    const managedFields = object.metadata.managedFields?.map((entry) => ({ ...entry, time: undefined }));
    return { ...object, metadata: { ...object.metadata, managedFields } };
  };
  return equal({ ...a, metadata: undefined }, { ...b, metadata: undefined }) && equal(timeless(a), timeless(b));
}
