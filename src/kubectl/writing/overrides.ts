import type { Json } from '../../base/json';
import { jsonPatch } from '../../cluster/api/patch/json';
import { mergePatch } from '../../cluster/api/patch/merge';
import { strategicMerge } from '../../cluster/api/patch/strategic';
import { StatusError } from '../../cluster/api/types';
import type { Invocation } from '../command';
import { KubectlError, throwAll } from '../errors';
import { JsonSyntaxError, parseJson } from '../manifests/json-syntax';
import { parseObjects, type ManifestObject } from '../manifests/parse';
import { YamlLimitError } from '../../base/yaml/cursor';
import { typed } from './templates';

export const PATCH_KINDS = ['json', 'merge', 'strategic'] as const;
export type PatchKind = (typeof PATCH_KINDS)[number];

/** Applies a patch without the server. */
export function patchLocally(object: ManifestObject, type: PatchKind, body: Json): ManifestObject {
  try {
    const patched =
      type === 'strategic'
        ? strategicMerge(object.kind, object, body)
        : (type === 'merge' ? mergePatch : jsonPatch)(object, body);
    const { objects, errors } = parseObjects(JSON.stringify(patched), 'the patched object');
    throwAll(errors);
    return objects[0] ?? object;
  } catch (error) {
    throw error instanceof StatusError ? new KubectlError(error.message) : error;
  }
}

/** What kubectl's own patch libraries say about broken JSON. */
export function malformedPatch(type: PatchKind, { message }: JsonSyntaxError): KubectlError {
  return new KubectlError({ strategic: 'invalid JSON document', merge: 'Invalid JSON Patch', json: message }[type]);
}

export function oversizedPatch({ message }: YamlLimitError): KubectlError {
  return new KubectlError(`the patch ${message}, which is this lab's limit`);
}

/** A generated object with `--overrides` laid over it. */
export function withOverrides({ flags }: Invocation, object: ManifestObject): ManifestObject {
  if (!flags.string('overrides')) return object;
  const type = PATCH_KINDS.find((name) => name === flags.string('override-type'));
  if (!type) throw new KubectlError(`invalid override type: ${flags.string('override-type')}`);
  try {
    return patchLocally(typed(object), type, parseJson(flags.string('overrides')));
  } catch (error) {
    if (error instanceof YamlLimitError) throw oversizedPatch(error);
    throw error instanceof JsonSyntaxError ? malformedPatch(type, error) : error;
  }
}
