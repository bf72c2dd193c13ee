import type { apps, Deployment } from '../../types';
import { internalForm } from '../quoted-objects';
import type { Path } from '../validation/errors';
import { fill, type Kind } from './kind';
import {
  magnitude,
  rollingByDefault,
  SCALABLE,
  validateAmount,
  validateAtMostAll,
  validateReplicated,
  validateSameSelector,
  warnOfName,
  WORKLOAD,
} from './workload';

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

function validateDeployment({ spec }: Deployment, old: Deployment | undefined, root: Path): void {
  const path = root.child('spec');
  validateReplicated(spec, path);
  validateDeploymentStrategy(spec.strategy ?? {}, path.child('strategy'));
  for (const field of ['minReadySeconds', 'revisionHistoryLimit', 'progressDeadlineSeconds'] as const)
    path.child(field).nonNegative(spec[field]);
  if ((spec.progressDeadlineSeconds ?? 0) <= (spec.minReadySeconds ?? 0))
    path.child('progressDeadlineSeconds').invalid(spec.progressDeadlineSeconds, 'must be greater than minReadySeconds');
  validateSameSelector(spec, old?.spec, path);
}

export const deployment: Kind<Deployment> = {
  group: 'apps',
  ...WORKLOAD,
  ...SCALABLE,
  defaults: {
    DeploymentSpec: fill<apps.DeploymentSpec>({ replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600 }),
    DeploymentStrategy: rollingByDefault('25%', '25%'),
  },
  // A Deployment copies its annotations to its ReplicaSets, so they count as its spec.
  generation: 'spec or annotations',
  validate: validateDeployment,
  warnings: (object, old) => warnOfName(object, old, 'Pod names and hostnames'),
  // Its controller records the revision in an annotation.
  statusWritesAnnotations: true,
  exposable: true,
};
