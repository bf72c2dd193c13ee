import { own } from '../../base/json';
import { kindOf, type Event, type Kinds, type KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import { describeBinding, describeRole, describeServiceAccount } from './access';
import {
  describeConfigMap,
  describeCsiNode,
  describePriorityClass,
  describeSecret,
  describeStorageClass,
} from './config';
import { Description } from './description';
import { describeEvents, isAbout } from './events';
import { describeGeneric } from './generic';
import { describeLimitRange, describeNamespace, describeQuota } from './namespace';
import { describeEndpoints, describeEndpointSlice, describeService } from './network';
import { describeNode } from './node';
import { describePod } from './pod';
import { describeCronJob, describeStatefulSet } from './stored-workloads';
import {
  describeDaemonSet,
  describeDeployment,
  describeDisruptionBudget,
  describeJob,
  describeReplicaSet,
} from './workloads';

interface Describer<T> {
  describe(out: Description, object: T, call: Invocation): void;
  withoutEvents?: true;
}

/** For a kind whose fields real kubectl also just lists. */
const GENERIC: Describer<KubeObject> = { describe: describeGeneric };

/** For a kind that has a layout of its own in real kubectl, but not in the lab. */
const APPROXIMATED: Describer<KubeObject> = {
  describe(out, object, { proc }) {
    proc.note(`The lab lists the fields of a ${object.kind}. Real kubectl lays them out differently.`);
    describeGeneric(out, object);
  },
};

const DESCRIBERS: { [K in keyof Kinds]: Describer<Kinds[K]> } = {
  ClusterRole: { describe: describeRole, withoutEvents: true },
  ClusterRoleBinding: { describe: describeBinding, withoutEvents: true },
  ConfigMap: { describe: describeConfigMap },
  ControllerRevision: GENERIC,
  CronJob: { describe: describeCronJob },
  CSIDriver: GENERIC,
  CSINode: { describe: describeCsiNode },
  CustomResourceDefinition: GENERIC,
  DaemonSet: { describe: describeDaemonSet },
  Deployment: { describe: describeDeployment },
  Endpoints: { describe: describeEndpoints },
  EndpointSlice: { describe: describeEndpointSlice },
  Event: GENERIC,
  Ingress: APPROXIMATED,
  IngressClass: APPROXIMATED,
  Job: { describe: describeJob },
  Lease: GENERIC,
  LimitRange: { describe: describeLimitRange, withoutEvents: true },
  MutatingWebhookConfiguration: GENERIC,
  Namespace: { describe: describeNamespace, withoutEvents: true },
  NetworkPolicy: APPROXIMATED,
  Node: { describe: describeNode },
  PersistentVolume: APPROXIMATED,
  PersistentVolumeClaim: APPROXIMATED,
  Pod: { describe: describePod },
  PodDisruptionBudget: { describe: describeDisruptionBudget },
  PodTemplate: GENERIC,
  PriorityClass: { describe: describePriorityClass },
  ReplicaSet: { describe: describeReplicaSet },
  ResourceQuota: { describe: describeQuota, withoutEvents: true },
  Role: { describe: describeRole, withoutEvents: true },
  RoleBinding: { describe: describeBinding, withoutEvents: true },
  RuntimeClass: GENERIC,
  Secret: { describe: describeSecret, withoutEvents: true },
  Service: { describe: describeService },
  ServiceAccount: { describe: describeServiceAccount },
  StatefulSet: { describe: describeStatefulSet },
  StorageClass: { describe: describeStorageClass },
  ValidatingWebhookConfiguration: GENERIC,
};

/** `events` is undefined when they are not wanted, and otherwise may hold those of other objects too. */
export function describeObject(call: Invocation, object: KubeObject, events: Event[] | undefined): string {
  const { describe, withoutEvents } = own<Describer<KubeObject>>(DESCRIBERS, kindOf(object)) ?? GENERIC;
  const out = new Description();
  describe(out, object, call);
  if (events && !withoutEvents) {
    const related = events.filter((event) => isAbout(event, object));
    // kubectl first fetches the events that name the object's uid, and then those that name a mirror Pod's or Node's alias.
    const byAlias = ({ involvedObject }: Event): number => Number(involvedObject.uid !== object.metadata.uid);
    describeEvents(
      out,
      related.sort((a, b) => byAlias(a) - byAlias(b)),
      call.proc.now(),
    );
  }
  return out.toString();
}
