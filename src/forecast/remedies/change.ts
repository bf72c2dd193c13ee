// A change to a Pod spec, in the forms in which it is offered.

import type { Json } from '../../base/json';
import { shellWord } from '../../base/shell-word';
import type { Remedy } from '../../protocol/groups';
import type { Draft } from '../../view/draft';
import { valueAt, withValueAt, type Step } from '../../view/file/changes';
import { fileDocuments, rewriteFile } from '../../view/file/documents';
import { hunksBetween } from '../../view/file/hunks';

/** Sets a field of the Pod spec, or with null removes it. */
export type Edit = [path: Step[], value: Json];

export interface Change {
  /** One remedy holds at most one change of each. */
  about: 'placement' | 'room';
  /** Such as "tolerate `a:NoSchedule`". */
  phrases: string[];
  edits: Edit[];
  /** What trying it cannot show. */
  caveat?: string;
}

const POD_SPEC = ['spec', 'template', 'spec'];

const editsOf = (changes: Change[]): Edit[] =>
  changes.flatMap(({ edits }) => edits.map(([path, value]): Edit => [[...POD_SPEC, ...path], value]));

/** A strategic merge patch, in which a container is known by its name. */
export function patchOf(changes: Change[]): Json {
  return editsOf(changes).reduce<Json>((patch, [path, value]) => {
    const at = path.findIndex((step) => typeof step === 'object');
    const item = path[at];
    const named =
      typeof item === 'object' ? withValueAt(patch, [...path.slice(0, at + 1), item.key], item.value) : patch;
    return withValueAt(named, path, value) ?? null;
  }, {});
}

export function patchCommand(key: string, changes: Change[]): string {
  const [namespace = '', name = ''] = key.split('/');
  return ['kubectl', 'patch', 'ds', name, '-n', namespace, '-p', JSON.stringify(patchOf(changes))]
    .map(shellWord)
    .join(' ');
}

/** The file with the changes, if it has the DaemonSet `key` as a document of its own. */
export function changedFile(draft: Required<Draft>, key: string, changes: Change[]): Remedy['file'] {
  const document = fileDocuments(draft).findLast(({ outline }) => outline.kind === 'DaemonSet' && outline.key === key);
  if (!document) return undefined;
  const value = editsOf(changes).reduce((written, [path, each]) => {
    // Apply removes a field that the file never had only if it is given as null.
    const isRemoved = each === null && valueAt(written, path) !== undefined;
    return withValueAt(written, path, isRemoved ? undefined : each) ?? null;
  }, document.value);
  const text = rewriteFile(draft.text, [{ document, value }]);
  return { name: draft.name, before: draft.text, text, hunks: hunksBetween(draft.text, text, 1) };
}
