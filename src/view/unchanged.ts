// What can be said of a file without trying it: that Apply would change none of its objects.

import { equal } from '../base/json';
import type { Api } from '../cluster/api/types';
import type { KubeObject } from '../cluster/types';
import { isReportable } from '../kubectl/errors';
import { applyObject } from '../kubectl/manifests/apply';
import type { Manifest } from '../kubectl/manifests/parse';
import type { PreviewSection } from '../protocol/diagram';
import { isDaemonSet, readDraft, type Draft } from './draft';
import { describeField, valueAt } from './file/changes';
import { compareWithLive, contentOf } from './file/drift';

/** The fields that were set by other means than the file, and that are still there after Apply. */
export function survivingFields(manifest: Manifest, before: KubeObject, applied: KubeObject): string[] {
  return (compareWithLive(manifest, before)?.drift ?? [])
    .filter(({ path, after }) => after !== undefined && equal(valueAt(contentOf(applied), path), after))
    .map(({ path, after }) => describeField(path, after));
}

export const keptSection = (surviving: string[]): PreviewSection => ({
  heading: 'Not in the file, but kept',
  items: surviving,
  note: 'Apply removes only what an earlier Apply set. To be rid of such a field, patch it away, or put it in the file, apply, and then take it out.',
});

/** If a dry run of Apply changes no object, the surviving fields of the file's DaemonSets. Otherwise undefined. */
export function ifUnchanged(api: Api, draft: Draft): string[] | undefined {
  const { manifests, errors } = readDraft(draft);
  if (errors.length > 0) return undefined;
  const surviving: string[] = [];
  try {
    for (const manifest of manifests) {
      const { before, object } = applyObject(api, manifest, { namespace: draft.namespace, dryRun: true });
      if (!before || !equal(contentOf(before), contentOf(object))) return undefined;
      if (isDaemonSet(manifest)) surviving.push(...survivingFields(manifest, before, object));
    }
  } catch (error) {
    if (isReportable(error)) return undefined;
    throw error;
  }
  return surviving;
}
