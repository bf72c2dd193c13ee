import { equal } from '../../../base/json';
import type { apps, Deployment, Kinds, KubeObject, meta, ReplicaSet } from '../../types';
import { internalForm } from '../quoted-objects';
import { matchesSelector } from '../selectors';
import { Path } from '../validation/errors';
import { validateSelector } from '../validation/metadata';
import { dnsLabel, percent } from '../validation/names';
import { validateTemplate } from '../validation/pod-spec';
import type { PodTemplateAt, Scale } from './kind';

type Amount = number | string | undefined;
type WorkloadSpec = Pick<apps.ReplicaSetSpec, 'selector' | 'template'>;

/** The number in a count or a percentage. Anything malformed counts as zero. */
export function magnitude(amount: Amount): number {
  return typeof amount === 'string' ? Number(/^([-+]?\d+)%?$/.exec(amount)?.[1] ?? 0) : (amount ?? 0);
}

export function validateAmount(amount: Amount, path: Path): void {
  if (typeof amount === 'string') path.follows(amount, percent);
  else path.nonNegative(amount);
}

export function validateAtMostAll(amount: Amount, path: Path): void {
  if (typeof amount === 'string' && amount.endsWith('%') && magnitude(amount) > 100)
    path.invalid(amount, 'must not be greater than 100%');
}

export function isEmpty(selector: meta.LabelSelector | null): boolean {
  return selector !== null && !selector.matchLabels && !selector.matchExpressions;
}

export function isValid(selector: meta.LabelSelector): boolean {
  const path = new Path();
  validateSelector(selector, path);
  return path.causes.length === 0;
}

export function validateMatch({ selector, template }: WorkloadSpec, path: Path): void {
  const labels = template?.metadata?.labels;
  if (isValid(selector) && !matchesSelector(selector, labels))
    path.child('template.metadata.labels').invalid(labels, '`selector` does not match template `labels`');
}

export function validateSameSelector({ selector }: WorkloadSpec, old: WorkloadSpec | undefined, path: Path): void {
  if (old && !equal(selector, old.selector))
    path.child('selector').invalid(internalForm('LabelSelector', selector), 'field is immutable');
}

/** For a workload whose Pods are meant to run for ever. */
export function validateLongRunningTemplate({ template = {} }: WorkloadSpec, controller: string, path: Path): void {
  validateTemplate(template, path.child('template'));
  path.child('template.spec.restartPolicy').oneOf(template.spec?.restartPolicy, ['Always']);
  if (template.spec?.activeDeadlineSeconds !== undefined)
    path
      .child('template.spec.activeDeadlineSeconds')
      .forbidden(`activeDeadlineSeconds in ${controller} is not Supported`);
}

/** Every number in a workload's status is a count of Pods or nodes. */
function validateCounts(status: object, root: Path): void {
  for (const [field, value] of Object.entries(status))
    if (typeof value === 'number') root.child(`status.${field}`).nonNegative(value);
}

export function validateReplicated(spec: apps.ReplicaSetSpec, path: Path): void {
  const at = path.child('selector');
  path.child('replicas').nonNegative(spec.replicas);
  if (!spec.selector) at.required();
  validateSelector(spec.selector, at);
  if (isEmpty(spec.selector)) at.invalid(spec.selector, 'empty selector is invalid for deployment');
  if (!isValid(spec.selector))
    return at.invalid(internalForm('LabelSelector', spec.selector), 'invalid label selector');
  validateMatch(spec, path);
  validateLongRunningTemplate(spec, 'ReplicaSet', path);
}

export function rollingByDefault(maxUnavailable: number | string, maxSurge: number | string) {
  return (strategy: apps.DeploymentStrategy): void => {
    strategy.type ??= 'RollingUpdate';
    if (strategy.type !== 'RollingUpdate') return;
    strategy.rollingUpdate = { maxSurge, maxUnavailable, ...strategy.rollingUpdate };
  };
}

/** A name that is not a DNS label is allowed, but makes poor host names. `use` says where it ends up. */
export function warnOfName({ metadata }: KubeObject, old: KubeObject | undefined, use: string): string[] {
  const problems = old ? [] : dnsLabel(metadata.name);
  if (problems.length === 0) return [];
  return [
    `metadata.name: this is used in ${use}, which can result in surprising behavior; a DNS label is recommended: [${problems.join(' ')}]`,
  ];
}

/** The part of a descriptor that is the same for every kind that makes Pods from `spec.template`. */
export const WORKLOAD = {
  generation: 'spec',
  validateStatus: validateCounts,
  // With `--local`, kubectl asks this of files that nothing has checked.
  podTemplate: ({ spec }: { spec?: Partial<WorkloadSpec> }): PodTemplateAt => ({
    template: spec?.template ?? {},
    prefix: 'spec.template.',
  }),
  podSelector: ({ spec }: { spec: WorkloadSpec }): meta.LabelSelector => spec.selector,
} as const;

/** The part of a descriptor that is the same for every kind with `spec.replicas`. */
export const SCALABLE = {
  scale: ({ spec, status }: Deployment | ReplicaSet | Kinds['StatefulSet']): Scale => ({
    desired: spec.replicas,
    current: status.replicas,
    selector: spec.selector,
  }),
};
