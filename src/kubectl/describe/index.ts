import type { Event, KubeObject } from '../../cluster/types';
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
import { describeDaemonSet, describeDeployment, describeDisruptionBudget, describeReplicaSet } from './workloads';

/** Each takes the type of its own kind. */
type Describer = (out: Description, object: never, call: Invocation) => void;

const WITH_EVENTS: Record<string, Describer> = {
  ConfigMap: describeConfigMap,
  CSINode: describeCsiNode,
  DaemonSet: describeDaemonSet,
  Deployment: describeDeployment,
  Endpoints: describeEndpoints,
  EndpointSlice: describeEndpointSlice,
  Node: describeNode,
  Pod: describePod,
  PodDisruptionBudget: describeDisruptionBudget,
  PriorityClass: describePriorityClass,
  ReplicaSet: describeReplicaSet,
  Service: describeService,
  ServiceAccount: describeServiceAccount,
  StorageClass: describeStorageClass,
};

const WITHOUT_EVENTS: Record<string, Describer> = {
  ClusterRole: describeRole,
  ClusterRoleBinding: describeBinding,
  LimitRange: describeLimitRange,
  Namespace: describeNamespace,
  ResourceQuota: describeQuota,
  Role: describeRole,
  RoleBinding: describeBinding,
  Secret: describeSecret,
};

/** Kinds for which real kubectl has a layout of their own, and the lab only the generic one. */
const APPROXIMATED = ['Ingress', 'IngressClass', 'NetworkPolicy', 'PersistentVolume', 'PersistentVolumeClaim'];

/** `events` is undefined when they are not wanted, and otherwise may hold those of other objects too. */
export function describeObject(call: Invocation, object: KubeObject, events: Event[] | undefined): string {
  const { kind } = object;
  if (APPROXIMATED.includes(kind))
    call.proc.note(`The lab lists the fields of a ${kind}. Real kubectl lays them out differently.`);
  const out = new Description();
  (WITH_EVENTS[kind] ?? WITHOUT_EVENTS[kind] ?? describeGeneric)(out, object as never, call);
  if (events && !WITHOUT_EVENTS[kind]) {
    const own = events.filter((event) => isAbout(event, object));
    // Those that give its real identifier are fetched first.
    const byAlias = ({ involvedObject }: Event): number => Number(involvedObject.uid !== object.metadata.uid);
    describeEvents(
      out,
      own.sort((a, b) => byAlias(a) - byAlias(b)),
      call.proc.now(),
    );
  }
  return out.toString();
}
