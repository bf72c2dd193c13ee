import { isObject, type Json, type JsonObject } from '../../base/json';
import { apiVersionOf, RESOURCES } from '../../cluster/api/resources';
import type { Resource } from '../../cluster/api/types';
import { quote, toJson } from '../../cluster/go-format';
import { kindOf, type meta } from '../../cluster/types';
import { KubectlError, PlainError } from '../errors';
import { readDocuments } from './documents';

/** An object as someone wrote it. Only its kind and metadata have been checked. */
export interface ManifestObject {
  apiVersion: string;
  kind: string;
  metadata: meta.ObjectMeta;
}

export interface Manifest {
  object: ManifestObject;
  resource: Resource;
  /** The file's name as it was given, or `STDIN`. */
  source: string;
}

export interface Manifests {
  manifests: Manifest[];
  /** kubectl reports these after it has dealt with the rest. */
  errors: Error[];
}

interface ParseOptions {
  validate?: boolean;
  /** The cluster's discovery. Without it, only built-in kinds are known. */
  resources?: readonly Resource[];
}

/** One refusal for each real kind that the lab does not store. */
function notStored(objects: ManifestObject[]): Error[] {
  return [...new Set(objects.map(({ kind }) => kind))].map((kind) => {
    const names = objects.filter((object) => object.kind === kind).map(({ metadata }) => quote(metadata.name ?? ''));
    return new KubectlError(`the kind ${quote(kind)} is not simulated in this lab: skipped ${names.join(', ')}`);
  });
}

/** The objects in one file, each with the API resource that it belongs to. */
export function parseManifests(text: string, source: string, options: ParseOptions = {}): Manifests {
  const { validate = true, resources = RESOURCES } = options;
  const { objects, listed, errors: unread } = parseObjects(text, source, { validate });
  const manifests: Manifest[] = [];
  const errors: Error[] = [];
  const skipped: ManifestObject[] = [];
  for (const object of objects) {
    const { apiVersion, kind, metadata } = object;
    const wanted = kindOf(object);
    const resource = resources.find((r) => r.kind === wanted && apiVersionOf(r) === (apiVersion || 'v1'));
    if (resource?.simulated) manifests.push({ object, resource, source });
    else if (resource) skipped.push(object);
    else {
      const subject = `name: ${quote(metadata.name ?? '')} namespace: ${quote(metadata.namespace ?? '')} from ${quote(source)}`;
      const cause = `no matches for kind ${quote(kind)} in version ${quote(apiVersion)}`;
      errors.push(
        listed.has(object)
          ? new PlainError(`unable to recognize ${cause}`)
          : new KubectlError(`resource mapping not found for ${subject}: ${cause}\nensure CRDs are installed first`),
      );
    }
  }
  return { manifests, errors: [...notStored(skipped), ...errors, ...unread] };
}

interface ParsedObjects {
  objects: ManifestObject[];
  /** Those that came out of a List. */
  listed: Set<ManifestObject>;
  errors: Error[];
}

/** The objects in one file, of whatever kind, with Lists unpacked. */
export function parseObjects(text: string, source: string, { validate = false } = {}): ParsedObjects {
  const { values, problem } = readDocuments(text);
  const objects: ManifestObject[] = [];
  const errors: Error[] = [];
  const listed = new Set<ManifestObject>();
  const decode = (value: Json, inList = false): void => {
    const fault = decodingProblem(value);
    if (fault || !isObject(value)) errors.push(new KubectlError(`unable to decode ${quote(source)}: ${fault}`));
    else if (Array.isArray(value.items)) value.items.forEach((item) => decode(asItemOf(value, item), true));
    else {
      const object = {
        ...value,
        apiVersion: value.apiVersion ?? '',
        kind: value.kind,
        metadata: value.metadata ?? {},
      } as ManifestObject;
      objects.push(object);
      if (inList) listed.add(object);
    }
  };
  for (const value of values) {
    if (value === null) continue;
    const invalid = validate && identityProblem(value);
    if (invalid) {
      const advice = 'if you choose to ignore these errors, turn validation off with --validate=false';
      const message = `error validating ${quote(source)}: error validating data: ${invalid}; ${advice}`;
      return { objects, listed, errors: [...errors, new KubectlError(message)] };
    }
    decode(value);
  }
  if (problem) errors.push(new KubectlError(`error parsing ${source}: ${problem}`));
  return { objects, listed, errors };
}

/** The items of a `PodList` need not repeat their kind. */
function asItemOf(list: JsonObject, item: Json): Json {
  if (!isObject(item) || item.kind || item.apiVersion) return item;
  return { ...item, apiVersion: list.apiVersion ?? '', kind: (list.kind as string).replace(/List$/, '') };
}

/** The one check that kubectl makes itself: the server validates everything else. */
export function identityProblem(value: Json): string | undefined {
  if (!isObject(value)) return 'invalid object to validate';
  const problems = ['apiVersion', 'kind'].flatMap((name) => {
    const field = value[name];
    if (field == null) return `${name} not set`;
    if (typeof field !== 'string') return `${name} isn't string type`;
    return name === 'apiVersion' && field.split('/').length > 2 ? `unexpected GroupVersion string: ${field}` : [];
  });
  if (problems.length === 0 && value.kind === 'List')
    return Array.isArray(value.items) ? value.items.map(identityProblem).find(Boolean) : 'invalid object to validate';
  return problems.length > 1 ? `[${problems.join(', ')}]` : problems[0];
}

function decodingProblem(value: Json): string | undefined {
  if (!isObject(value)) return `json: cannot unmarshal ${jsonType(value)} into Go value of type unstructured.detector`;
  if (typeof value.kind !== 'string' || !value.kind) return `Object 'Kind' is missing in '${toJson(value)}'`;
  const metadata = isObject(value.metadata) ? value.metadata : {};
  const ofMetadata = (name: string): string => `ObjectMeta.metadata.${name}`;
  return [
    mismatch(value.apiVersion, 'string', 'metadataOnlyObject.TypeMeta.apiVersion', 'string'),
    mismatch(value.metadata, 'object', 'metadataOnlyObject.metadata', 'v1.ObjectMeta'),
    ...['annotations', 'labels'].flatMap((name) => {
      const map = metadata[name];
      if (!isObject(map)) return mismatch(map, 'object', ofMetadata(name), 'map[string]string');
      return Object.values(map).map((entry) => mismatch(entry, 'string', ofMetadata(name), 'string'));
    }),
    mismatch(metadata.finalizers, 'array', ofMetadata('finalizers'), '[]string'),
    ...['generateName', 'name', 'namespace', 'resourceVersion', 'uid'].map((name) =>
      mismatch(metadata[name], 'string', ofMetadata(name), name === 'uid' ? 'types.UID' : 'string'),
    ),
  ].find(Boolean);
}

function mismatch(value: Json | undefined, expected: string, field: string, goType: string): string | undefined {
  if (value == null || jsonType(value) === expected) return undefined;
  return `json: cannot unmarshal ${jsonType(value)} into Go struct field ${field} of type ${goType}`;
}

export function jsonType(value: Json): string {
  return Array.isArray(value) ? 'array' : typeof value === 'boolean' ? 'bool' : typeof value;
}
