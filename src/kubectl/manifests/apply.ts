import { equal, isObject, put, type Json, type JsonObject } from '../../base/json';
import { keepDropped } from '../../cluster/api/dropped-values';
import { LAST_APPLIED } from '../../cluster/api/fields/apply';
import { threeWayPatch } from '../../cluster/api/patch/three-way';
import { apiVersionOf } from '../../cluster/api/resources';
import { StatusError, type Api, type WriteOptions, type WriteResult } from '../../cluster/api/types';
import { quote, toJson } from '../../cluster/go-format';
import { isCustomKind, kindOf, plainKind, type KubeObject } from '../../cluster/types';
import { isReportable, KubectlError, withSource } from '../errors';
import { JsonSyntaxError, parseJson } from './json-syntax';
import type { Manifest, ManifestObject } from './parse';
import { inNamespace } from './read';

export interface ApplyOptions extends Partial<WriteOptions> {
  /** For a manifest that names none. */
  namespace: string;
  /** `kubectl diff` merges in the same way but leaves the annotation as it is. */
  keepAnnotation?: boolean;
}

export interface Applied extends WriteResult {
  before?: KubeObject;
  outcome: 'created' | 'configured' | 'unchanged';
}

/** A manifest that is known not to change a stored object. The editor asks again at every change of the cluster. */
const alreadyApplied = new WeakMap<KubeObject, ManifestObject>();

/**
 * Client-side apply. It sets what the manifest says, removes what the previous manifest said and this one
 * does not, and leaves alone whatever others have set. Throws what kubectl would print.
 */
export function applyObject(api: Api, given: Manifest, { namespace, keepAnnotation, ...rest }: ApplyOptions): Applied {
  const manifest = inNamespace(given, namespace);
  const options: WriteOptions = { manager: 'kubectl-client-side-apply', fieldValidation: 'Strict', ...rest };
  const before = liveObject(api, manifest);
  const same = { before, outcome: 'unchanged' as const, warnings: [], notes: [] };
  if (before && !keepAnnotation && equal(alreadyApplied.get(before), manifest.object))
    return { ...same, object: before };
  const object = keepDropped(manifest.object, before);
  const modified = keepAnnotation ? withoutLastApplied(object) : withLastApplied(object);
  if (!before) {
    const created = blaming(manifest, ['creating'], () => api.create(forCreation(withoutNulls(modified)), options));
    return { ...created, outcome: 'created' };
  }
  const { metadata } = before;
  const { type, patch } = blaming(manifest, ['patching', applyingPatch('', manifest)], () =>
    patchFor(before, modified),
  );
  if (toJson(patch) === '{}') {
    if (!keepAnnotation) alreadyApplied.set(before, manifest.object);
    return { ...same, object: before };
  }
  const patched = blaming(manifest, ['patching', applyingPatch(toJson(patch), manifest)], () =>
    api.patch(manifest.resource.kind, metadata.namespace, metadata.name, type, patch, options),
  );
  return { ...patched, before, outcome: 'configured' };
}

interface Patch {
  type: 'strategic' | 'merge';
  patch: JsonObject;
}

/** A three-way patch. kubectl knows no merge keys for a custom resource, and sends it a JSON merge patch. */
export function patchBetween(original: unknown, modified: ManifestObject, current: KubeObject): Patch {
  return isCustomKind(kindOf(current))
    ? { type: 'merge', patch: threeWayPatch('any', original, modified, current) }
    : { type: 'strategic', patch: threeWayPatch(current.kind, original, modified, current) };
}

function patchFor(current: KubeObject, modified: ManifestObject): Patch {
  try {
    return patchBetween(lastApplied(current), modified, current);
  } catch (cause) {
    if (!(cause instanceof StatusError)) throw cause;
    const original = current.metadata.annotations?.[LAST_APPLIED] ?? '';
    const inputs = `original:\n${original}\nmodified:\n${toJson(modified)}\n\ncurrent:\n${toJson(current)}\n`;
    throw Object.assign(new KubectlError(`creating patch with:\n${inputs}\nfor: ${cause.message}`), { cause });
  }
}

/** The stored object that a manifest names. */
export function liveObject(api: Api, manifest: Manifest): KubeObject | undefined {
  const { name, generateName, namespace } = manifest.object.metadata;
  const verb = `retrieving current configuration of:\n${summary(manifest)}\nfrom server for:`;
  if (name) return blaming(manifest, [verb], () => api.get(manifest.resource.kind, namespace, name));
  if (generateName) throw new KubectlError(`from ${generateName}: cannot use generate name with apply`);
  throw withSource(new KubectlError('resource name may not be empty'), { verb, name: manifest.source });
}

export function lastApplied(object: KubeObject): Json {
  try {
    return parseJson(object.metadata.annotations?.[LAST_APPLIED] || '{}');
  } catch (error) {
    throw error instanceof JsonSyntaxError ? new KubectlError(`${LAST_APPLIED}: invalid JSON document`) : error;
  }
}

/** It keeps an empty map of annotations, so that a merge leaves the live ones alone. */
function withoutLastApplied<T extends ManifestObject>(object: T): T {
  const { [LAST_APPLIED]: _previous, ...annotations } = object.metadata.annotations ?? {};
  return { ...object, metadata: { ...object.metadata, annotations } };
}

/** The object with a record of itself, which the next apply compares against. */
export function withLastApplied<T extends ManifestObject>(object: T): T {
  const configuration = withoutLastApplied(object);
  const annotations = { ...configuration.metadata.annotations, [LAST_APPLIED]: `${toJson(configuration)}\n` };
  return { ...object, metadata: { ...object.metadata, annotations } };
}

/** An exported object carries a resourceVersion, which kubectl drops because a new one may not have it. */
export function forCreation(object: ManifestObject): ManifestObject {
  const { resourceVersion: _exported, ...metadata } = object.metadata;
  return { ...object, metadata };
}

export function withoutNulls<T>(value: T): T {
  if (Array.isArray(value)) return value.map(withoutNulls) as T;
  if (!isObject(value)) return value;
  const pruned: JsonObject = {};
  for (const [key, field] of Object.entries(value)) if (field !== null) put(pruned, key, withoutNulls(field));
  return pruned as T;
}

/** Runs a request, and names the manifest's file in its failure, once for each of the `verbs`. */
export function blaming<T>({ source }: { source?: string }, verbs: string[], request: () => T): T {
  try {
    return request();
  } catch (error) {
    if (!isReportable(error)) throw error;
    for (const verb of verbs) error.message = withSource(error, { verb, name: source ?? '' }).message;
    throw error;
  }
}

function applyingPatch(patch: string, manifest: Manifest): string {
  return `applying patch:\n${patch}\nto:\n${summary(manifest)}\nfor:`;
}

function summary({ resource, object: { metadata } }: Manifest): string {
  const version = resource.group ? apiVersionOf(resource) : `/${resource.version}`;
  return [
    `Resource: "${version}, Resource=${resource.plural}", GroupVersionKind: "${version}, Kind=${plainKind(resource.kind)}"`,
    `Name: ${quote(metadata.name ?? '')}, Namespace: ${quote(metadata.namespace ?? '')}`,
  ].join('\n');
}
