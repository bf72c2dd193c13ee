import type { Kinds, Node } from '../../types';
import { internalForm } from '../quoted-objects';
import type { Path } from './errors';
import { validateImmutable } from './metadata';
import { labelValue, qualifiedName } from './names';
import { PREEMPTION_POLICIES } from './pod-spec';
import { TAINT_EFFECTS } from './scheduling';

const SYSTEM_PRIORITIES = new Set(['system-cluster-critical', 'system-node-critical']);
const HIGHEST_USER_PRIORITY = 1_000_000_000;

export function validateNode({ spec }: Node, old: Node | undefined, root: Path): void {
  // The server's path for taints is from when they were an annotation.
  root.child('metadata.taints').each(spec.taints, (taint, path, i) => {
    const { key, value = '', effect } = taint;
    path.child('key').follows(key, qualifiedName);
    if (labelValue(value).length > 0) path.child('value').invalid(value, labelValue(value).join(';'));
    if (effect) path.child('effect').oneOf(effect, TAINT_EFFECTS);
    else path.child('effect').required();
    if (spec.taints?.findIndex((other) => other.key === key && other.effect === effect) !== i)
      path.duplicate(internalForm('Taint', taint), 'taints must be unique by key and effect pair');
  });
  for (const [field, blamed] of [
    ['podCIDR', 'podCIDRs'],
    ['providerID', 'providerID'],
  ] as const)
    if (old?.spec[field] && old.spec[field] !== spec[field])
      root.child(`spec.${blamed}`).forbidden(`node updates may not change ${field} except from "" to valid`);
}

export function validatePriorityClass(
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
