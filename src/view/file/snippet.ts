import { equal, isObject, own, type Json, type JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { LAST_APPLIED } from '../../cluster/api/fields/apply';
import type { Cluster } from '../../cluster/cluster';
import { readDocuments, splitDocuments, type DocumentText } from '../../kubectl/manifests/documents';
import { manifestHints } from '../../kubectl/manifests/hints';
import type { SnippetChange } from '../../protocol/file-analysis';
import type { SnippetBlock } from '../../protocol/steps';
import type { Draft } from '../draft';
import { fileDocuments, replaceDocument, type FileDocument } from './documents';
import { hunksBetween } from './hunks';
import { mergeAt, PathError, type Versions } from './merge';
import { editYaml } from './rewrite';

const BY_HAND = 'Copy the lines and paste them where they belong.';

interface Candidate extends DocumentText {
  value: Json;
  /** Absent where kubectl would not take the document for an object. */
  object: FileDocument | undefined;
}

/** How many steps of the path the value has. */
function depthOf(value: Json | undefined, [step, ...rest]: string[]): number {
  const child = step === undefined || typeof value !== 'object' ? undefined : own((value ?? {}) as JsonObject, step);
  return child === undefined ? 0 : 1 + depthOf(child, rest);
}

/** The documents that fit best: by having the path, then by being the step's subject, then by being a DaemonSet. */
function bestDocuments(draft: Draft, path: string[], subject: string | undefined): Candidate[] {
  const objects = fileDocuments(draft);
  const candidates = splitDocuments(draft.text).map((document) => ({
    ...document,
    value: readDocuments(document.text).values[0] ?? null,
    object: objects.find(({ firstLine }) => firstLine === document.firstLine),
  }));
  const filled = candidates.filter(({ value }) => value !== null);
  if (filled.length === 0) return candidates.slice(0, 1);
  const scores: ((candidate: Candidate) => number)[] = [
    ({ value }) => depthOf(value, path),
    ({ object }) => Number(object?.outline.kind === 'DaemonSet' && object.outline.key === subject),
    ({ value }) => Number(isObject(value) && value.kind === 'DaemonSet'),
  ];
  return scores.reduce((left, score) => {
    const best = Math.max(...left.map(score));
    return left.filter((candidate) => score(candidate) === best);
  }, filled);
}

function versionsOf({ api }: Cluster, { value, object }: Candidate): Versions {
  const { namespace, name = '' } = object?.manifest.object.metadata ?? {};
  const live = object && api.get(object.manifest.resource.kind, namespace, name);
  const [applied] = readDocuments(live?.metadata.annotations?.[LAST_APPLIED] ?? '').values;
  return { file: value, live: live as Json | undefined, applied };
}

/** The file with a lesson's snippet merged in. `subject` is the DaemonSet that the step is about. */
export function insertSnippet(cluster: Cluster, draft: Draft, snippet: SnippetBlock, subject?: string): SnippetChange {
  const { text: before } = draft;
  const name = `\`${snippet.file}\``;
  const [fields] = readDocuments(snippet.text).values;
  if (!isObject(fields)) return { refusal: 'kubectl would not read these lines as fields.' };
  if (before.length > LIMITS.analysedCharacters) return { refusal: `${name} is too long to change. ${BY_HAND}` };
  if (readDocuments(before).problem) {
    const [hint] = manifestHints(before);
    return { refusal: `First mend ${hint ? `line ${hint.line} of ` : ''}${name}, which is not valid YAML.` };
  }
  const path = snippet.path.split('.').filter(Boolean);
  const [document, ...others] = bestDocuments(draft, path, subject);
  if (!document || others.length > 0 || readDocuments(document.text).values.length > 1)
    return { refusal: `${name} holds several objects that this could be meant for. ${BY_HAND}` };
  if (document.value !== null && !isObject(document.value)) return { refusal: `${name} does not hold a manifest.` };
  try {
    const value = mergeAt(versionsOf(cluster, document), path, fields) ?? null;
    if (equal(value, document.value)) return { before, text: before, hunks: [] };
    const edited = editYaml(document.text, document.value, value);
    if (edited === undefined) return { refusal: `${name} cannot be changed without losing its layout. ${BY_HAND}` };
    const text = replaceDocument(before, document, edited);
    return { before, text, hunks: hunksBetween(before, text, 1) };
  } catch (error) {
    if (!(error instanceof PathError)) throw error;
    return { refusal: `These lines have no place in ${name}, where ${error.message}.` };
  }
}
