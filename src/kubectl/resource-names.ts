import { qualifiedPlural } from '../cluster/api/errors';
import { ABSENT_KINDS, findResource } from '../cluster/api/resources';
import { StatusError, type Resource } from '../cluster/api/types';
import { KubectlError, NotSimulatedError, PlainError } from './errors';

/** `daemonset.apps`. */
export function qualifiedKind({ apiVersion, kind }: { apiVersion: string; kind: string }): string {
  const slash = apiVersion.indexOf('/');
  return kind.toLowerCase() + (slash < 0 ? '' : `.${apiVersion.slice(0, slash)}`);
}

/** `daemonset.apps/agent`, as `-o name` and most confirmations print it. */
export function qualifiedName(object: { apiVersion: string; kind: string; metadata: { name?: string } }): string {
  return `${qualifiedKind(object)}/${object.metadata.name || '<unknown>'}`;
}

/** Any resource that the real server has. */
export function knownResource(word: string, among?: readonly Resource[]): Resource {
  const resource = findResource(word, among);
  if (resource) return resource;
  throw new KubectlError(`the server doesn't have a resource type ${JSON.stringify(word.split('.')[0])}`);
}

/** A resource whose objects the lab keeps. */
export function storedResource(word: string, among?: readonly Resource[]): Resource {
  const resource = knownResource(word, among);
  if (!resource.verbs.includes('get'))
    throw new StatusError(405, 'MethodNotAllowed', 'the server does not allow this method on the requested resource');
  if (!resource.simulated && !ABSENT_KINDS.has(resource.kind))
    throw new NotSimulatedError(`the resource type "${qualifiedPlural(resource)}"`);
  return resource;
}

/** Replaces a category such as `all` by its members. Kinds that the lab cannot hold have no objects to add. */
export function expandCategories(words: readonly string[], among: readonly Resource[]): string[] {
  return words.flatMap((word) => {
    const members = among.filter((resource) => resource.simulated && resource.categories.includes(word));
    return members.length > 0 ? members.map(qualifiedPlural) : [word];
  });
}

/** Any real resource, for the commands that ask discovery themselves and word its failure differently. */
export function mappedResource(word: string, among: readonly Resource[]): Resource {
  const resource = findResource(word, among);
  if (resource) return resource;
  const [name, ...group] = word.split('.');
  const inGroup = group.length > 0 ? ` in group ${JSON.stringify(group.join('.'))}` : '';
  throw new PlainError(`the server doesn't have a resource type ${JSON.stringify(name)}${inGroup}`);
}
