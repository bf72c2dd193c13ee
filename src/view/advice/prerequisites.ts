import type { ApiReader } from '../../cluster/api/types';
import { absenceInWords, creationCommand, missingPrerequisites } from '../../kubectl/manifests/prerequisites';
import { lineOf, type Advice } from '../../protocol/file-analysis';
import { readDraft, type Draft } from '../draft';
import type { FileDocument } from '../file/documents';

/** One piece of advice for all that the file refers to and the cluster lacks, at the first such reference. */
export function prerequisiteAdvice(api: ApiReader, draft: Draft, documents: FileDocument[]): Advice[] {
  const { manifests, errors } = readDraft(draft);
  // What follows a broken document is not read, and may hold what seems to be missing.
  if (errors.some(({ message }) => /^error (parsing|validating)/.test(message))) return [];
  const missing = missingPrerequisites(api, manifests);
  if (!missing[0]) return [];
  const { kind, path, neededBy } = missing[0];
  const { outline } =
    documents.find(
      ({ manifest: { resource, object } }) =>
        resource === neededBy.resource && object.metadata.name === neededBy.object.metadata.name,
    ) ?? {};
  const effect = kind === 'Namespace' ? 'Apply would fail' : 'Pods cannot start';
  return [
    {
      line: outline ? lineOf(outline, path.join('.')) : 1,
      severity: 'warning',
      message: `${absenceInWords(missing)} ${effect} without ${missing.length > 1 ? 'them' : 'it'}.`,
      create: creationCommand(missing),
    },
  ];
}
