import { qualifiedPlural } from '../../cluster/api/errors';
import { descriptorOf } from '../../cluster/api/kinds';
import { resourceOfObject } from '../../cluster/api/resources';
import type { Resource } from '../../cluster/api/types';
import { quote } from '../../cluster/go-format';
import { kindOf } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError, NotSimulatedError } from '../errors';
import type { ManifestObject } from '../manifests/parse';
import { readLocalObjects } from '../manifests/read';
import { findTargets } from '../targets';

export function resourceOf({ server }: Invocation, object: ManifestObject): Resource {
  const resource = resourceOfObject(object, server.api.resources());
  if (!resource) throw new NotSimulatedError(`the kind ${quote(object.kind)}`);
  return resource;
}

/** `daemonsets/agent`. */
export function pluralName(call: Invocation, object: ManifestObject): string {
  return `${resourceOf(call, object).plural}/${object.metadata.name}`;
}

/** `daemonsets.apps "agent"`. */
export function quotedName(call: Invocation, object: ManifestObject): string {
  return `${qualifiedPlural(resourceOf(call, object))} ${quote(object.metadata.name ?? '')}`;
}

/** `DaemonSet.apps`. */
export function groupKind(object: ManifestObject): string {
  return [object.kind, ...object.apiVersion.split('/').slice(0, -1)].join('.');
}

/** `*v1.DaemonSet`, as kubectl names a kind that a verb cannot handle. */
export function goStruct(object: ManifestObject): string {
  return `*v1.${object.kind}`;
}

export function hasFiles({ flags }: Invocation): boolean {
  return flags.list('filename').length > 0 || flags.string('kustomize') !== '';
}

export function refuseAllWithSelector({ flags }: Invocation): void {
  for (const selector of ['selector', 'field-selector'])
    if (flags.bool('all') && flags.string(selector))
      throw new KubectlError(`cannot set --all and --${selector} at the same time`);
}

/** The objects to change: from the server, or with `--local` from the files alone. */
export async function findSubjects(
  call: Invocation,
  args: string[],
): Promise<{ objects: ManifestObject[]; errors: Error[]; single: boolean }> {
  if (!call.flags.bool('local')) return findTargets(call, args);
  if (args.length > 0)
    throw new KubectlError(`error: you must specify resources by --filename when --local is set.
Example resource specifications include:
   '-f rsrc.yaml'
   '--filename=rsrc.json'`);
  const { objects, errors } = await readLocalObjects(call);
  return { objects, errors, single: objects.length === 1 };
}

/** How `rollout` refuses a kind without revisions. Its words depend on whether the kind has Pods at all. */
export function unsupportedKind(call: Invocation, object: ManifestObject, subject: string, tool: string): KubectlError {
  const kind = quote(groupKind(object));
  if (object.kind === 'Pod' || descriptorOf(kindOf(object)).podSelector)
    return new KubectlError(`no ${tool} has been implemented for ${kind}`);
  return new KubectlError(
    `error retrieving ${subject} for ${kind}, no visitor method exists for {${resourceOf(call, object).group} ${object.kind}}`,
  );
}
