import type { apps, ReplicaSet } from '../../types';
import type { Path } from '../validation/errors';
import { fill, type Kind } from './kind';
import { SCALABLE, validateReplicated, validateSameSelector, warnOfName, WORKLOAD } from './workload';

function validateReplicaSet({ spec }: ReplicaSet, old: ReplicaSet | undefined, root: Path): void {
  const path = root.child('spec');
  validateReplicated(spec, path);
  path.child('minReadySeconds').nonNegative(spec.minReadySeconds);
  validateSameSelector(spec, old?.spec, path);
}

export const replicaSet: Kind<ReplicaSet> = {
  group: 'apps',
  ...WORKLOAD,
  ...SCALABLE,
  defaults: {
    ReplicaSetSpec: fill<apps.ReplicaSetSpec>({ replicas: 1 }),
  },
  validate: validateReplicaSet,
  warnings: (object, old) => warnOfName(object, old, 'Pod names and hostnames'),
  exposable: true,
};
