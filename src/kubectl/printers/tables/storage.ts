import type { CSIDriver, CSINode, StorageClass } from 'kubernetes-types/storage/v1';
import type { core, KubeObject } from '../../../cluster/types';
import { AGE, NAME, table } from './column';

const ACCESS_MODES = { ReadWriteOnce: 'RWO', ReadOnlyMany: 'ROX', ReadWriteMany: 'RWX', ReadWriteOncePod: 'RWOP' };

function accessModes(modes: readonly string[] = []): string {
  return Object.entries(ACCESS_MODES)
    .flatMap(([mode, short]) => (modes.includes(mode) ? short : []))
    .join(',');
}

function phase({ metadata, status }: KubeObject & { status?: { phase?: string } }): string {
  return metadata.deletionTimestamp ? 'Terminating' : (status?.phase ?? '');
}

export const STORAGE_TABLES = {
  PersistentVolume: table<core.PersistentVolume>(
    {
      NAME,
      CAPACITY: ({ spec }) => spec?.capacity?.storage ?? '0',
      'ACCESS MODES': ({ spec }) => accessModes(spec?.accessModes),
      'RECLAIM POLICY': ({ spec }) => spec?.persistentVolumeReclaimPolicy ?? '',
      STATUS: phase,
      CLAIM: ({ spec }) => (spec?.claimRef ? `${spec.claimRef.namespace}/${spec.claimRef.name}` : ''),
      STORAGECLASS: ({ spec }) => spec?.storageClassName ?? '',
      VOLUMEATTRIBUTESCLASS: ({ spec }) => spec?.volumeAttributesClassName ?? '<unset>',
      REASON: ({ status }) => status?.reason ?? '',
      AGE,
    },
    { VOLUMEMODE: ({ spec }) => spec?.volumeMode ?? '<unset>' },
  ),
  PersistentVolumeClaim: table<core.PersistentVolumeClaim>(
    {
      NAME,
      STATUS: phase,
      VOLUME: ({ spec }) => spec?.volumeName ?? '',
      CAPACITY: ({ spec, status }) => (spec?.volumeName ? (status?.capacity?.storage ?? '0') : ''),
      'ACCESS MODES': ({ status }) => accessModes(status?.accessModes),
      STORAGECLASS: ({ spec }) => spec?.storageClassName ?? '',
      VOLUMEATTRIBUTESCLASS: ({ spec }) => spec?.volumeAttributesClassName ?? '<unset>',
      AGE,
    },
    { VOLUMEMODE: ({ spec }) => spec?.volumeMode ?? '<unset>' },
  ),
  StorageClass: table<StorageClass>({
    NAME: ({ metadata: { name, annotations } }) =>
      annotations?.['storageclass.kubernetes.io/is-default-class'] === 'true' ? `${name} (default)` : name,
    PROVISIONER: ({ provisioner }) => provisioner,
    RECLAIMPOLICY: ({ reclaimPolicy }) => reclaimPolicy ?? 'Delete',
    VOLUMEBINDINGMODE: ({ volumeBindingMode }) => volumeBindingMode ?? 'Immediate',
    ALLOWVOLUMEEXPANSION: ({ allowVolumeExpansion }) => allowVolumeExpansion ?? false,
    AGE,
  }),
  CSIDriver: table<CSIDriver>({
    NAME,
    ATTACHREQUIRED: ({ spec }) => spec.attachRequired ?? true,
    PODINFOONMOUNT: ({ spec }) => spec.podInfoOnMount ?? false,
    STORAGECAPACITY: ({ spec }) => spec.storageCapacity ?? false,
    TOKENREQUESTS: ({ spec }) => spec.tokenRequests?.map(({ audience }) => audience).join(',') ?? '<unset>',
    REQUIRESREPUBLISH: ({ spec }) => spec.requiresRepublish ?? false,
    MODES: ({ spec }) => spec.volumeLifecycleModes?.join(',') || 'Persistent',
    AGE,
  }),
  CSINode: table<CSINode>({ NAME, DRIVERS: ({ spec }) => spec.drivers?.length ?? 0, AGE }),
};
