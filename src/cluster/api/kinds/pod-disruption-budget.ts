import type { Kinds } from '../../types';
import { internalForm } from '../quoted-objects';
import type { Path } from '../validation/errors';
import { validateSelector } from '../validation/metadata';
import { pathSegment } from '../validation/names';
import type { Kind } from './kind';
import { validateAmount, validateAtMostAll } from './workload';

function validateBudget({ spec }: Kinds['PodDisruptionBudget'], _old: unknown, root: Path): void {
  const path = root.child('spec');
  if (spec.minAvailable !== undefined && spec.maxUnavailable !== undefined)
    path.invalid(internalForm('PodDisruptionBudgetSpec', spec), 'minAvailable and maxUnavailable cannot be both set');
  for (const field of ['minAvailable', 'maxUnavailable'] as const) {
    validateAmount(spec[field], path.child(field));
    validateAtMostAll(spec[field], path.child(field));
  }
  validateSelector(spec.selector, path.child('selector'));
  path.child('unhealthyPodEvictionPolicy').oneOf(spec.unhealthyPodEvictionPolicy, ['AlwaysAllow', 'IfHealthyBudget']);
}

export const podDisruptionBudget: Kind<Kinds['PodDisruptionBudget']> = {
  group: 'policy',
  generation: 'spec',
  nameRule: pathSegment,
  validate: validateBudget,
};
