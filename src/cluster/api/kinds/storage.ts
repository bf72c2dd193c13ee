import type { Kinds } from '../../types';
import { qualifiedName } from '../validation/names';
import { fill, type Kind } from './kind';

// These kinds have no effect in the lab, so they are checked only for what they cannot do without.
const noEffect = 'Storage objects are stored, but have no effect: the lab provisions and attaches no storage.';

export const persistentVolume: Kind<Kinds['PersistentVolume']> = {
  group: '',
  noEffect,
  defaults: {
    PersistentVolumeSpec: fill({ persistentVolumeReclaimPolicy: 'Retain', volumeMode: 'Filesystem' }),
    PersistentVolumeStatus: fill({ phase: 'Pending' }),
  },
  protectionFinalizer: 'kubernetes.io/pv-protection',
};

export const persistentVolumeClaim: Kind<Kinds['PersistentVolumeClaim']> = {
  group: '',
  noEffect,
  defaults: {
    PersistentVolumeClaimSpec: fill({ volumeMode: 'Filesystem' }),
    PersistentVolumeClaimStatus: fill({ phase: 'Pending' }),
  },
  validate({ spec }, _old, root) {
    if (!spec?.accessModes) root.child('spec.accessModes').required('at least 1 access mode is required');
    if (!spec?.resources?.requests?.storage) root.child('spec.resources').at('storage').required();
  },
  protectionFinalizer: 'kubernetes.io/pvc-protection',
};

export const storageClass: Kind<Kinds['StorageClass']> = {
  group: 'storage.k8s.io',
  noEffect,
  defaults: {
    StorageClass: fill({ reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' }),
  },
  validate: ({ provisioner }, _old, root) =>
    root.child('provisioner').named(provisioner, (name) => qualifiedName(name.toLowerCase())),
};

export const csiDriver: Kind<Kinds['CSIDriver']> = {
  group: 'storage.k8s.io',
  noEffect,
  defaults: {
    CSIDriverSpec: fill({
      attachRequired: true,
      fsGroupPolicy: 'ReadWriteOnceWithFSType',
      podInfoOnMount: false,
      requiresRepublish: false,
      seLinuxMount: false,
      storageCapacity: false,
      volumeLifecycleModes: ['Persistent'],
    }),
  },
};

export const csiNode: Kind<Kinds['CSINode']> = {
  group: 'storage.k8s.io',
  noEffect,
};
