import type { Kinds } from '../../types';
import type { Path } from '../validation/errors';
import { validateImmutable } from '../validation/metadata';
import { isForQuotas, validateEntry } from '../validation/resources';
import type { Kind } from './kind';

const SCOPES = /^((Not)?(Terminating|BestEffort)|PriorityClass|CrossNamespacePodAffinity|VolumeAttributesClass)$/;

function validateQuota({ spec }: Kinds['ResourceQuota'], old: Kinds['ResourceQuota'] | undefined, root: Path): void {
  const { hard = {}, scopes = [] } = spec;
  for (const [name, amount] of Object.entries(hard))
    validateEntry(name, amount, 'quota', root.child('spec.hard').at(name));
  const path = root.child('spec.scopes');
  for (const scope of scopes) {
    const tracked = scope === 'BestEffort' ? /^pods$/ : /^(pods|((requests|limits)\.)?(cpu|memory))$/;
    if (!SCOPES.test(scope)) path.invalid(scopes, 'unsupported scope');
    else if (Object.keys(hard).some((name) => isForQuotas(name) && !tracked.test(name)))
      path.invalid(scopes, 'unsupported scope applied to resource');
    if (scopes.includes(`Not${scope}`)) path.invalid(scopes, 'conflicting scopes');
  }
  if (old) validateImmutable(spec.scopes, old.spec.scopes, path);
}

export const resourceQuota: Kind<Kinds['ResourceQuota']> = {
  group: '',
  validate: validateQuota,
};
