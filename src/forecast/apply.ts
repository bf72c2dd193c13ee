// Runs Apply's command on a copy, and reads what it did to each object.

import { equal } from '../base/json';
import { keepDropped } from '../cluster/api/dropped-values';
import { LAST_APPLIED } from '../cluster/api/fields/apply';
import type { KubeObject } from '../cluster/types';
import { withLastApplied } from '../kubectl/manifests/apply';
import { manifestHints } from '../kubectl/manifests/hints';
import type { Manifest } from '../kubectl/manifests/parse';
import { qualifiedName } from '../kubectl/resource-names';
import { manifestKey, readDraft, readDraftFor, type Draft } from '../view/draft';
import { contentOf } from '../view/file/drift';
import type { Headless } from '../workstation/headless';
import type { ObjectResult } from './types';

export interface AppliedObject {
  manifest: Manifest;
  before?: KubeObject;
  after?: KubeObject;
  result: ObjectResult['result'];
}

export interface Applied {
  objects: AppliedObject[];
  refusal?: string;
  warnings: string[];
}

const WARNING = /^(?:# )?warning: (.*)\n/gim;
const LONGEST_REFUSAL = 2000;

function refusalIn(stderr: string, draft: Draft): string {
  // kubectl's parser often names another line than the one with the mistake, so the editor's wording is used.
  const [hint] = readDraft(draft).errors.length > 0 ? manifestHints(draft.text) : [];
  if (hint) return `line ${hint.line}: ${hint.message}`;
  // kubectl repeats the whole patch before it gives the cause, and so does the API server for an unknown field.
  return stderr
    .replace(WARNING, '')
    .replace(/error when applying patch:\n.*?\nfor: "[^"]*": /gs, '')
    .replace(/patch: Invalid value: "map\[.*\]": /g, '')
    .trim()
    .replace(/^error: /, '')
    .slice(0, LONGEST_REFUSAL);
}

/** kubectl prints no namespace, so the record that Apply leaves on an object tells two of one name apart. */
function wasAccepted({ object }: Manifest, after: KubeObject, stdout: string): boolean {
  const line = `\n${qualifiedName(object)} `;
  const record = withLastApplied(keepDropped(object, after)).metadata.annotations?.[LAST_APPLIED];
  return `\n${stdout}`.includes(line) && after.metadata.annotations?.[LAST_APPLIED] === record;
}

export async function applyOn(lab: Headless, draft: Draft, command: string): Promise<Applied> {
  // Of an object that the file has twice, the last counts.
  const named = readDraftFor(lab.cluster.api, draft).manifests.map(
    (each) => [`${each.resource.kind} ${manifestKey(each)}`, each] as const,
  );
  const manifests = [...new Map(named).values()];
  const stored = ({ resource, object: { metadata } }: Manifest): KubeObject | undefined =>
    lab.cluster.api.get(resource.kind, metadata.namespace, metadata.name ?? '');
  const earlier = manifests.map(stored);
  const { stdout, stderr, exitCode } = await lab.run(command);
  const objects = manifests.map((manifest, index): AppliedObject => {
    const [before, after] = [earlier[index], stored(manifest)];
    if (!after || !wasAccepted(manifest, after, stdout)) return { manifest, before, result: 'refused' };
    const result = !before ? 'created' : equal(contentOf(before), contentOf(after)) ? 'unchanged' : 'configured';
    return { manifest, before, after, result };
  });
  return {
    objects,
    ...(exitCode !== 0 && { refusal: refusalIn(stderr, draft) }),
    warnings: [...stderr.matchAll(WARNING)].map(([, text = '']) => text),
  };
}
