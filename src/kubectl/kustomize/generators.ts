import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { isObject, type JsonObject } from '../../base/json';
import { quote, toJson } from '../../cluster/go-format';
import { baseName } from '../../sh/paths';
import { toBytes } from '../../sh/text/bytes';
import { BuildError, withPrefix } from './errors';
import type { Generator, GeneratorOptions } from './kustomization';
import type { Loader } from './loader';
import { everCalled, mapOf, Resource } from './resource';

type Pair = [key: string, value: string];

const BASE64_LINE = 70;
/** Keeps a hash from spelling a word or looking like a number. */
const HASH_LETTERS: Record<string, string> = { 0: 'g', 1: 'h', 3: 'k', a: 'm', e: 't' };

function splitPair(text: string): Pair {
  const [key = '', value = ''] = text.split(/=(.*)/s);
  return [key, value];
}

function envPairs(text: string): Pair[] {
  const lines = text.split(/\r?\n/).map((line) => line.trimStart());
  return lines.map(splitPair).filter(([key]) => key !== '' && !key.startsWith('#'));
}

function literalPair(source: string): Pair {
  if (source.indexOf('=') < 1) throw new BuildError(`invalid literal source ${source}, expected key=value`);
  const [key, value] = splitPair(source);
  return [key, value.replace(/^(["'])(.*)\1$/s, '$2')];
}

function filePair(loader: Loader, source: string): Pair {
  if (!source.includes('=')) return [baseName(source), loader.read(source)];
  const [key, path] = splitPair(source);
  if (path.includes('=')) throw new BuildError(`source ${quote(source)} key name or file path contains '='`);
  if (!key) throw new BuildError(`missing key name for file path ${quote(path)} in source ${quote(source)}`);
  if (!path) throw new BuildError(`missing file path for key name ${quote(key)} in source ${quote(source)}`);
  return [key, loader.read(path)];
}

function readPairs(loader: Loader, { name, envs = [], env, literals = [], files = [] }: Generator): Pair[] {
  const from = (what: string, sources: string[], read: (source: string) => Pair[]): Pair[] =>
    withPrefix(`loading KV pairs: ${what} [${sources.join(' ')}]`, () => sources.flatMap(read));
  const pairs = [
    ...from('env source files:', env ? [...envs, env] : envs, (path) => envPairs(loader.read(path))),
    ...from('literal sources', literals, (source) => [literalPair(source)]),
    ...from('file sources:', files, (source) => [filePair(loader, source)]),
  ];
  const keys = new Set<string>();
  for (const [key] of pairs) {
    if (keys.has(key)) throw new BuildError(`configmap ${name} illegally repeats the key \`${key}\``);
    keys.add(key);
  }
  return pairs;
}

function base64(text: string): string {
  const encoded = btoa(toBytes(text));
  return encoded.length < BASE64_LINE ? encoded : encoded.replace(new RegExp(`.{1,${BASE64_LINE}}`, 'g'), '$&\n');
}

/** Sets the field to the entries of all the maps, unless there are none. */
function combine(object: JsonObject, field: string, ...maps: (JsonObject | undefined)[]): void {
  const entries = maps.flatMap((map) => Object.entries(map ?? {}));
  if (entries.length > 0) object[field] = Object.fromEntries(entries);
}

export function generate(
  loader: Loader,
  kind: 'ConfigMap' | 'Secret',
  generator: Generator,
  shared: GeneratorOptions = {},
): Resource {
  const { name, namespace, type, options = {} } = generator;
  if (!name) throw new BuildError('a configmap must have a name');
  const pairs = readPairs(loader, generator);
  const resource = new Resource({ apiVersion: 'v1', kind, metadata: { name, ...(namespace && { namespace }) } });
  const { object, metadata } = resource;
  if (kind === 'ConfigMap') combine(object, 'data', Object.fromEntries(pairs));
  else {
    object.type = type || 'Opaque';
    object.data = Object.fromEntries(pairs.map(([key, value]) => [key, base64(value)]));
  }
  for (const field of ['labels', 'annotations'] as const) combine(metadata, field, shared[field], options[field]);
  if (shared.immutable || options.immutable) object.immutable = true;
  resource.needsHash = !shared.disableNameSuffixHash && !options.disableNameSuffixHash;
  return resource;
}

/** Adds a generated object, or lets it take the place of the one that it merges with or replaces. */
export function absorb(resources: Resource[], generated: Resource, behavior: string | undefined): Resource[] {
  const { id } = generated;
  const [old, ...others] = everCalled(resources, id);
  const takesOver = behavior === 'merge' || behavior === 'replace';
  if (!old && !takesOver) return [...resources, generated];
  if (!old || !takesOver || others.length > 0) {
    const shown = `resid.ResId{Gvk:resid.Gvk{Group:"", Version:"v1", Kind:"${id.kind}", isClusterScoped:false}, Name:${quote(id.name)}, Namespace:${quote(id.namespace)}}`;
    const problem =
      others.length > 0
        ? `found multiple objects that could accept merge of ${shown}`
        : `id ${shown} ${old ? 'exists; behavior must be merge or replace' : 'does not exist; cannot merge or replace'}`;
    // Go prints the generator's address here.
    throw new BuildError(`merging from generator &{0xc000000000 <nil>}: ${problem}`);
  }
  const { object, metadata } = generated;
  for (const field of ['labels', 'annotations'])
    combine(metadata, field, mapOf(old.metadata[field]), mapOf(metadata[field]));
  if (behavior === 'merge')
    for (const field of ['data', 'binaryData']) combine(object, field, mapOf(old.object[field]), mapOf(object[field]));
  const { name, namespace } = old.id;
  delete metadata.namespace;
  old.object = { ...object, metadata: { ...metadata, name, ...(namespace && { namespace }) } };
  old.needsHash &&= generated.needsHash;
  return resources;
}

/** Ends the name with a hash of the content, so that a change of content changes the Pods that name it. */
export function addHash(resource: Resource): void {
  const { kind, type = '', data = '', binaryData, stringData } = resource.object;
  // kustomize means to hash the name too, but looks it up by a path that finds nothing.
  const common = { kind, name: '', data };
  const content =
    kind === 'Secret'
      ? { ...common, type, ...(isObject(stringData) && { stringData }) }
      : { ...common, ...(isObject(binaryData) && { binaryData }) };
  const hex = bytesToHex(sha256(new TextEncoder().encode(toJson(content)))).slice(0, 10);
  resource.rememberId();
  resource.metadata.name = `${resource.id.name}-${hex.replace(/./g, (digit) => HASH_LETTERS[digit] ?? digit)}`;
}
