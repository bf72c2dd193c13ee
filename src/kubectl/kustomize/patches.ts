import { isObject, type JsonObject } from '../../base/json';
import { YamlError } from '../../base/yaml/cursor';
import { yamlToJson } from '../../base/yaml/values';
import { RESOURCES } from '../../cluster/api/resources';
import { matchesSelector, parseLabelSelector, SelectorError } from '../../cluster/api/selectors';
import { quote } from '../../cluster/go-format';
import { toYaml } from '../printers/yaml';
import { BuildError, tryTo, withPrefix } from './errors';
import { applyOperations } from './json-patch';
import type { Pairs, Patch, Target } from './kustomization';
import type { Loader } from './loader';
import { mergeMap } from './merge';
import { wholeMatcher } from './patterns';
import { everCalled, formatId, mapOf, namespaceOf, parseResources, type Resource } from './resource';

/** Gives the resources that are left, since a patch may delete one. */
export type Patcher = (resources: Resource[]) => Resource[];

function configuring(transformer: string, config: object, read: () => Patcher): Patcher {
  return withPrefix(`trouble configuring builtin ${transformer} with config: \`\n${toYaml(config)}\``, read);
}

function selectorMatcher(text: string | undefined): (pairs: JsonObject) => boolean {
  try {
    const selector = text ? parseLabelSelector(text) : undefined;
    return (pairs) => !selector || matchesSelector(selector, pairs as Pairs);
  } catch (error) {
    throw error instanceof SelectorError ? new BuildError(error.message) : error;
  }
}

function select(resources: Resource[], target: Target): Resource[] {
  const [name, namespace] = [wholeMatcher(target.name), wholeMatcher(target.namespace)];
  const type = (['group', 'version', 'kind'] as const).map((part) => ({ part, matches: wholeMatcher(target[part]) }));
  const [labels, annotations] = [selectorMatcher(target.labelSelector), selectorMatcher(target.annotationSelector)];
  return resources.filter(
    ({ id, originalId, metadata }) =>
      (namespace(namespaceOf(originalId)) || namespace(namespaceOf(id))) &&
      (name(originalId.name) || name(id.name)) &&
      type.every(({ part, matches }) => matches(id[part])) &&
      labels(mapOf(metadata.labels)) &&
      annotations(mapOf(metadata.annotations)),
  );
}

function namedBy(resources: Resource[], { id }: Resource): Resource[] {
  const found = everCalled(resources, id);
  if (found.length === 1) return found;
  const matches = `${found.length > 1 ? 'multiple' : 'no'} matches for Id ${formatId(id)}`;
  throw new BuildError(`${matches}; failed to find unique target for patch ${formatId(id)}`);
}

function merge(resources: Resource[], targets: Resource[], patch: Resource, options: Patch['options']): Resource[] {
  const { allowNameChange, allowKindChange } = options ?? {};
  const deleted = new Set<Resource>();
  for (const resource of targets) {
    const { group, version, kind, name, namespace } = resource.id;
    if (allowNameChange || allowKindChange) resource.rememberId();
    const isBuiltIn = RESOURCES.some((each) => each.kind === kind && each.group === group && each.version === version);
    const { apiVersion: _, ...changes } = patch.object;
    const merged = mergeMap(isBuiltIn ? kind : undefined, resource.object, changes);
    if (!merged) {
      deleted.add(resource);
      continue;
    }
    const { apiVersion } = resource.object;
    resource.object = { ...merged, ...(apiVersion && { apiVersion }), ...(!allowKindChange && { kind }) };
    if (!allowNameChange) resource.metadata.name = name;
    if (namespace) resource.metadata.namespace = namespace;
    else delete resource.metadata.namespace;
  }
  return resources.filter((resource) => !deleted.has(resource));
}

function parseOperations(text: string): JsonObject[] | undefined {
  try {
    const operations = yamlToJson(text);
    return Array.isArray(operations) && operations.every(isObject) ? operations : undefined;
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

function jsonPatcher(target: Target, operations: JsonObject[], remembers: boolean): Patcher {
  return (resources) => {
    for (const resource of select(resources, target)) {
      if (remembers) resource.rememberId();
      // kustomize's own notes are there meanwhile, so a patch can add an annotation to an object that has none.
      if (resource.earlierIds.length > 0) resource.metadata.annotations ??= {};
      resource.object = mapOf(applyOperations(resource.object, operations));
    }
    return resources;
  };
}

/** An entry of `patches`, which is of either sort. */
export function readPatch(loader: Loader, config: Patch): Patcher {
  const { path, target, options } = config;
  const inline = config.patch?.trim() ?? '';
  return configuring('PatchTransformer', config, () => {
    if (!inline && !path) throw new BuildError(`must specify one of patch and path in\n${toYaml(config)}`);
    if (inline && path) throw new BuildError(`patch and path can't be set at the same time\n${toYaml(config)}`);
    const text = path ? withPrefix(`failed to get the patch file from path(${path})`, () => loader.read(path)) : inline;
    const source = path ? `[path: ${quote(path)}]` : `[patch: ${quote(inline)}]`;
    const parsed = tryTo(() => parseResources(text));
    const operations = parsed instanceof BuildError ? parseOperations(text) : [];
    if (!operations) throw new BuildError(`unable to parse SM or JSON patch from ${source}`);
    const patches = parsed instanceof BuildError ? [] : parsed;

    return (resources) => {
      const [first, ...others] = patches;
      if (!first && !target) throw new BuildError(`must specify a target for JSON patch ${source}`);
      if (!first) return jsonPatcher(target!, operations, true)(resources);
      if (target && others.length > 0)
        throw new BuildError(
          `Multiple Strategic-Merge Patches in one \`patches\` entry is not allowed to set \`patches.target\` field: ${source}`,
        );
      if (target) return merge(resources, select(resources, target), first, options);
      return patches.reduce((left, patch) => {
        const unmatched = `no resource matches strategic merge patch ${quote(formatId(patch.id))}`;
        const targets = withPrefix(unmatched, () => namedBy(left, patch));
        return merge(left, targets, patch, options);
      }, resources);
    };
  });
}

/** `patchesStrategicMerge`, whose entries are patches or the names of files. */
export function readStrategicPatches(loader: Loader, paths: string[]): Patcher {
  return configuring('PatchStrategicMergeTransformer', { paths }, () => {
    const patches = paths.flatMap((path) => {
      const inline = tryTo(() => parseResources(path));
      return inline instanceof BuildError ? parseResources(loader.read(path), path) : inline;
    });
    if (patches.length === 0) throw new BuildError(`patch appears to be empty; files=[${paths.join(' ')}], Patch=`);
    return (resources) => patches.reduce((left, patch) => merge(left, namedBy(left, patch), patch, {}), resources);
  });
}

/** An entry of `patchesJson6902`. */
export function readJsonPatch(loader: Loader, { path, patch: jsonOp, target }: Patch): Patcher {
  return configuring('PatchJson6902Transformer', { path, jsonOp, target }, () => {
    if (!target?.name) throw new BuildError('must specify the target name');
    if (!path && !jsonOp) throw new BuildError('empty file path and empty jsonOp');
    if (path && jsonOp) throw new BuildError('must specify a file path or jsonOp, not both');
    const text = jsonOp || loader.read(path!);
    const operations = parseOperations(text);
    if (!operations?.length) throw new BuildError(`patch appears to be empty; file=${path ?? ''}, JsonOp=${text}`);
    return jsonPatcher(target, operations, false);
  });
}
