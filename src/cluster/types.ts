import type * as apps from 'kubernetes-types/apps/v1';
import type * as batch from 'kubernetes-types/batch/v1';
import type * as coordination from 'kubernetes-types/coordination/v1';
import type * as core from 'kubernetes-types/core/v1';
import type * as discovery from 'kubernetes-types/discovery/v1';
import type * as meta from 'kubernetes-types/meta/v1';
import type * as networking from 'kubernetes-types/networking/v1';
import type * as node from 'kubernetes-types/node/v1';
import type * as policy from 'kubernetes-types/policy/v1';
import type * as rbac from 'kubernetes-types/rbac/v1';
import type * as scheduling from 'kubernetes-types/scheduling/v1';
import type * as storage from 'kubernetes-types/storage/v1';

export type { apps, batch, core, meta };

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
// The server gives every Job a selector, if its author did not.
export type Job = Stored<batch.Job, 'spec' | 'status'> & { spec: { selector: meta.LabelSelector } };
export type ControllerRevision = Stored<apps.ControllerRevision>;
export type Event = Stored<core.Event>;
export type Namespace = Stored<core.Namespace, 'spec' | 'status'>;

/** Every kind that the lab stores. Add one here, and the compiler asks for its descriptor and its printers. */
export interface Kinds {
  ClusterRole: Stored<rbac.ClusterRole>;
  ClusterRoleBinding: Stored<rbac.ClusterRoleBinding>;
  ConfigMap: Stored<core.ConfigMap>;
  ControllerRevision: ControllerRevision;
  CSIDriver: Stored<storage.CSIDriver>;
  CSINode: Stored<storage.CSINode>;
  DaemonSet: DaemonSet;
  Deployment: Deployment;
  Endpoints: Stored<core.Endpoints>;
  EndpointSlice: Stored<discovery.EndpointSlice>;
  Event: Event;
  Ingress: Stored<networking.Ingress>;
  IngressClass: Stored<networking.IngressClass>;
  Job: Job;
  Lease: Stored<coordination.Lease>;
  LimitRange: Stored<core.LimitRange, 'spec'>;
  Namespace: Namespace;
  NetworkPolicy: Stored<networking.NetworkPolicy>;
  Node: Node;
  PersistentVolume: Stored<core.PersistentVolume>;
  PersistentVolumeClaim: Stored<core.PersistentVolumeClaim>;
  Pod: Pod;
  PodDisruptionBudget: Stored<policy.PodDisruptionBudget, 'spec' | 'status'>;
  PodTemplate: Stored<core.PodTemplate>;
  PriorityClass: Stored<scheduling.PriorityClass>;
  ReplicaSet: ReplicaSet;
  ResourceQuota: Stored<core.ResourceQuota, 'spec' | 'status'>;
  Role: Stored<rbac.Role>;
  RoleBinding: Stored<rbac.RoleBinding>;
  RuntimeClass: Stored<node.RuntimeClass>;
  Secret: Stored<core.Secret>;
  Service: Stored<core.Service, 'spec'>;
  ServiceAccount: Stored<core.ServiceAccount>;
  StorageClass: Stored<storage.StorageClass>;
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
