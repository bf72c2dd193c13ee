import type { core } from '../../cluster/types';
import { labelPairs, orNone } from '../printers/tables/column';
import type { Description } from './description';

export function describeVolume(out: Description, volume: core.Volume): void {
  const {
    hostPath,
    emptyDir,
    secret,
    configMap,
    persistentVolumeClaim: claim,
    nfs,
    downwardAPI,
    projected,
    csi,
  } = volume;
  if (hostPath)
    out.fields({
      Type: 'HostPath (bare host directory volume)',
      Path: hostPath.path,
      HostPathType: hostPath.type ?? '<none>',
    });
  else if (emptyDir)
    out.fields({
      Type: "EmptyDir (a temporary directory that shares a pod's lifetime)",
      Medium: emptyDir.medium,
      SizeLimit: emptyDir.sizeLimit && emptyDir.sizeLimit !== '0' ? emptyDir.sizeLimit : '<unset>',
    });
  else if (secret)
    out.fields({
      Type: 'Secret (a volume populated by a Secret)',
      SecretName: secret.secretName,
      Optional: !!secret.optional,
    });
  else if (configMap)
    out.fields({
      Type: 'ConfigMap (a volume populated by a ConfigMap)',
      Name: configMap.name,
      Optional: !!configMap.optional,
    });
  else if (claim)
    out.fields({
      Type: 'PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)',
      ClaimName: claim.claimName,
      ReadOnly: !!claim.readOnly,
    });
  else if (nfs)
    out.fields({
      Type: 'NFS (an NFS mount that lasts the lifetime of a pod)',
      Server: nfs.server,
      Path: nfs.path,
      ReadOnly: !!nfs.readOnly,
    });
  else if (csi) {
    out.fields({
      Type: 'CSI (a Container Storage Interface (CSI) volume source)',
      Driver: csi.driver,
      FSType: csi.fsType,
      ReadOnly: !!csi.readOnly,
    });
    const [first, ...rest] = labelPairs(csi.volumeAttributes);
    out.fields({ VolumeAttributes: `    ${orNone(first)}` });
    for (const attribute of rest) out.line('', `    ${attribute}`);
  } else if (downwardAPI) describeDownwardApi(out, downwardAPI);
  else if (projected) describeProjected(out, projected);
  else out.fields({ Type: `${Object.keys(volume).find((key) => key !== 'name')} (not simulated in this lab)` });
}

function describeDownwardApi(out: Description, { items = [] }: core.DownwardAPIVolumeSource): void {
  out.fields({ Type: 'DownwardAPI (a volume populated by information about the pod)' });
  const list = out.section('Items');
  for (const { fieldRef, resourceFieldRef, path } of items)
    list.line(`${fieldRef?.fieldPath ?? resourceFieldRef?.resource} -> ${path}`);
}

function describeProjected(out: Description, { sources }: core.ProjectedVolumeSource): void {
  out.fields({ Type: 'Projected (a volume that contains injected data from multiple sources)' });
  for (const { secret, configMap, downwardAPI, serviceAccountToken } of sources ?? []) {
    if (secret) out.fields({ SecretName: secret.name, Optional: !!secret.optional });
    if (configMap) out.fields({ ConfigMapName: configMap.name, Optional: !!configMap.optional });
    out.optional({ DownwardAPI: downwardAPI && true, TokenExpirationSeconds: serviceAccountToken?.expirationSeconds });
  }
}
