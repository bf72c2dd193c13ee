import discovery from './generated/resources.json';
import { descriptorOf } from './kinds';
import type { Resource } from './types';

/** A new cluster has no objects of these kinds, so the lab can list them truthfully even without a descriptor. */
export const ABSENT_KINDS: ReadonlySet<string> = new Set([
  'CronJob',
  'CustomResourceDefinition',
  'HorizontalPodAutoscaler',
  'MutatingWebhookConfiguration',
  'ReplicationController',
  'StatefulSet',
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionPolicyBinding',
  'ValidatingWebhookConfiguration',
  'VolumeAttachment',
]);

/** All of discovery, the core group first. */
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
export function findResource(name: string): Resource | undefined {
  const [word = '', ...rest] = name.toLowerCase().split('.');
  const qualifier = rest.join('.');
  return RESOURCES.find(
    ({ plural, singular, kind, shortNames, group, version }) =>
      [plural, singular, kind.toLowerCase(), ...shortNames].includes(word) &&
      (group.startsWith(qualifier) || qualifier === `${version}.${group}`),
  );
}

export function apiVersionOf({ group, version }: Resource): string {
  return group ? `${group}/${version}` : version;
}
