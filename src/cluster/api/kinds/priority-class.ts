import type { Kinds } from '../../types';
import type { Path } from '../validation/errors';
import { validateImmutable } from '../validation/metadata';
import { PREEMPTION_POLICIES } from '../validation/pod-spec';
import { fill, type Kind } from './kind';

const SYSTEM_PRIORITIES = new Set(['system-cluster-critical', 'system-node-critical']);
const HIGHEST_USER_PRIORITY = 1_000_000_000;

function validatePriorityClass(
  priority: Kinds['PriorityClass'],
  old: Kinds['PriorityClass'] | undefined,
  root: Path,
): void {
  const { metadata, value, preemptionPolicy } = priority;
  if (old) {
    if (value !== old.value) root.child('value').forbidden('may not be changed in an update.');
    return validateImmutable(preemptionPolicy, old.preemptionPolicy, root.child('preemptionPolicy'));
  }
  if (SYSTEM_PRIORITIES.has(metadata.name)) return;
  if (metadata.name?.startsWith('system-'))
    root
      .child('metadata.name')
      .forbidden(
        `priority class names with 'system-' prefix are reserved for system use only. error: ${metadata.name} is not a known system priority class`,
      );
  else if (value > HIGHEST_USER_PRIORITY)
    root.child('value').forbidden(`maximum allowed value of a user defined priority is ${HIGHEST_USER_PRIORITY}`);
  root.child('preemptionPolicy').oneOf(preemptionPolicy, PREEMPTION_POLICIES);
}

export const priorityClass: Kind<Kinds['PriorityClass']> = {
  group: 'scheduling.k8s.io',
  defaults: {
    PriorityClass: fill<Kinds['PriorityClass']>({ preemptionPolicy: 'PreemptLowerPriority' }),
  },
  generation: 'nothing',
  validate: validatePriorityClass,
  whyPermanent: ({ metadata }) =>
    metadata.name.startsWith('system-') ? 'this is a system priority class and cannot be deleted' : undefined,
};
