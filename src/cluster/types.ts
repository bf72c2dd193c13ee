import type * as apps from 'kubernetes-types/apps/v1';
import type * as core from 'kubernetes-types/core/v1';
import type * as meta from 'kubernetes-types/meta/v1';
import type * as policy from 'kubernetes-types/policy/v1';
import type * as scheduling from 'kubernetes-types/scheduling/v1';

export type { apps, core, meta };

export interface Metadata extends meta.ObjectMeta {
  name: string;
  uid: string;
  resourceVersion: string;
  creationTimestamp: string;
}

/** An object as the API server stores it. Never change one: clone it, and write the clone. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
}

type Stored<T, Always extends keyof T = never> = KubeObject &
  Omit<T, keyof KubeObject | Always> &
  Required<Pick<T, Always>>;

// The published types stop at v1.30, so later fields that the lab writes are added here.
export type Pod = Stored<core.Pod, 'spec' | 'status'> & { status: { observedGeneration?: number } };
export type Node = Stored<core.Node, 'spec' | 'status'>;
export type DaemonSet = Stored<apps.DaemonSet, 'spec' | 'status'>;
export type Deployment = Stored<apps.Deployment, 'spec' | 'status'>;
export type ReplicaSet = Stored<apps.ReplicaSet, 'spec' | 'status'>;
export type ControllerRevision = Stored<apps.ControllerRevision>;
export type Event = Stored<core.Event>;
export type Namespace = Stored<core.Namespace, 'spec' | 'status'>;

export interface Kinds {
  ConfigMap: Stored<core.ConfigMap>;
  ControllerRevision: ControllerRevision;
  DaemonSet: DaemonSet;
  Deployment: Deployment;
  Endpoints: Stored<core.Endpoints>;
  Event: Event;
  LimitRange: Stored<core.LimitRange, 'spec'>;
  Namespace: Namespace;
  Node: Node;
  Pod: Pod;
  PodDisruptionBudget: Stored<policy.PodDisruptionBudget, 'spec' | 'status'>;
  PriorityClass: Stored<scheduling.PriorityClass>;
  ReplicaSet: ReplicaSet;
  ResourceQuota: Stored<core.ResourceQuota, 'spec' | 'status'>;
  Secret: Stored<core.Secret>;
  Service: Stored<core.Service, 'spec'>;
  ServiceAccount: Stored<core.ServiceAccount>;
}

export type ObjectOf<K extends string> = K extends keyof Kinds ? Kinds[K] : KubeObject;

export function isKind<K extends keyof Kinds>(object: KubeObject, kind: K): object is Kinds[K] {
  return object.kind === kind;
}

/** `namespace/name`, or the name alone for a cluster-scoped object. */
export function keyOf({ metadata }: { metadata: { namespace?: string; name: string } }): string {
  return metadata.namespace ? `${metadata.namespace}/${metadata.name}` : metadata.name;
}

export function splitKey(key: string): [namespace: string | undefined, name: string] {
  const slash = key.indexOf('/');
  return slash < 0 ? [undefined, key] : [key.slice(0, slash), key.slice(slash + 1)];
}

export function controllerOf(object: KubeObject): meta.OwnerReference | undefined {
  return object.metadata.ownerReferences?.find((owner) => owner.controller);
}

/** A time as the API writes it: RFC 3339, in whole seconds. */
export function timestamp(ms: number): string {
  return `${new Date(ms).toISOString().slice(0, 19)}Z`;
}
