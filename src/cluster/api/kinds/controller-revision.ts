import { equal } from '../../../base/json';
import type { Kinds } from '../../types';
import type { Path } from '../validation/errors';
import type { Kind } from './kind';

function validateRevision(
  revision: Kinds['ControllerRevision'],
  old: Kinds['ControllerRevision'] | undefined,
  root: Path,
): void {
  if (!revision.data) root.child('data').required('data is mandatory');
  root.child('revision').nonNegative(revision.revision);
  if (old && !equal(revision.data, old.data)) root.child('data').invalid(revision.data, 'field is immutable');
}

export const controllerRevision: Kind<Kinds['ControllerRevision']> = {
  group: 'apps',
  validate: validateRevision,
};
