import { isCustomKind, kindOf, plainKind } from '../types';
import discovery from './generated/resources.json';
import { descriptorOf } from './kinds';
import type { Resource } from './types';

/** A new cluster has no objects of these kinds, so the lab can list them truthfully even without a descriptor. */
export const ABSENT_KINDS: ReadonlySet<string> = new Set([
  'HorizontalPodAutoscaler',
  'ReplicationController',
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionPolicyBinding',
  'VolumeAttachment',
]);

/** All of a new cluster's discovery, the core group first. */
export const RESOURCES: Resource[] = discovery.map((row) => ({
  ...row,
  simulated: descriptorOf(row.kind).group === row.group,
}));

const BY_KIND = new Map(RESOURCES.toReversed().map((resource) => [resource.kind, resource]));

/** Kinds are case-sensitive. `Event` is the core group's. */
export function resourceOfKind(kind: string): Resource | undefined {
  return BY_KIND.get(kind);
}

/** Resolves what a user types: `ds`, `DaemonSet`, `daemonsets.apps`, `daemonsets.v1.apps`. */
export function findResource(name: string, among: readonly Resource[] = RESOURCES): Resource | undefined {
  const [word = '', ...rest] = name.toLowerCase().split('.');
  const qualifier = rest.join('.');
  return among.find(
    ({ plural, singular, kind, shortNames, group, version }) =>
      [plural, singular, plainKind(kind).toLowerCase(), ...shortNames].includes(word) &&
      (group.startsWith(qualifier) || qualifier === `${version}.${group}`),
  );
}

/** The resource of an object or a manifest. That of a custom one depends on its version too. */
export function resourceOfObject(
  object: { apiVersion?: unknown; kind: string },
  among: readonly Resource[],
): Resource | undefined {
  const kind = kindOf(object);
  if (!isCustomKind(kind)) return resourceOfKind(kind);
  const versions = among.filter((resource) => resource.kind === kind);
  return versions.find((resource) => apiVersionOf(resource) === object.apiVersion) ?? versions[0];
}

export function apiVersionOf({ group, version }: Resource): string {
  return group ? `${group}/${version}` : version;
}
