import { equal } from '../../../base/json';
import { quote } from '../../go-format';
import type { Metadata, meta } from '../../types';
import type { Path } from './errors';
import { byteLength, labelValue, qualifiedName, type NameRule } from './names';

type Labels = Record<string, string> | undefined;
const ANNOTATION_BYTES = 256 * 1024;

export function validateLabels(labels: Labels, path: Path): void {
  for (const [key, value] of Object.entries(labels ?? {})) {
    path.follows(key, qualifiedName);
    path.follows(value, labelValue);
  }
}

export function validateAnnotations(annotations: Labels, path: Path): void {
  let size = 0;
  for (const [key, value] of Object.entries(annotations ?? {})) {
    path.follows(key, (text) => qualifiedName(text.toLowerCase()));
    size += byteLength(key) + byteLength(value);
  }
  if (size > ANNOTATION_BYTES) path.tooLong(ANNOTATION_BYTES);
}

/** Whether a requirement's operator is one of the four that all selectors have. Checks its values if so. */
export function validateSetOperator({ operator, values }: meta.LabelSelectorRequirement, path: Path): boolean {
  if (operator === 'In' || operator === 'NotIn') {
    if (!values) path.child('values').required("must be specified when `operator` is 'In' or 'NotIn'");
  } else if (operator === 'Exists' || operator === 'DoesNotExist') {
    if (values) path.child('values').forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
  } else return false;
  return true;
}

export function validateSelector(selector: meta.LabelSelector | undefined, path: Path): void {
  validateLabels(selector?.matchLabels, path.child('matchLabels'));
  path.child('matchExpressions').each(selector?.matchExpressions, (requirement, at) => {
    if (!validateSetOperator(requirement, at))
      at.child('operator').invalid(requirement.operator, 'not a valid selector operator');
    at.child('key').follows(requirement.key, qualifiedName);
    at.child('values').each(requirement.values, (value, place) => place.follows(value, labelValue));
  });
}

export function validateImmutable(value: unknown, old: unknown, path: Path): void {
  if (!equal(value, old)) path.invalid(value, 'field is immutable');
}

function validateOwners(owners: meta.OwnerReference[], path: Path): void {
  for (const owner of owners) {
    if (!owner.apiVersion) path.child('apiVersion').invalid('', 'version must not be empty');
    for (const field of ['kind', 'name', 'uid'] as const)
      if (!owner[field]) path.child(field).invalid('', 'must not be empty');
  }
  const [first, second] = owners.filter((owner) => owner.controller).map(({ kind, name }) => `${kind}/${name}`);
  if (second)
    path.invalid(
      owners,
      `Only one reference can have Controller set to true. Found "true" in references for ${first} and ${second}`,
    );
}

function validateFinalizers(finalizers: string[], path: Path): void {
  for (const name of finalizers) path.follows(name, qualifiedName);
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion'))
    path.invalid(finalizers, 'finalizer orphan and foregroundDeletion cannot be both set');
  path.each(finalizers, (name, at) => {
    if (!/\/|^(kubernetes|orphan|foregroundDeletion)$/.test(name))
      at.invalid(name, 'name is neither a standard finalizer name nor is it fully qualified');
  });
}

export function validateMetadata(metadata: Metadata, old: Metadata | undefined, nameRule: NameRule, path: Path): void {
  if (old) {
    const added = metadata.finalizers?.filter((name) => !old.finalizers?.includes(name)) ?? [];
    if (old.deletionTimestamp && added.length > 0)
      path
        .child('finalizers')
        .forbidden(
          `no new finalizers can be added if the object is being deleted, found new finalizers []string{${added.toSorted().map(quote).join(', ')}}`,
        );
    for (const field of ['uid', 'deletionTimestamp', 'deletionGracePeriodSeconds'] as const)
      validateImmutable(metadata[field], old[field], path.child(field));
  } else {
    if (metadata.name) path.child('name').follows(metadata.name, nameRule);
    else path.child('name').required('name or generateName is required');
  }
  validateLabels(metadata.labels, path.child('labels'));
  validateAnnotations(metadata.annotations, path.child('annotations'));
  validateOwners(metadata.ownerReferences ?? [], path.child('ownerReferences'));
  validateFinalizers(metadata.finalizers ?? [], path.child('finalizers'));
}
