import { LAST_APPLIED } from '../../cluster/api/fields/apply';
import { union } from '../../cluster/api/fields/field-set';
import { fieldsOf } from '../../cluster/api/fields/managed-fields';
import { StatusError, type Api, type WriteOptions, type WriteResult } from '../../cluster/api/types';
import { kindOf, type KubeObject, type meta } from '../../cluster/types';
import { KubectlError } from '../errors';
import type { ManifestObject } from './parse';

const CONFLICT_ADVICE = `Please review the fields above--they currently have other managers. Here
are the ways you can resolve this warning:
* If you intend to manage all of these fields, please re-run the apply
  command with the \`--force-conflicts\` flag.
* If you do not intend to manage all of the fields, please edit your
  manifest to remove references to the fields that should keep their
  current managers.
* You may co-own fields by updating your manifest to match the existing
  value; in this case, you'll become the manager if the other manager(s)
  stop managing the field (remove it from their configuration).
See https://kubernetes.io/docs/reference/using-api/server-side-apply/#conflicts`;

export function sendApply(api: Api, object: ManifestObject, options: WriteOptions): WriteResult {
  const { namespace, name } = object.metadata;
  if (!name) throw new KubectlError('resource name may not be empty');
  return api.patch(kindOf(object), namespace, name, 'apply', object, options);
}

/** Server-side apply. It takes over the fields of an earlier client-side apply, so that it can remove them. */
export function applyServerSide(api: Api, object: ManifestObject, options: WriteOptions): WriteResult {
  try {
    const result = sendApply(api, object, options);
    if (options.dryRun || !adoptClientSideFields(api, result.object, options.manager)) return result;
    return { ...result, object: sendApply(api, object, options).object };
  } catch (error) {
    const isConflict = error instanceof StatusError && error.reason === 'Conflict';
    throw isConflict ? new KubectlError(`${error.message}\n${CONFLICT_ADVICE}`) : error;
  }
}

function adoptClientSideFields(api: Api, applied: KubeObject, manager: string): boolean {
  const { apiVersion, kind, metadata } = applied;
  const { namespace, name } = metadata;
  const annotation = metadata.annotations?.[LAST_APPLIED];
  const owners = (metadata.managedFields ?? []).filter(ownsAnnotation);
  const former = owners.filter((entry) => entry.operation === 'Update').map((entry) => entry.manager);
  if (former.length === 0) return false;

  // The annotation gets an owner of its own, or the next apply would delete it.
  const keeper = { apiVersion, kind, metadata: { namespace, name, annotations: { [LAST_APPLIED]: annotation ?? '' } } };
  const kept =
    manager === 'kubectl'
      ? sendApply(api, keeper, { manager: 'kubectl-last-applied', fieldValidation: 'Warn' }).object
      : applied;
  const entries = kept.metadata.managedFields ?? [];
  const adopted = entries.filter(
    (entry) => entry.operation === 'Update' && !entry.subresource && former.includes(entry.manager),
  );
  const value = entries
    .filter((entry) => !adopted.includes(entry))
    .map((entry) => {
      if (entry.manager !== manager || entry.operation !== 'Apply') return entry;
      return { ...entry, fieldsV1: adopted.map(fieldsOf).reduce(union, fieldsOf(entry)) };
    });
  api.patch(kindOf(applied), namespace, name, 'json', [{ op: 'replace', path: '/metadata/managedFields', value }], {
    manager,
    fieldValidation: 'Warn',
  });
  return true;
}

function ownsAnnotation(entry: meta.ManagedFieldsEntry): boolean {
  return fieldsOf(entry)?.['f:metadata']?.['f:annotations']?.[`f:${LAST_APPLIED}`] !== undefined;
}
