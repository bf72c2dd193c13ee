import { own } from '../../../base/json';
import { isCustomKind, kindOf, type Kinds, type KubeObject } from '../../types';
import { configMap } from './config-map';
import { controllerRevision } from './controller-revision';
import { cronJob } from './cron-job';
import { customResourceDefinition } from './custom-resource-definition';
import { daemonSet } from './daemonset';
import { deployment } from './deployment';
import { endpointSlice } from './endpoint-slice';
import { endpoints } from './endpoints';
import { event } from './event';
import { job } from './job';
import { ONLY_STORED, type Kind, type KindDescriptor, type PodTemplateAt } from './kind';
import { limitRange } from './limit-range';
import { namespace } from './namespace';
import { ingress, ingressClass, networkPolicy } from './networking';
import { node } from './node';
import { podDisruptionBudget } from './pod-disruption-budget';
import { podTemplate } from './pod-template';
import { pod } from './pod';
import { priorityClass } from './priority-class';
import { role, roleBinding } from './rbac';
import { replicaSet } from './replicaset';
import { resourceQuota } from './resource-quota';
import { runtimeClass } from './runtime-class';
import { secret } from './secret';
import { service } from './service';
import { statefulSet } from './stateful-set';
import { csiDriver, csiNode, persistentVolume, persistentVolumeClaim, storageClass } from './storage';
import { webhookConfiguration } from './webhook-configuration';

const DESCRIPTORS: { [K in keyof Kinds]: Kind<Kinds[K]> } = {
  ClusterRole: role,
  ClusterRoleBinding: roleBinding,
  ConfigMap: configMap,
  ControllerRevision: controllerRevision,
  CronJob: cronJob,
  CSIDriver: csiDriver,
  CSINode: csiNode,
  CustomResourceDefinition: customResourceDefinition,
  DaemonSet: daemonSet,
  Deployment: deployment,
  Endpoints: endpoints,
  EndpointSlice: endpointSlice,
  Event: event,
  Ingress: ingress,
  IngressClass: ingressClass,
  Job: job,
  Lease: { group: 'coordination.k8s.io' },
  LimitRange: limitRange,
  MutatingWebhookConfiguration: webhookConfiguration,
  Namespace: namespace,
  NetworkPolicy: networkPolicy,
  Node: node,
  PersistentVolume: persistentVolume,
  PersistentVolumeClaim: persistentVolumeClaim,
  Pod: pod,
  PodDisruptionBudget: podDisruptionBudget,
  PodTemplate: podTemplate,
  PriorityClass: priorityClass,
  ReplicaSet: replicaSet,
  ResourceQuota: resourceQuota,
  Role: role,
  RoleBinding: roleBinding,
  RuntimeClass: runtimeClass,
  Secret: secret,
  Service: service,
  ServiceAccount: { group: '' },
  StatefulSet: statefulSet,
  StorageClass: storageClass,
  ValidatingWebhookConfiguration: webhookConfiguration,
};

/** The descriptor of every kind that the lab stores, by the kind's name. */
export const KINDS: Readonly<Record<string, KindDescriptor>> = DESCRIPTORS as Record<keyof Kinds, KindDescriptor>;

const CUSTOM: Partial<KindDescriptor> = { noEffect: ONLY_STORED, generation: 'spec' };

/** A kind that the lab does not store has nothing to say, so its descriptor is empty. */
export function descriptorOf(kind: string): Partial<KindDescriptor> {
  return own(KINDS, kind) ?? (isCustomKind(kind) ? CUSTOM : {});
}

/** The Pod that an object is or describes, if it is of such a kind. */
export function templateOf(object: KubeObject): PodTemplateAt | undefined {
  return descriptorOf(kindOf(object)).podTemplate?.(object);
}
