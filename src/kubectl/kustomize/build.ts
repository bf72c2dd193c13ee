// From a directory with a kustomization to its objects, as kustomize v5.7.1 builds them.

import { YamlLimitError } from '../../base/yaml/cursor';
import { quote } from '../../cluster/go-format';
import { checkLength, LimitError } from '../../sh/errors';
import type { Process } from '../../sh/types';
import { KubectlError } from '../errors';
import { toYaml } from '../printers/yaml';
import { BuildError, tryTo, withPrefix } from './errors';
import { ALL_LABELS, ANNOTATIONS, OWN_LABELS, TEMPLATE_LABELS } from './fields';
import { absorb, addHash, generate } from './generators';
import { loadKustomization, type Kustomization } from './kustomization';
import { Loader } from './loader';
import { inOutputOrder } from './order';
import { readJsonPatch, readPatch, readStrategicPatches } from './patches';
import { updateReferences } from './references';
import { distinct, MalformedYaml, mapOf, parseResources, type Id, type Resource } from './resource';
import { addPairs, rename, setImage, setNamespace, setReplicas } from './transformers';

type Warn = (line: string) => void;

function withGenerated(loader: Loader, kustomization: Kustomization, given: Resource[]): Resource[] {
  const { configMapGenerator = [], secretGenerator = [], generatorOptions } = kustomization;
  let resources = given;
  for (const [kind, generators] of [['ConfigMap', configMapGenerator] as const, ['Secret', secretGenerator] as const])
    for (const generator of generators)
      resources = distinct(absorb(resources, generate(loader, kind, generator, generatorOptions), generator.behavior));
  return resources;
}

/** The order is kustomize's, whatever the order in the file. */
function transformed(loader: Loader, kustomization: Kustomization, given: Resource[]): Resource[] {
  const { patchesStrategicMerge = [], patches = [], patchesJson6902 = [], labels = [], replicas = [] } = kustomization;
  const { namespace, namePrefix, nameSuffix, commonLabels, commonAnnotations } = kustomization;
  const early = [
    ...(patchesStrategicMerge.length > 0 ? [readStrategicPatches(loader, patchesStrategicMerge)] : []),
    ...patches.map((patch) => readPatch(loader, patch)),
  ];
  const late = patchesJson6902.map((patch) => readJsonPatch(loader, patch));

  const resources = early.reduce((left, patcher) => patcher(left), given);
  if (namespace) setNamespace(resources, namespace);
  if (namePrefix) rename(resources, 'prefixes', namePrefix);
  if (nameSuffix) rename(resources, 'suffixes', nameSuffix);
  for (const { pairs, includeSelectors, includeTemplates } of labels)
    addPairs(resources, includeSelectors ? ALL_LABELS : includeTemplates ? TEMPLATE_LABELS : OWN_LABELS, pairs);
  addPairs(resources, ALL_LABELS, commonLabels);
  addPairs(resources, ANNOTATIONS, commonAnnotations);
  for (const patcher of late) patcher(resources);
  for (const { name, count } of replicas) setReplicas(resources, name, count);
  for (const image of [...(kustomization.images ?? []), ...(kustomization.imageTags ?? [])]) setImage(resources, image);
  return resources;
}

/** A base is built by itself and then added. A component works on what is there already. */
function withDirectory(loader: Loader, warn: Warn, resources: Resource[], isComponent: boolean): Resource[] {
  const path = `path '${loader.root}'`;
  const kustomization = withPrefix(`couldn't make target for ${path}`, () => loadKustomization(loader, warn));
  const { kind } = kustomization;
  if (isComponent !== (kind === 'Component'))
    throw new BuildError(
      isComponent
        ? `expected kind 'Component' for ${path} but got '${kind}'`
        : `expected kind != 'Component' for ${path}`,
    );
  const built = withPrefix(`recursed accumulation of ${path}`, () =>
    accumulate(loader, warn, kustomization, isComponent ? resources : []),
  );
  return withPrefix(`recursed merging from ${path}`, () => distinct(isComponent ? built : [...resources, ...built]));
}

/** An entry of `resources` is tried as a file and then as a directory, and its error tells of both attempts. */
function withEntry(loader: Loader, warn: Warn, resources: Resource[], path: string): Resource[] {
  const asFile = tryTo(() => {
    const found = withPrefix(`accumulating resources from '${path}'`, () =>
      distinct(parseResources(loader.read(path), path)),
    );
    return withPrefix(`merging resources from '${path}'`, () => distinct([...resources, ...found]));
  });
  if (asFile instanceof MalformedYaml) throw asFile;
  if (!(asFile instanceof BuildError)) return asFile;
  return withPrefix(`accumulation err='${asFile.message}'`, () =>
    withDirectory(loader.enter(path), warn, resources, false),
  );
}

function withComponent(loader: Loader, warn: Warn, resources: Resource[], path: string): Resource[] {
  const inner = tryTo(() => loader.enter(path));
  if (inner instanceof BuildError) throw new BuildError(`loader.New ${quote(inner.message)}`);
  const result = tryTo(() => withDirectory(inner, warn, resources, true));
  if (result instanceof BuildError) throw new BuildError(`accumulateDirectory: ${quote(result.message)}`);
  return result;
}

function accumulate(loader: Loader, warn: Warn, kustomization: Kustomization, given: Resource[]): Resource[] {
  const { resources: entries = [], bases = [], components = [] } = kustomization;
  let resources = given;
  for (const path of [...entries, ...bases])
    resources = withPrefix('accumulating resources', () => withEntry(loader, warn, resources, path));
  resources = withGenerated(loader, kustomization, resources);
  for (const path of components)
    resources = withPrefix('accumulating components', () => withComponent(loader, warn, resources, path));
  return transformed(loader, kustomization, resources);
}

function isLocalOnly({ metadata }: Resource): boolean {
  return (mapOf(metadata.annotations)['config.kubernetes.io/local-config'] ?? 'false') !== 'false';
}

export interface Built {
  /** All the objects, as `kubectl kustomize` prints them. */
  text: string;
  documents: { id: Id; text: string }[];
}

export function build(proc: Process, directory: string, { rootOnly = true } = {}): Built {
  const warn: Warn = (line) => proc.stderr.write(line);
  try {
    const loader = Loader.at(proc.fs, proc.cwd, directory, rootOnly);
    const resources = accumulate(loader, warn, loadKustomization(loader, warn), []);
    for (const resource of resources) if (resource.needsHash) addHash(resource);
    updateReferences(resources);
    for (const resource of resources) resource.tidyAnnotations();
    let length = 0;
    const documents = distinct(inOutputOrder(resources.filter((each) => !isLocalOnly(each)))).map(({ id, object }) => {
      const text = toYaml(object);
      checkLength((length += text.length), 'one kustomization');
      return { id, text };
    });
    return { text: documents.map(({ text }) => text).join('---\n'), documents };
  } catch (error) {
    if (error instanceof YamlLimitError) throw new KubectlError(`a file ${error.message}, which is this lab's limit`);
    throw error instanceof LimitError ? new KubectlError(error.message) : error;
  }
}
