import type { CustomVersion, KubeObject, Metadata, ObjectOf, Pod } from '../types';
import type { World } from '../world';

/** One row of API discovery. */
export interface Resource {
  /** As `kindOf` gives it. */
  kind: string;
  /** Empty for the core group. */
  group: string;
  version: string;
  plural: string;
  singular: string;
  shortNames: readonly string[];
  categories: readonly string[];
  verbs: readonly string[];
  namespaced: boolean;
  /** False for a real kind that the lab does not store. */
  simulated: boolean;
  /** For a custom resource, its part of the CustomResourceDefinition. */
  custom?: CustomVersion;
}

export interface StatusCause {
  field: string;
  message: string;
  reason?: string;
}

/** The API server's refusal, with the fields of a `Status`. */
export class StatusError extends Error {
  /** Warning headers that came with the refusal. */
  warnings: string[] = [];

  constructor(
    readonly code: number,
    /** `NotFound`, `Invalid`, `Forbidden`, …; `NotSimulated` and `LimitExceeded` are the lab's own. */
    readonly reason: string,
    message: string,
    readonly details: { kind?: string; group?: string; name?: string; causes?: StatusCause[] } = {},
  ) {
    super(message);
  }
}

export interface WriteOptions {
  /** The field manager: `kubectl-patch`, `kube-controller-manager`, `kubelet`, … */
  manager: string;
  dryRun?: boolean;
  /** What to do about unknown fields. Controllers and kubelets leave it out, and get no warnings or notes. */
  fieldValidation?: 'Strict' | 'Warn' | 'Ignore';
  /** `scale` patches a `Scale` but gives back its parent. `finalize` writes a Namespace's `spec.finalizers`. */
  subresource?: 'status' | 'scale' | 'finalize' | 'ephemeralcontainers';
  /** Server-side apply takes over conflicting fields. */
  force?: boolean;
}

export interface WriteResult<T extends KubeObject = KubeObject> {
  object: T;
  /** Warning headers, as the real server sends them. */
  warnings: string[];
  /** The lab's own remarks, such as a field that is stored but has no effect here. */
  notes: string[];
}

export interface DeleteOptions {
  gracePeriodSeconds?: number;
  propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
  dryRun?: boolean;
}

export type PatchType = 'strategic' | 'merge' | 'json' | 'apply';

export interface WatchEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED';
  object: KubeObject;
  /** What a MODIFIED object was before. */
  old?: KubeObject;
}

export interface ListOptions {
  /** All namespaces if left out. */
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
}

/** Reads. A namespace is ignored for cluster-scoped kinds, and lists come in etcd's key order. */
export interface ApiReader {
  /** Discovery: the built-in resources, and then each served version of each custom one. */
  resources(): readonly Resource[];
  get<K extends string>(kind: K, namespace: string | undefined, name: string): ObjectOf<K> | undefined;
  list<K extends string>(kind: K, options?: ListOptions): ObjectOf<K>[];
  byUid(uid: string): KubeObject | undefined;
  podsOn(nodeName: string): Pod[];
  ownedBy(uid: string): KubeObject[];
}

/** What a kind may consult as it prepares an object: the stored objects, and the world's random numbers. */
export interface StoreReader extends ApiReader {
  readonly world: Pick<World, 'random'>;
}

/** The API server. Every call is synchronous, and a refusal throws `StatusError`. */
export interface Api extends ApiReader {
  /** The body carries its own kind and namespace. A dry run changes nothing, not even the random state. */
  create<T extends KubeObject = KubeObject>(body: object, options: WriteOptions): WriteResult<T>;
  /** A write that changes nothing keeps the resourceVersion and sends no watch event. */
  update<T extends KubeObject = KubeObject>(body: object, options: WriteOptions): WriteResult<T>;
  patch<K extends string>(
    kind: K,
    namespace: string | undefined,
    name: string,
    type: PatchType,
    patch: unknown,
    options: WriteOptions,
  ): WriteResult<ObjectOf<K>>;
  /** Graceful for a bound Pod, and held back by finalizers. Gives the object's last state. */
  delete(kind: string, namespace: string | undefined, name: string, options?: DeleteOptions): KubeObject;
  /** The eviction subresource, which respects PodDisruptionBudgets. */
  evict(namespace: string, name: string, options?: DeleteOptions): void;
  /** The binding subresource: sets nodeName and the PodScheduled condition. */
  bind(namespace: string, name: string, nodeName: string): void;
  /** Makes these the only objects, with no admission or validation, as restoring etcd from a backup does. */
  replaceAll(objects: KubeObject[]): void;
  /**
   * Listeners run inside the write, so they may queue work but not write. They hear of custom resources only if they
   * ask to. Gives the unsubscriber.
   */
  watch(listener: (event: WatchEvent) => void, options?: { custom: boolean }): () => void;
}

/** Metadata with the fields that only the server may set. */
export type ServerMetadata = { -readonly [Field in keyof Metadata]: Metadata[Field] };
