import type { core } from '../../types';
import type { Path } from './errors';
import { validateSelector, validateSetOperator } from './metadata';
import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from './names';

export const TAINT_EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];
export const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
export const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

export function validateTolerations(tolerations: core.Toleration[] | undefined, path: Path): void {
  path.each(tolerations, ({ key, operator, value = '', effect, tolerationSeconds }, at) => {
    const blamed = at.child('operator');
    at.child('key').follows(key, qualifiedName);
    if (!key && operator !== 'Exists')
      blamed.invalid(
        operator ?? '',
        'operator must be Exists when `key` is empty, which means "match all values and all keys"',
      );
    if (tolerationSeconds !== undefined && effect !== 'NoExecute')
      at.child('effect').invalid(effect ?? '', "effect must be 'NoExecute' when `tolerationSeconds` is set");
    if (operator === 'Exists' && value) blamed.invalid(value, "value must be empty when `operator` is 'Exists'");
    if ((operator ?? 'Equal') === 'Equal' && labelValue(value).length > 0)
      blamed.invalid(value, labelValue(value).join(';'));
    blamed.oneOf(operator, ['Equal', 'Exists']);
    at.child('effect').oneOf(effect, TAINT_EFFECTS);
  });
}

function validateNodeTerm(
  { matchExpressions, matchFields }: core.NodeSelectorTerm,
  strictValues: boolean,
  path: Path,
): void {
  path.child('matchExpressions').each(matchExpressions, (requirement, at) => {
    const { key, operator, values } = requirement;
    if (operator === 'Gt' || operator === 'Lt') {
      if (values?.length !== 1)
        at.child('values').required("must be specified single value when `operator` is 'Lt' or 'Gt'");
    } else if (!validateSetOperator(requirement, at))
      at.child('operator').invalid(operator, 'not a valid selector operator');
    at.child('key').follows(key, qualifiedName);
    if (strictValues) at.child('values').each(values, (value, place) => place.follows(value, labelValue));
  });
  path.child('matchFields').each(matchFields, ({ key, operator, values }, at) => {
    if (operator !== 'In' && operator !== 'NotIn')
      at.child('operator').invalid(operator, 'not a valid selector operator');
    else if (values?.length !== 1)
      at.child('values').required("must be only one value when `operator` is 'In' or 'NotIn' for node field selector");
    if (key === 'metadata.name') at.child('values').each(values, (value, place) => place.follows(value, dnsSubdomain));
    else at.child('key').invalid(key, 'not a valid field selector key');
  });
}

function validateWeight(weight: number, path: Path): void {
  if (weight < 1 || weight > 100) path.child('weight').invalid(weight, 'must be in the range 1-100');
}

function validatePodTerm(term: core.PodAffinityTerm, path: Path): void {
  validateSelector(term.labelSelector, path.child('labelSelector'));
  validateSelector(term.namespaceSelector, path.child('namespaceSelector'));
  for (const name of term.namespaces ?? []) path.child('namespace').follows(name, dnsLabel);
  if (!term.topologyKey) path.child('topologyKey').required('can not be empty');
  path.child('topologyKey').follows(term.topologyKey, qualifiedName);
}

export function validateAffinity(affinity: core.Affinity, path: Path): void {
  const node = path.child('nodeAffinity');
  const required = affinity.nodeAffinity?.[REQUIRED];
  const terms = node.child(`${REQUIRED}.nodeSelectorTerms`);
  if (required && !required.nodeSelectorTerms?.length) terms.required('must have at least one node selector term');
  terms.each(required?.nodeSelectorTerms, (term, at) => validateNodeTerm(term, true, at));
  node.child(PREFERRED).each(affinity.nodeAffinity?.[PREFERRED], ({ weight, preference }, at) => {
    validateWeight(weight, at);
    validateNodeTerm(preference, false, at.child('preference'));
  });
  for (const field of ['podAffinity', 'podAntiAffinity'] as const) {
    path.child(`${field}.${REQUIRED}`).each(affinity[field]?.[REQUIRED], validatePodTerm);
    path.child(`${field}.${PREFERRED}`).each(affinity[field]?.[PREFERRED], ({ weight, podAffinityTerm }, at) => {
      validateWeight(weight, at);
      validatePodTerm(podAffinityTerm, at.child('podAffinityTerm'));
    });
  }
}

export function validateSpread(constraint: core.TopologySpreadConstraint, path: Path): void {
  if (constraint.maxSkew <= 0) path.child('maxSkew').invalid(constraint.maxSkew, 'must be greater than zero');
  if (!constraint.topologyKey) path.child('topologyKey').required('can not be empty');
  path.child('whenUnsatisfiable').oneOf(constraint.whenUnsatisfiable, ['DoNotSchedule', 'ScheduleAnyway']);
  validateSelector(constraint.labelSelector, path.child('labelSelector'));
}
