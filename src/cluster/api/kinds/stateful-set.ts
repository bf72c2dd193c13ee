import type { apps, Kinds } from '../../types';
import { dnsLabel } from '../validation/names';
import { fill, ONLY_STORED, type Kind } from './kind';
import { SCALABLE, validateMatch, validateSameSelector, WORKLOAD } from './workload';

export const statefulSet: Kind<Kinds['StatefulSet']> = {
  group: 'apps',
  ...WORKLOAD,
  ...SCALABLE,
  noEffect: ONLY_STORED,
  defaults: {
    StatefulSetSpec(spec: apps.StatefulSetSpec) {
      fill<apps.StatefulSetSpec>({ replicas: 1, revisionHistoryLimit: 10, podManagementPolicy: 'OrderedReady' })(spec);
      const { persistentVolumeClaimRetentionPolicy: retention, updateStrategy } = spec;
      spec.persistentVolumeClaimRetentionPolicy = { whenDeleted: 'Retain', whenScaled: 'Retain', ...retention };
      if (!updateStrategy?.type)
        spec.updateStrategy = {
          type: 'RollingUpdate',
          rollingUpdate: { partition: 0, ...updateStrategy?.rollingUpdate },
        };
      for (const claim of spec.volumeClaimTemplates ?? [])
        Object.assign(claim, { apiVersion: 'v1', kind: 'PersistentVolumeClaim' });
    },
  },
  nameRule: dnsLabel,
  // It makes no Pods here, so it is checked only for what it cannot do without.
  validate({ spec }, old, root) {
    const path = root.child('spec');
    path.child('replicas').nonNegative(spec.replicas);
    if (spec.selector) validateMatch(spec, path);
    else path.child('selector').required();
    const containers = path.child('template.spec.containers');
    if (!spec.template.spec?.containers?.length) containers.required();
    containers.each(spec.template.spec?.containers, ({ image }, at) => image ?? at.child('image').required());
    validateSameSelector(spec, old?.spec, path);
  },
};
