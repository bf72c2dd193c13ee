// One object of a dump, as the lab will store it.

import { isObject, type JsonObject } from '../base/json';
import { decode, DecodeError } from '../cluster/api/decode';
import { dropValues } from '../cluster/api/dropped-values';
import { apiVersionOf, resourceOfKind } from '../cluster/api/resources';
import { isCompleteObject } from '../cluster/api/stored-object';
import { dnsSubdomain } from '../cluster/api/validation/names';
import { revisionData } from '../cluster/controllers/daemonset/daemon-pods';
import { controllerOf, isKind, keyOf, type DaemonSet, type KubeObject, type Pod } from '../cluster/types';
import type { Item } from './documents';
import type { Tally } from './tally';

/** What placement and rollouts depend on, in the order in which it is stored and reported. */
export const KINDS = [
  'Node',
  'Namespace',
  'DaemonSet',
  'ControllerRevision',
  'Deployment',
  'ReplicaSet',
  'Pod',
  'ServiceAccount',
  'ConfigMap',
  'Secret',
  'PersistentVolumeClaim',
  'PriorityClass',
  'RuntimeClass',
  'ResourceQuota',
  'LimitRange',
  'PodDisruptionBudget',
];

/** Every namespace has it, and the lab's controller makes its own. */
export const ROOT_CA = 'kube-root-ca.crt';
const JOB_FINALIZER = 'batch.kubernetes.io/job-tracking';

/** Decodes as the API server does, and drops the fields of other versions. */
export function decoded<T>(type: string, body: object, tally?: Tally): T {
  const { value, unknown } = decode<T>(type, body);
  for (const message of unknown) tally?.unknownFields.add(/([^."]*)"$/.exec(message)?.[1] ?? message);
  return value;
}

/** A container's last words may be the end of its log. */
function tidyPod({ metadata, spec, status }: Pod): void {
  for (const { state, lastState } of [...(status.containerStatuses ?? []), ...(status.initContainerStatuses ?? [])])
    for (const each of [state, lastState]) delete each?.terminated?.message;
  delete spec.ephemeralContainers;
  delete status.ephemeralContainerStatuses;
  if (metadata.finalizers?.includes(JOB_FINALIZER)) delete metadata.finalizers;
}

function isNeeded(object: KubeObject): boolean {
  if (isKind(object, 'ReplicaSet')) return object.spec.replicas !== 0 || object.status.replicas > 0;
  if (isKind(object, 'ControllerRevision')) return controllerOf(object)?.kind === 'DaemonSet';
  return object.metadata.name !== ROOT_CA;
}

function storable(kind: string, given: JsonObject, tally: Tally): KubeObject {
  const resource = resourceOfKind(kind)!;
  const { managedFields: _owners, selfLink: _link, ...metadata } = given.metadata as JsonObject;
  if (resource.namespaced) metadata.namespace ??= 'default';
  else delete metadata.namespace;
  const body = dropValues({ ...given, apiVersion: apiVersionOf(resource), kind, metadata: { uid: '-', ...metadata } });
  const object = decoded<KubeObject>(kind, body, tally);
  const { name, namespace = 'default' } = object.metadata;
  const node = (isKind(object, 'Pod') && object.spec.nodeName) || 'none';
  if (!name || [name, namespace, node].some((each) => dnsSubdomain(each).length > 0))
    throw new DecodeError('a name is not valid');
  if (!isCompleteObject(kind, object)) throw new DecodeError('a required field is missing');

  if (isKind(object, 'Pod')) tidyPod(object);
  if (isKind(object, 'Node')) delete object.status.images;
  // The controller knows the current revision by its template, so both must get the same defaults.
  if (isKind(object, 'ControllerRevision') && isObject(object.data))
    object.data = revisionData(decoded<DaemonSet>('DaemonSet', object.data));
  return object;
}

/** Undefined for an object that is left out, which the tally then has. */
export function readObject(item: Item, tally: Tally): KubeObject | undefined {
  const given = item.read();
  if (!isObject(given) || !isObject(given.metadata)) {
    tally.unreadable.add('it has no metadata', 'An item');
    return undefined;
  }
  const kind = typeof given.kind === 'string' ? given.kind : (item.kind ?? 'object');
  const key = keyOf(given as unknown as KubeObject);
  // A custom resource may have the name of a built-in kind, as Longhorn's Node does.
  const group = typeof given.apiVersion === 'string' ? /^(.*)\//.exec(given.apiVersion)?.[1] : undefined;
  const isCustom = group !== undefined && group !== resourceOfKind(kind)?.group;
  try {
    const object = KINDS.includes(kind) && !isCustom ? storable(kind, given, tally) : undefined;
    if (object && isNeeded(object)) return object;
    tally.unneeded.add(isCustom ? `${kind}.${group}` : kind, key);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    tally.unreadable.add(error.message, `${kind} ${key}`);
  }
  return undefined;
}
