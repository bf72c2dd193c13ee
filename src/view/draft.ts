import { LIMITS } from '../base/limits';
import type { ApiReader } from '../cluster/api/types';
import { keyOf } from '../cluster/types';
import { parseManifests, type Manifest, type Manifests } from '../kubectl/manifests/parse';
import { inNamespace } from '../kubectl/manifests/read';

export interface Draft {
  text: string;
  /** For objects that name none. */
  namespace: string;
  /** The file's name, for error messages. */
  name?: string;
}

let last: { draft: Draft; parsed: Manifests } | undefined;

/**
 * The draft's objects, each in its namespace. Cached, since every change of the cluster asks about the same text again.
 */
export function readDraft(draft: Draft): Manifests {
  const { text, namespace, name = 'the file' } = draft;
  if (text.length > LIMITS.analysedCharacters) return { manifests: [], errors: [] };
  if (last?.draft.text !== text || last.draft.namespace !== namespace || last.draft.name !== draft.name) {
    const { manifests, errors } = parseManifests(text, name);
    last = {
      draft: { ...draft },
      parsed: { manifests: manifests.map((each) => inNamespace(each, namespace)), errors },
    };
  }
  return last.parsed;
}

/** The same with the custom objects that a cluster has definitions for. */
export function readDraftFor(api: ApiReader, draft: Draft): Manifests {
  const read = readDraft(draft);
  if (read.errors.length === 0) return read;
  const { manifests, errors } = parseManifests(draft.text, draft.name ?? 'the file', { resources: api.resources() });
  return { manifests: manifests.map((each) => inNamespace(each, draft.namespace)), errors };
}

export function manifestKey({ object: { metadata } }: Manifest): string {
  return keyOf({ metadata: { ...metadata, name: metadata.name ?? '' } });
}

export function isDaemonSet({ resource }: Manifest): boolean {
  return resource.kind === 'DaemonSet';
}

/** The DaemonSets that the draft names, as `namespace/name`. */
export function draftKeys(draft: Draft): string[] {
  return readDraft(draft)
    .manifests.filter((each) => isDaemonSet(each) && each.object.metadata.name)
    .map(manifestKey);
}

/** Other YAML, such as a patch or kind's configuration, is not meant for Apply. */
export function isManifestFile(draft: Draft): boolean {
  const { manifests, errors } = readDraft(draft);
  return manifests.length > 0 || (errors.length > 0 && /kind"?: *"?DaemonSet/.test(draft.text));
}

export function isTooLarge(draft: Draft): boolean {
  return draft.text.length > LIMITS.analysedCharacters || readDraft(draft).manifests.length > LIMITS.analysedObjects;
}
