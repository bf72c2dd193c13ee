import type * as admission from 'kubernetes-types/admissionregistration/v1';
import type * as extensions from 'kubernetes-types/apiextensions/v1';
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
import discovered from './api/generated/resources.json';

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
export type CustomResourceDefinition = Stored<extensions.CustomResourceDefinition, 'spec'>;
export type CustomVersion = extensions.CustomResourceDefinitionVersion;
export type WebhookConfiguration = Stored<admission.MutatingWebhookConfiguration>;

/** Every kind that the lab stores. Add one here, and the compiler asks for its descriptor and its printers. */
export interface Kinds {
  ClusterRole: Stored<rbac.ClusterRole>;
  ClusterRoleBinding: Stored<rbac.ClusterRoleBinding>;
  ConfigMap: Stored<core.ConfigMap>;
  ControllerRevision: ControllerRevision;
  CronJob: Stored<batch.CronJob, 'spec' | 'status'>;
  CSIDriver: Stored<storage.CSIDriver>;
  CSINode: Stored<storage.CSINode>;
  CustomResourceDefinition: CustomResourceDefinition;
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
  MutatingWebhookConfiguration: WebhookConfiguration;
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
  StatefulSet: Stored<apps.StatefulSet, 'spec' | 'status'>;
  StorageClass: Stored<storage.StorageClass>;
  ValidatingWebhookConfiguration: WebhookConfiguration;
}

export type ObjectOf<K extends string> = K extends keyof Kinds ? Kinds[K] : KubeObject;

const BUILT_IN_GROUPS = new Set(discovered.map(({ group }) => group));

/**
 * The name by which the API knows an object's kind. That of a custom resource ends in its group, as in
 * `NetworkPolicy.crd.projectcalico.org`, since it may share its `kind` with a built-in one.
 */
export function kindOf({ apiVersion, kind }: { apiVersion?: unknown; kind: string }): string {
  if (typeof apiVersion !== 'string' || apiVersion === 'v1') return kind;
  const group = apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0));
  return group.includes('.') && !BUILT_IN_GROUPS.has(group) ? `${kind}.${group}` : kind;
}

/** For a name that `kindOf` gave. */
export function isCustomKind(kind: string): boolean {
  return kind.includes('.');
}

/** What objects of the kind have in their `kind` field. */
export function plainKind(kind: string): string {
  return kind.split('.')[0]!;
}

export function isKind<K extends keyof Kinds>(object: KubeObject, kind: K): object is Kinds[K] {
  return object.kind === kind && kindOf(object) === kind;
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
