import type { CSINode, StorageClass } from 'kubernetes-types/storage/v1';
import { formatValue, sortedEntries } from '../../cluster/go-format';
import type { Kinds, KubeObject } from '../../cluster/types';
import { formatLabels } from '../printers/tables/column';
import { longTime, type Description } from './description';

function decodedLength(base64: string): number {
  return Math.floor((base64.replace(/=+$/, '').length * 3) / 4);
}

export function describeConfigMap(out: Description, configMap: Kinds['ConfigMap']): void {
  out.header(configMap);
  out.line('\nData\n====');
  for (const [key, value] of sortedEntries(configMap.data)) out.line(`${key}:\n----\n${value}\n`);
  out.line('\nBinaryData\n====');
  for (const [key, value] of sortedEntries(configMap.binaryData)) out.line(`${key}: ${decodedLength(value)} bytes`);
  out.line();
}

export function describeSecret(out: Description, secret: Kinds['Secret']): void {
  out.header(secret);
  out.line('\nType:', secret.type);
  out.line('\nData\n====');
  for (const [key, value] of sortedEntries(secret.data)) {
    const isToken = key === 'token' && secret.type === 'kubernetes.io/service-account-token';
    out.line(`${key}:`, isToken ? atob(value) : `${decodedLength(value)} bytes`);
  }
}

export function describePriorityClass(out: Description, priorityClass: Kinds['PriorityClass']): void {
  out.fields({
    Name: priorityClass.metadata.name,
    Value: priorityClass.value,
    GlobalDefault: priorityClass.globalDefault ?? false,
    PreemptionPolicy: priorityClass.preemptionPolicy,
    Description: priorityClass.description,
    Annotations: formatLabels(priorityClass.metadata.annotations),
  });
}

export function describeStorageClass(out: Description, storageClass: StorageClass & KubeObject): void {
  const { metadata, allowVolumeExpansion: expands, mountOptions = [] } = storageClass;
  out.fields({
    Name: metadata.name,
    IsDefaultClass: metadata.annotations?.['storageclass.kubernetes.io/is-default-class'] === 'true' ? 'Yes' : 'No',
    Annotations: formatLabels(metadata.annotations),
    Provisioner: storageClass.provisioner,
    Parameters: formatLabels(storageClass.parameters),
    AllowVolumeExpansion: expands === undefined ? '<unset>' : expands ? 'True' : 'False',
  });
  if (mountOptions.length > 0) out.section('MountOptions').line(mountOptions.join('\n  '));
  else out.fields({ MountOptions: '<none>' });
  out.optional({ ReclaimPolicy: storageClass.reclaimPolicy, VolumeBindingMode: storageClass.volumeBindingMode });
}

export function describeCsiNode(out: Description, node: CSINode & KubeObject): void {
  out.header(node);
  out.fields({ CreationTimestamp: longTime(node.metadata.creationTimestamp) });
  const spec = out.section('Spec');
  if (!node.spec.drivers) return;
  const drivers = spec.section('Drivers');
  for (const { name, nodeID, allocatable, topologyKeys } of node.spec.drivers) {
    const driver = drivers.section(name);
    driver.fields({ 'Node ID': nodeID });
    if (allocatable?.count !== undefined) driver.section('Allocatables').fields({ Count: allocatable.count });
    driver.optional({ 'Topology Keys': topologyKeys ? formatValue(topologyKeys) : undefined });
  }
}
