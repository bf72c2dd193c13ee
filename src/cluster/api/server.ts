import { isObject, type JsonObject } from '../../base/json';
import { isCustomKind, plainKind, type KubeObject, type ObjectOf } from '../types';
import { deleteObject } from './deletion';
import { badRequest, invalid, noSuchResource, notFound, notSimulated, otherUid, unsupportedPatch } from './errors';
import { serverSideApply } from './fields/apply';
import { blankObject } from './fields/managed-fields';
import { descriptorOf } from './kinds';
import { notesFor } from './notes';
import { admitEviction, bindPod } from './pod-subresources';
import { applyPatch, checkSize, readBody, readPatched } from './read-body';
import { apiVersionOf, resourceOfObject } from './resources';
import { Store } from './store';
import {
  StatusError,
  type Api,
  type DeleteOptions,
  type PatchType,
  type Resource,
  type WriteOptions,
  type WriteResult,
} from './types';
import { Path } from './validation/errors';
import { Write } from './writes';

type Scale = { spec: { replicas?: number } };

function writable(resource: Resource | undefined): Resource {
  if (!resource) throw noSuchResource();
  if (!resource.simulated) throw notSimulated(resource.kind);
  return resource;
}

/** The API server: the store's reads and watches, and every way to write. */
export class ApiServer extends Store implements Api {
  create<T extends KubeObject = KubeObject>(body: object, options: WriteOptions): WriteResult<T> {
    const write = new Write(this, this.resourceFor(body), options);
    return this.perform(write, undefined, () =>
      write.create(this.typed(write, readBody(write.resource, body, options, write.warnings))),
    );
  }

  update<T extends KubeObject = KubeObject>(body: object, options: WriteOptions): WriteResult<T> {
    const { metadata } = body as Partial<KubeObject>;
    const write = new Write(this, this.resourceFor(body), options);
    const old = this.require(write.resource.kind, metadata?.namespace, metadata?.name ?? '');
    if (metadata?.uid && metadata.uid !== old.metadata.uid) throw otherUid(write.resource, old, metadata.uid);
    return this.perform(write, old, () => {
      const trusted = options.subresource === 'status' && !options.fieldValidation;
      return this.replace(
        write,
        trusted ? (body as KubeObject) : readBody(write.resource, body, options, write.warnings),
        old,
      );
    });
  }

  patch<K extends string>(
    kind: K,
    namespace: string | undefined,
    name: string,
    type: PatchType,
    patch: unknown,
    options: WriteOptions,
  ): WriteResult<ObjectOf<K>> {
    const write = new Write(
      this,
      this.resourceToPatch(kind, this.get(kind, namespace, name), patch),
      options,
      type === 'apply',
    );
    if (write.resource.custom && type === 'strategic') throw unsupportedPatch();
    if (options.fieldValidation) checkSize(patch);
    const old = type === 'apply' ? this.get(kind, namespace, name) : this.require(kind, namespace, name);
    const read = <T>(as: string, patched: JsonObject): T =>
      readPatched(as === kind ? write.resource : { kind: as }, patched, { type, patch }, options, write.warnings);
    return this.perform(write, old, () => {
      if (type === 'apply' || !old) {
        if (!isObject(patch)) throw badRequest('error decoding YAML: the applied configuration is not an object');
        const metadata = { name, ...(namespace && { namespace }), ...(isObject(patch.metadata) && patch.metadata) };
        const merged = serverSideApply(
          old ?? blankObject(kind),
          { ...patch, kind: plainKind(kind), metadata },
          write.writer,
          options.force ?? false,
        );
        return old ? this.replace(write, read(kind, merged), old) : write.create(this.typed(write, read(kind, merged)));
      }
      if (options.subresource === 'scale') {
        const current = descriptorOf(kind).scale?.(old);
        if (!current) throw noSuchResource();
        const scale = { kind: 'Scale', spec: { replicas: current.desired } };
        const { replicas = 0 } = read<Scale>('Scale', applyPatch(scale, type, patch)).spec;
        const root = new Path();
        root.child('spec.replicas').nonNegative(replicas);
        if (root.causes.length > 0) throw invalid({ kind: 'Scale', group: 'autoscaling' }, name, root.causes);
        return this.replace(write, read(kind, applyPatch(old, 'merge', { spec: { replicas } })), old);
      }
      const patched = applyPatch(old, type, patch);
      const trusted = options.subresource === 'status' && !options.fieldValidation;
      return this.replace(write, trusted ? (patched as unknown as KubeObject) : read(kind, patched), old);
    });
  }

  delete(kind: string, namespace: string | undefined, name: string, options: DeleteOptions = {}): KubeObject {
    const object = this.require(kind, namespace, name);
    return deleteObject(this, writable(this.resourceOf(kind)), object, options);
  }

  evict(namespace: string, name: string, options: DeleteOptions = {}): void {
    admitEviction(this, this.require('Pod', namespace, name), options.dryRun ?? false);
    this.delete('Pod', namespace, name, options);
  }

  bind(namespace: string, name: string, nodeName: string): void {
    bindPod(this, this.require('Pod', namespace, name), nodeName);
  }

  private resourceFor(body: object): Resource {
    const { apiVersion, kind } = body as { apiVersion?: unknown; kind?: unknown };
    return writable(typeof kind === 'string' ? resourceOfObject({ apiVersion, kind }, this.resources()) : undefined);
  }

  /** A custom resource is judged by the schema of the version that it is written in. */
  private resourceToPatch(kind: string, old: KubeObject | undefined, patch: unknown): Resource {
    const apiVersion = (isObject(patch) && patch.apiVersion) || old?.apiVersion;
    const isWritten = (each: Resource): boolean => each.kind === kind && apiVersionOf(each) === apiVersion;
    return writable((isCustomKind(kind) && this.resources().find(isWritten)) || this.resourceOf(kind));
  }

  private require<K extends string>(kind: K, namespace: string | undefined, name: string): ObjectOf<K> {
    const resource = this.resourceOf(kind);
    const object = this.get(kind, namespace, name);
    if (!object) throw resource ? notFound(resource, name) : noSuchResource();
    return object;
  }

  private typed({ resource }: Write, object: KubeObject): KubeObject {
    return Object.assign(object, { apiVersion: apiVersionOf(resource), kind: plainKind(resource.kind) });
  }

  private replace(write: Write, object: KubeObject, old: KubeObject): KubeObject {
    const { name, namespace } = object.metadata;
    if (name !== old.metadata.name)
      throw badRequest(`the name of the object (${name}) does not match the name on the URL (${old.metadata.name})`);
    if (namespace && write.resource.namespaced && namespace !== old.metadata.namespace)
      throw badRequest('the namespace of the provided object does not match the namespace sent on the request');
    if (write.options.subresource === 'status') return write.updateStatus(object, old);
    if (write.options.subresource === 'finalize') return write.finalize(object, old);
    if (write.options.subresource === 'ephemeralcontainers') return write.updateEphemeralContainers(object, old);
    return write.update(this.typed(write, object), old);
  }

  private perform<T extends KubeObject>(
    { options, warnings }: Write,
    old: KubeObject | undefined,
    run: () => KubeObject,
  ): WriteResult<T> {
    const { random } = this.world;
    const { state } = random;
    try {
      const object = run() as T;
      return { object, warnings: [...new Set(warnings)], notes: options.fieldValidation ? notesFor(object, old) : [] };
    } catch (error) {
      if (error instanceof StatusError) error.warnings = [...new Set(warnings)];
      throw error;
    } finally {
      if (options.dryRun) random.state = state;
    }
  }
}
