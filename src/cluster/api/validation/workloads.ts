import { equal } from '../../../base/json';
import type { apps, DaemonSet, Deployment, Kinds, meta, ReplicaSet } from '../../types';
import { internalForm } from '../quoted-objects';
import { matchesSelector } from '../selectors';
import { Path } from './errors';
import { validateSelector } from './metadata';
import { percent } from './names';
import { validateTemplate } from './pod-spec';

type Amount = number | string | undefined;
type WorkloadSpec = Pick<apps.ReplicaSetSpec, 'selector' | 'template'>;

/** A count or a percentage, of which anything malformed is zero. */
function magnitude(amount: Amount): number {
  return typeof amount === 'string' ? Number(/^([-+]?\d+)%?$/.exec(amount)?.[1] ?? 0) : (amount ?? 0);
}

function validateAmount(amount: Amount, path: Path): void {
  if (typeof amount === 'string') path.follows(amount, percent);
  else path.nonNegative(amount);
}

function validateAtMostAll(amount: Amount, path: Path): void {
  if (typeof amount === 'string' && amount.endsWith('%') && magnitude(amount) > 100)
    path.invalid(amount, 'must not be greater than 100%');
}

function isEmpty(selector: meta.LabelSelector | null): boolean {
  return selector !== null && !selector.matchLabels && !selector.matchExpressions;
}

function isValid(selector: meta.LabelSelector): boolean {
  const path = new Path();
  validateSelector(selector, path);
  return path.causes.length === 0;
}

function validateMatch({ selector, template }: WorkloadSpec, path: Path): void {
  const labels = template?.metadata?.labels;
  if (isValid(selector) && !matchesSelector(selector, labels))
    path.child('template.metadata.labels').invalid(labels, '`selector` does not match template `labels`');
}

function validateSameSelector({ selector }: WorkloadSpec, old: WorkloadSpec | undefined, path: Path): void {
  if (old && !equal(selector, old.selector))
    path.child('selector').invalid(internalForm('LabelSelector', selector), 'field is immutable');
}

/** A controller's Pods must run for ever. */
function validateLastingTemplate({ template = {} }: WorkloadSpec, controller: string, path: Path): void {
  validateTemplate(template, path.child('template'));
  path.child('template.spec.restartPolicy').oneOf(template.spec?.restartPolicy, ['Always']);
  if (template.spec?.activeDeadlineSeconds !== undefined)
    path
      .child('template.spec.activeDeadlineSeconds')
      .forbidden(`activeDeadlineSeconds in ${controller} is not Supported`);
}

function validateDaemonStrategy(strategy: apps.DaemonSetUpdateStrategy, path: Path): void {
  if (strategy.type === 'OnDelete') return;
  if (strategy.type !== 'RollingUpdate')
    return path.unsupported(internalForm('DaemonSetUpdateStrategy', strategy), ['RollingUpdate', 'OnDelete']);
  const { maxUnavailable, maxSurge } = strategy.rollingUpdate ?? {};
  const [unavailable, surge] = [path.child('rollingUpdate.maxUnavailable'), path.child('rollingUpdate.maxSurge')];
  validateAmount(maxUnavailable, unavailable);
  validateAmount(maxSurge, surge);
  validateAtMostAll(maxUnavailable, unavailable);
  validateAtMostAll(maxSurge, surge);
  if (magnitude(maxUnavailable) && magnitude(maxSurge))
    surge.invalid(maxSurge, 'may not be set when maxUnavailable is non-zero');
  if (!magnitude(maxUnavailable) && !magnitude(maxSurge)) unavailable.required('cannot be 0 when maxSurge is 0');
}

export function validateDaemonSet({ spec }: DaemonSet, old: DaemonSet | undefined, root: Path): void {
  const path = root.child('spec');
  validateSameSelector(spec, old?.spec, path);
  validateSelector(spec.selector, path.child('selector'));
  validateMatch(spec, path);
  if (isEmpty(spec.selector)) path.child('selector').invalid(spec.selector, 'empty selector is invalid for daemonset');
  validateLastingTemplate(spec, 'DaemonSet', path);
  path.child('minReadySeconds').nonNegative(spec.minReadySeconds);
  validateDaemonStrategy(spec.updateStrategy ?? {}, path.child('updateStrategy'));
  path.child('revisionHistoryLimit').nonNegative(spec.revisionHistoryLimit);
}

/** All that a workload's status counts. */
export function validateCounts(status: object, root: Path): void {
  for (const [field, value] of Object.entries(status))
    if (typeof value === 'number') root.child(`status.${field}`).nonNegative(value);
}

function validateReplicated(spec: apps.ReplicaSetSpec, path: Path): void {
  const at = path.child('selector');
  path.child('replicas').nonNegative(spec.replicas);
  if (!spec.selector) at.required();
  validateSelector(spec.selector, at);
  if (isEmpty(spec.selector)) at.invalid(spec.selector, 'empty selector is invalid for deployment');
  if (!isValid(spec.selector))
    return at.invalid(internalForm('LabelSelector', spec.selector), 'invalid label selector');
  validateMatch(spec, path);
  validateLastingTemplate(spec, 'ReplicaSet', path);
}

export function validateReplicaSet({ spec }: ReplicaSet, old: ReplicaSet | undefined, root: Path): void {
  const path = root.child('spec');
  validateReplicated(spec, path);
  path.child('minReadySeconds').nonNegative(spec.minReadySeconds);
  validateSameSelector(spec, old?.spec, path);
}

function validateDeploymentStrategy(strategy: apps.DeploymentStrategy, path: Path): void {
  if (strategy.type === 'Recreate') {
    if (strategy.rollingUpdate)
      path.child('rollingUpdate').forbidden("may not be specified when strategy `type` is 'Recreate'");
    return;
  }
  if (strategy.type !== 'RollingUpdate')
    return path.unsupported(internalForm('DeploymentStrategy', strategy), ['Recreate', 'RollingUpdate']);
  const { maxUnavailable, maxSurge } = strategy.rollingUpdate ?? {};
  const unavailable = path.child('rollingUpdate.maxUnavailable');
  validateAmount(maxUnavailable, unavailable);
  validateAmount(maxSurge, path.child('rollingUpdate.maxSurge'));
  if (!magnitude(maxUnavailable) && !magnitude(maxSurge))
    unavailable.invalid(maxUnavailable, 'may not be 0 when `maxSurge` is 0');
  validateAtMostAll(maxUnavailable, unavailable);
}

export function validateDeployment({ spec }: Deployment, old: Deployment | undefined, root: Path): void {
  const path = root.child('spec');
  validateReplicated(spec, path);
  validateDeploymentStrategy(spec.strategy ?? {}, path.child('strategy'));
  for (const field of ['minReadySeconds', 'revisionHistoryLimit', 'progressDeadlineSeconds'] as const)
    path.child(field).nonNegative(spec[field]);
  if ((spec.progressDeadlineSeconds ?? 0) <= (spec.minReadySeconds ?? 0))
    path.child('progressDeadlineSeconds').invalid(spec.progressDeadlineSeconds, 'must be greater than minReadySeconds');
  validateSameSelector(spec, old?.spec, path);
}

export function validateRevision(
  revision: Kinds['ControllerRevision'],
  old: Kinds['ControllerRevision'] | undefined,
  root: Path,
): void {
  if (!revision.data) root.child('data').required('data is mandatory');
  root.child('revision').nonNegative(revision.revision);
  if (old && !equal(revision.data, old.data)) root.child('data').invalid(revision.data, 'field is immutable');
}

export function validateBudget({ spec }: Kinds['PodDisruptionBudget'], _old: unknown, root: Path): void {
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
