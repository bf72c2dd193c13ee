// Reads kustomization.yaml as Go's JSON decoder does: names in any case, and an error for what does not fit.

import { KUSTOMIZATION_NAMES } from '../../base/file-commands';
import { isObject, own, type Json } from '../../base/json';
import { YamlError } from '../../base/yaml/cursor';
import { yamlToJson } from '../../base/yaml/values';
import { quote, sortedEntries } from '../../cluster/go-format';
import { NotSimulatedError } from '../errors';
import { splitDocuments } from '../manifests/documents';
import { jsonType } from '../manifests/parse';
import { BuildError } from './errors';
import type { Loader } from './loader';

export type Pairs = Record<string, string>;

export type Target = Partial<
  Record<'group' | 'version' | 'kind' | 'name' | 'namespace' | 'labelSelector' | 'annotationSelector', string>
>;

export interface Patch {
  path?: string;
  patch?: string;
  target?: Target;
  options?: Record<string, boolean>;
}

export type Image = Partial<Record<'name' | 'newName' | 'newTag' | 'digest', string>>;

export interface GeneratorOptions {
  labels?: Pairs;
  annotations?: Pairs;
  disableNameSuffixHash?: boolean;
  immutable?: boolean;
}

export interface Generator {
  name?: string;
  namespace?: string;
  behavior?: string;
  type?: string;
  literals?: string[];
  files?: string[];
  envs?: string[];
  env?: string;
  options?: GeneratorOptions;
}

export interface Kustomization {
  apiVersion?: string;
  kind?: string;
  resources?: string[];
  bases?: string[];
  components?: string[];
  namespace?: string;
  namePrefix?: string;
  nameSuffix?: string;
  commonLabels?: Pairs;
  commonAnnotations?: Pairs;
  labels?: { pairs?: Pairs; includeSelectors?: boolean; includeTemplates?: boolean }[];
  images?: Image[];
  imageTags?: Image[];
  replicas?: { name?: string; count?: number }[];
  patches?: Patch[];
  patchesJson6902?: Patch[];
  patchesStrategicMerge?: string[];
  configMapGenerator?: Generator[];
  secretGenerator?: Generator[];
  generatorOptions?: GeneratorOptions;
}

/** A real field that the lab refuses. */
const LACKED = 'lacked';
const each = (names: string, type: string): Pairs => Object.fromEntries(names.split(' ').map((name) => [name, type]));
const PAIRS = 'map[string]string';

// A name with dots is that of a field of an embedded struct, as Go's errors give it.
const GENERATOR = {
  ...each('GeneratorArgs.name GeneratorArgs.namespace GeneratorArgs.behavior', 'string'),
  ...Object.fromEntries(['literals', 'files', 'envs'].map((key) => [`GeneratorArgs.KvPairSources.${key}`, '[]string'])),
  'GeneratorArgs.KvPairSources.env': 'string',
  'GeneratorArgs.options': 'types.GeneratorOptions',
};

/** The Go type of each field of each struct. */
const STRUCTS: Record<string, Pairs> = {
  Kustomization: {
    ...each('TypeMeta.apiVersion TypeMeta.kind namespace namePrefix nameSuffix', 'string'),
    ...each('resources bases components', '[]string'),
    ...each('commonLabels commonAnnotations', PAIRS),
    ...each('images imageTags', '[]types.Image'),
    ...each('patches patchesJson6902', '[]types.Patch'),
    metadata: 'types.ObjectMeta',
    labels: '[]types.Label',
    replicas: '[]types.Replica',
    patchesStrategicMerge: '[]types.PatchStrategicMerge',
    configMapGenerator: '[]types.ConfigMapArgs',
    secretGenerator: '[]types.SecretArgs',
    generatorOptions: 'types.GeneratorOptions',
    ...each('buildMetadata configurations crds generators openapi replacements sortOptions transformers', LACKED),
    ...each('helmChartInflationGenerator helmCharts helmGlobals validators vars', LACKED),
  },
  ObjectMeta: { ...each('name namespace', 'string'), ...each('labels annotations', PAIRS) },
  Label: { pairs: PAIRS, ...each('includeSelectors includeTemplates', 'bool'), fields: LACKED },
  Image: { ...each('name newName newTag digest', 'string'), tagSuffix: LACKED },
  Replica: { name: 'string', count: 'int64' },
  Patch: { ...each('path patch', 'string'), target: 'types.Selector', options: 'map[string]bool' },
  Selector: each(
    'ResId.Gvk.group ResId.Gvk.version ResId.Gvk.kind ResId.name ResId.namespace labelSelector annotationSelector',
    'string',
  ),
  ConfigMapArgs: GENERATOR,
  SecretArgs: { ...GENERATOR, type: 'string' },
  GeneratorOptions: { ...each('labels annotations', PAIRS), ...each('disableNameSuffixHash immutable', 'bool') },
};

const DEPRECATED: [keyof Kustomization, string][] = [
  ['bases', 'resources'],
  ['commonLabels', 'labels'],
  ['imageTags', 'images'],
  ['patchesJson6902', 'patches'],
  ['patchesStrategicMerge', 'patches'],
];

const VERSIONS = { Kustomization: 'kustomize.config.k8s.io/v1beta1', Component: 'kustomize.config.k8s.io/v1alpha1' };

const invalid = (problem: string): BuildError => new BuildError(`invalid Kustomization: ${problem}`);
const lastName = (path: string): string => path.slice(path.lastIndexOf('.') + 1);

function decode(value: Json, type: string, owner = '', path: string[] = []): Json {
  const struct = own(STRUCTS, type.replace(/^types\./, ''));
  const isMap = type.startsWith('map[');
  const scalar = type === 'bool' ? 'bool' : type === 'int64' ? 'number' : 'string';
  const expected = type.startsWith('[]') ? 'array' : struct || isMap ? 'object' : scalar;
  if (value === null) return { array: [], object: {}, bool: false, number: 0, string: '' }[expected];
  if (jsonType(value) !== expected) {
    const place = owner ? `struct field ${owner}.${path.join('.')}` : 'value';
    throw invalid(`json: cannot unmarshal ${jsonType(value)} into Go ${place} of type ${type}`);
  }
  if (Array.isArray(value)) return value.map((item) => decode(item, type.slice(2), owner, path));
  if (!isObject(value)) return value;
  const entries = sortedEntries(value).flatMap(([key, item]): [string, Json][] => {
    if (!struct) return [[key, decode(item, type.slice('map[string]'.length), owner, path)]];
    const field = Object.keys(struct).find((name) => lastName(name).toLowerCase() === key.toLowerCase());
    if (!field) throw invalid(`json: unknown field ${quote(key)}`);
    if (item === null) return [];
    if (struct[field] === LACKED)
      throw new NotSimulatedError(`the kustomization field ${quote([...path, field].join('.'))}`);
    return [[lastName(field), decode(item, struct[field]!, lastName(type), [...path, field])]];
  });
  return Object.fromEntries(entries);
}

function parse(text: string): Json {
  try {
    const documents = splitDocuments(text).map((document) => document.text);
    return yamlToJson(documents.find((document) => /^\s*[^\s#]/m.test(document.replace(/^---/, ''))) ?? '');
  } catch (error) {
    throw error instanceof YamlError ? invalid(error.message) : error;
  }
}

export function loadKustomization(loader: Loader, warn: (line: string) => void): Kustomization {
  const [name, ...others] = KUSTOMIZATION_NAMES.filter((candidate) => loader.has(candidate));
  if (!name)
    throw new BuildError(
      `unable to find one of 'kustomization.yaml', 'kustomization.yml' or 'Kustomization' in directory '${loader.root}'`,
    );
  if (others.length > 0) throw new BuildError(`Found multiple kustomization files under: ${loader.root}\n`);
  const kustomization = decode(parse(loader.read(name)), 'types.Kustomization') as Kustomization;
  for (const [field, successor] of DEPRECATED)
    if (kustomization[field])
      warn(
        `# Warning: '${field}' is deprecated. Please use '${successor}' instead. Run 'kustomize edit fix' to update your Kustomization automatically.\n`,
      );

  const { apiVersion, kind: given, ...fields } = kustomization;
  if (Object.values(fields).every((value) => value === '')) throw new BuildError('kustomization.yaml is empty');
  const kind = given || 'Kustomization';
  const version = own(VERSIONS, kind) ?? VERSIONS.Kustomization;
  const problems = [
    ...(own(VERSIONS, kind) ? [] : ['kind should be Kustomization or Component']),
    ...(apiVersion && apiVersion !== version ? [`apiVersion for ${kind} should be ${version}`] : []),
  ];
  if (problems.length > 0)
    throw new BuildError(`Failed to read kustomization file under ${loader.root}:\n${problems.join('\n')}`);
  return { ...fields, kind };
}
