import { isObject, type Json, type JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { Budget, YamlError } from '../../base/yaml/cursor';
import { resolvePlain } from '../../base/yaml/scalars';
import { yamlToJson } from '../../base/yaml/values';
import { apiVersionOf, RESOURCES } from '../../cluster/api/resources';
import { formatValue } from '../../cluster/go-format';
import { LimitError } from '../../sh/errors';
import { splitDocuments } from '../manifests/documents';
import { BuildError } from './errors';

export interface Id {
  group: string;
  version: string;
  kind: string;
  name: string;
  namespace: string;
  clusterScoped: boolean;
}

const CLUSTER_SCOPED = new Set(
  RESOURCES.filter(({ namespaced }) => !namespaced).map((resource) => `${apiVersionOf(resource)} ${resource.kind}`),
);

/** A scalar as it was written. */
export const textOf = (value: Json | undefined): string => (typeof value === 'object' ? '' : String(value ?? ''));
export const mapOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

export const namespaceOf = (id: Id): string => (id.clusterScoped ? '_non_namespaceable_' : id.namespace || 'default');

/** Equal for two ids of the same object. */
export const keyOfId = (id: Id): string => `${id.group}/${id.version}/${id.kind}/${namespaceOf(id)}/${id.name}`;

export const formatKind = ({ kind, version, group }: Id): string =>
  `${kind || '[noKind]'}.${version || '[noVer]'}.${group || '[noGrp]'}`;

export const formatId = (id: Id): string => `${formatKind(id)}/${id.name || '[noName]'}.${id.namespace || '[noNs]'}`;

/** An object being built. Patches and references may call it by any name that it has had. */
export class Resource {
  earlierIds: Id[] = [];
  prefixes: string[] = [];
  suffixes: string[] = [];
  needsHash = false;

  constructor(public object: JsonObject) {}

  get metadata(): JsonObject {
    return (this.object.metadata = mapOf(this.object.metadata));
  }

  get id(): Id {
    const [apiVersion, kind] = [textOf(this.object.apiVersion), textOf(this.object.kind)];
    const slash = apiVersion.indexOf('/');
    return {
      group: apiVersion.slice(0, Math.max(slash, 0)),
      version: apiVersion.slice(slash + 1),
      kind,
      name: textOf(this.metadata.name),
      namespace: textOf(this.metadata.namespace),
      clusterScoped: CLUSTER_SCOPED.has(`${apiVersion} ${kind}`),
    };
  }

  get originalId(): Id {
    return this.earlierIds[0] ?? this.id;
  }

  get allIds(): Id[] {
    return [...this.earlierIds, this.id];
  }

  rememberId(): void {
    this.earlierIds.push(this.id);
  }

  /** kustomize keeps its notes in the annotations, which leaves them all strings, and drops an empty map. */
  tidyAnnotations(): void {
    const entries = Object.entries(mapOf(this.metadata.annotations));
    if (entries.length === 0) delete this.metadata.annotations;
    else this.metadata.annotations = Object.fromEntries(entries.map(([key, value]) => [key, textOf(value)]));
  }
}

export function everCalled(resources: Resource[], id: Id): Resource[] {
  const key = keyOfId(id);
  return resources.filter(({ allIds }) => allIds.some((each) => each.name === id.name && keyOfId(each) === key));
}

/** Gives the resources back, unless two are the same object. */
export function distinct(resources: Resource[]): Resource[] {
  if (resources.length > LIMITS.listItems) throw new LimitError(`${LIMITS.listItems} objects in one kustomization`);
  const seen = new Set<string>();
  for (const { id } of resources) {
    if (seen.has(keyOfId(id)))
      throw new BuildError(`may not add resource with an already registered id: ${formatId(id)}`);
    seen.add(keyOfId(id));
  }
  return resources;
}

export class MalformedYaml extends BuildError {}

/** Unlike kubectl, kustomize reads `yes` and `off` as words. */
const resolveScalar: typeof resolvePlain = (text) => (/^(y|n|yes|no|on|off)$/i.test(text) ? text : resolvePlain(text));

function resourcesIn(value: Json): Resource[] {
  if (value === null || (isObject(value) && Object.keys(value).length === 0)) return [];
  if (!isObject(value) || !['apiVersion', 'kind', 'metadata'].some((key) => key in value))
    throw new BuildError('missing Resource metadata');
  const resource = new Resource(value);
  const { kind, name, namespace } = resource.id;
  if (kind.endsWith('List') && 'items' in value) return [value.items].flat().flatMap(resourcesIn);
  if (!kind || !name) {
    const maps = ['labels', 'annotations'].map((key) => formatValue(mapOf(resource.metadata[key]))).join(' ');
    const shown = `{{${textOf(value.apiVersion)} ${kind}} {{${name} ${namespace}} ${maps}}}`;
    throw new BuildError(`missing ${kind ? 'metadata.name' : 'kind'} in object ${shown}`);
  }
  return [resource];
}

export function parseResources(text: string, path = ''): Resource[] {
  const budget = new Budget();
  try {
    return splitDocuments(text)
      .map((document) => yamlToJson(document.text, budget, resolveScalar))
      .flatMap(resourcesIn);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw new MalformedYaml(`MalformedYAMLError: ${error.message} in File: ${path}`);
  }
}
