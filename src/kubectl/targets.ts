import { notFound } from '../cluster/api/errors';
import { apiVersionOf } from '../cluster/api/resources';
import { StatusError, type Resource } from '../cluster/api/types';
import type { KubeObject } from '../cluster/types';
import type { Invocation } from './command';
import { connect } from './connection';
import { isReportable, KubectlError, unlessForbidden } from './errors';
import { readManifests } from './manifests/read';
import { expandCategories, storedResource } from './resource-names';

/** One read of the API: an object by name, or a list. */
export interface Query {
  resource: Resource;
  /** Undefined for a cluster-scoped kind, and for all namespaces. */
  namespace?: string;
  name?: string;
  labelSelector?: string;
  fieldSelector?: string;
  /** The file that named it. */
  source?: string;
}

export interface Selection {
  queries: Query[];
  /** Whether the words ask for exactly one object, which is then printed by itself and not in a List. */
  single: boolean;
  /** Whether the objects are those of one file or kustomization. */
  oneFile?: boolean;
  /** Documents of `-f` that could not be read. */
  errors: Error[];
}

export interface Targets extends Selection {
  objects: KubeObject[];
}

export interface TargetOptions {
  /** A type with no name means all of its objects, as in `get`. Otherwise it takes `--all` or a selector. */
  typeMeansAll?: boolean;
  singleType?: boolean;
}

const MISSING_RESOURCE = `You must provide one or more resources by argument or filename.
Example resource specifications include:
   '-f rsrc.yaml'
   '--filename=rsrc.json'
   '<resource> <name>'
   '<resource>'`;

const DEPRECATED = new Map([
  ['Endpoints', 'v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice'],
]);

/**
 * The objects that a command's words and flags pick. A mistake in the words throws. An object that is
 * missing goes into `errors`, since kubectl carries on with the rest: end with `throwAll(errors)`.
 */
export async function findTargets(call: Invocation, args = call.args, options: TargetOptions = {}): Promise<Targets> {
  const selection = await selectTargets(call, args, options);
  const errors = [...selection.errors];
  const objects = selection.queries.flatMap((query) => {
    try {
      return runQuery(call, query);
    } catch (error) {
      if (!isReportable(error)) throw error;
      errors.push(error);
      return [];
    }
  });
  return { ...selection, objects, errors };
}

/** What to read, without reading it. */
export async function selectTargets(
  call: Invocation,
  args = call.args,
  options: TargetOptions = {},
): Promise<Selection> {
  const { flags } = call;
  const discovery = call.server.api.resources();
  const { types, names, pairs } = splitArguments(args, discovery);
  const labelSelector = flags.string('selector');
  const fieldSelector = flags.string('field-selector');
  const all = flags.bool('all');
  if (all && (labelSelector || fieldSelector))
    throw new KubectlError("setting 'all' parameter but found a non empty selector. ");

  if (flags.list('filename').length > 0 || flags.string('kustomize')) {
    if (types.length > 0)
      throw new KubectlError(
        'when paths, URLs, or stdin is provided as input, you may not specify resource arguments as well',
      );
    if (pairs.length > 0) throw new KubectlError('resource/name arguments cannot be provided when a path is specified');
    return selectFromFiles(call);
  }

  const resourcesOf = (words: string[]): Resource[] => {
    const resources = [...new Set(words.map((word) => storedResource(word, discovery)))];
    if (options.singleType && resources.length > 1)
      throw new KubectlError('you may only specify a single resource type');
    return resources;
  };

  if (all || labelSelector || fieldSelector || (options.typeMeansAll && types.length > 0 && names.length === 0)) {
    if (names.length > 0) throw new KubectlError('name cannot be provided when a selector is specified');
    if (pairs.length > 0)
      throw new KubectlError('selectors and the all flag cannot be used when passing resource/name arguments');
    if (types.length === 0) throw new KubectlError('at least one resource must be specified to use a selector');
    if (flags.string('subresource'))
      throw new KubectlError('subresource cannot be used when bulk resources are specified');
    const queries = resourcesOf(types).map((resource) => {
      const namespace = resource.namespaced && !flags.bool('all-namespaces') ? call.namespace : undefined;
      return { resource, namespace, labelSelector, fieldSelector };
    });
    return { queries, single: false, errors: [] };
  }

  if (names.length > 0 && types.length > 1) throw new KubectlError('you must specify only one resource');
  const named = [...pairs, ...names.map((name) => ({ type: types[0]!, name }))];
  resourcesOf([...types, ...pairs.map((pair) => pair.type)]);
  if (named.length === 0)
    throw new KubectlError(
      types.length > 0 ? 'resource(s) were provided, but no name was specified' : MISSING_RESOURCE,
    );
  const queries = named.map(({ type, name }) => {
    const resource = storedResource(type, discovery);
    if (resource.namespaced && flags.bool('all-namespaces'))
      throw new KubectlError('a resource cannot be retrieved by name across all namespaces');
    return { resource, namespace: resource.namespaced ? call.namespace : undefined, name };
  });
  return { queries, single: queries.length === 1, errors: [] };
}

/** Throws the server's NotFound for a name that is not there. */
export function runQuery(call: Invocation, query: Query): KubeObject[] {
  const { custom } = query.resource;
  // A custom resource's versions differ only in name, as without a conversion webhook.
  const inVersion = (object: KubeObject): KubeObject => ({ ...object, apiVersion: apiVersionOf(query.resource) });
  const objects = custom ? fetchObjects(call, query).map(inVersion) : fetchObjects(call, query);
  for (const object of objects) call.host.read?.(object);
  return objects;
}

function fetchObjects(call: Invocation, query: Query): KubeObject[] {
  const { resource, namespace, name, labelSelector = '', fieldSelector = '' } = query;
  checkPathSegment('namespace', namespace ?? '');
  const warning = DEPRECATED.get(resource.kind);
  if (warning) call.proc.stderr.write(`Warning: ${warning}\n`);
  if (name !== undefined) return [getNamed(call, resource, namespace, name)];
  try {
    return call.api.list(resource.kind, { namespace, labelSelector, fieldSelector });
  } catch (error) {
    if (!(error instanceof StatusError) || error.reason !== 'BadRequest') throw error;
    const subject = `"${resource.group}/${resource.version}, Resource=${resource.plural}"`;
    const selectors = `label selector ${JSON.stringify(labelSelector)}, field selector ${JSON.stringify(fieldSelector)}`;
    throw new StatusError(400, 'BadRequest', `Unable to find ${subject} that match ${selectors}: ${error.message}`);
  }
}

function checkPathSegment(what: string, text: string): void {
  const problems = ['/', '%']
    .filter((character) => text.includes(character))
    .map((character) => `may not contain '${character}'`);
  if (text === '.' || text === '..') problems.push(`may not be '${text}'`);
  if (problems.length > 0) throw new KubectlError(`invalid ${what} ${JSON.stringify(text)}: [${problems.join(' ')}]`);
}

function getNamed(call: Invocation, resource: Resource, namespace: string | undefined, name: string): KubeObject {
  if (name === '') throw new KubectlError('resource name may not be empty');
  checkPathSegment('resource name', name);
  const subresource = call.path === 'get' ? call.flags.string('subresource') : '';
  connect(call);
  const refusal = call.server.refusal({ verb: 'get', kind: resource.kind, namespace, name, subresource });
  if (refusal) throw refusal;
  const object = call.server.api.get(resource.kind, namespace, name);
  if (object) {
    call.host.touched?.(object);
    return object;
  }
  if (namespace && unlessForbidden(() => !call.api.get('Namespace', undefined, namespace)))
    throw notFound(storedResource('ns'), namespace);
  throw notFound(resource, name);
}

interface Words {
  types: string[];
  names: string[];
  pairs: { type: string; name: string }[];
}

function splitArguments(args: readonly string[], discovery: readonly Resource[]): Words {
  const [first, ...names] = args;
  if (first === undefined) return { types: [], names: [], pairs: [] };
  const types = [...new Set(first.split(','))];
  const words = types.length > 1 && names.length > 0 ? types.flatMap((t) => names.map((n) => `${t}/${n}`)) : args;
  if (!words.some((word) => word.includes('/'))) return { types: expandCategories(types, discovery), names, pairs: [] };
  if (!words.every((word) => word.includes('/')))
    throw new KubectlError(
      "there is no need to specify a resource type as a separate argument when passing arguments in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get resource resource/<resource_name>'",
    );
  const pairs = words.map((word) => {
    const [type, name, ...rest] = word.split('/');
    if (rest.length > 0) throw new KubectlError('arguments in resource/name form may not have more than one slash');
    if (!type || !name || type.includes(','))
      throw new KubectlError('arguments in resource/name form must have a single resource and name');
    return { type, name };
  });
  return { types: [], names: [], pairs };
}

async function selectFromFiles(call: Invocation): Promise<Selection> {
  const { manifests, errors } = await readManifests(call);
  const queries = manifests.map(({ resource, source, object: { metadata } }) => ({
    resource,
    source,
    namespace: metadata.namespace,
    name: metadata.name ?? '',
  }));
  const [first, ...others] = call.flags.list('filename');
  const oneFile = others.length === 0 && queries[0]?.source === (first ?? call.flags.string('kustomize'));
  return { queries, errors, oneFile, single: oneFile && queries.length === 1 };
}
