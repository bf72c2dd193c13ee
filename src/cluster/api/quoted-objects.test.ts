import { expect, it } from 'vitest';
import { internalForm } from './quoted-objects';

// The keys are from Kubernetes v1.34.3's refusal to change a Job's template.
it('quotes a Pod template with the fields of its internal version, in their order', () => {
  const template = {
    metadata: { annotations: { a: 'b' }, labels: { c: 'd' } },
    spec: { securityContext: {}, volumes: [{ name: 'v' }] },
  };
  const form = JSON.parse(JSON.stringify(internalForm('PodTemplateSpec', template)));
  const words = (text) => text.split(/\s+/);
  expect(Object.keys(form)).toEqual(['labels', 'annotations', 'Spec']);
  expect(Object.keys(form.Spec)).toEqual(
    words(`Volumes InitContainers Containers EphemeralContainers RestartPolicy TerminationGracePeriodSeconds
    ActiveDeadlineSeconds DNSPolicy NodeSelector ServiceAccountName AutomountServiceAccountToken NodeName
    SecurityContext ImagePullSecrets Hostname Subdomain SetHostnameAsFQDN Affinity SchedulerName Tolerations
    HostAliases PriorityClassName Priority PreemptionPolicy DNSConfig ReadinessGates RuntimeClassName Overhead
    EnableServiceLinks TopologySpreadConstraints OS SchedulingGates ResourceClaims Resources HostnameOverride`),
  );
  expect(Object.keys(form.Spec.Volumes[0])).toEqual(
    words(`Name HostPath EmptyDir GCEPersistentDisk AWSElasticBlockStore GitRepo Secret NFS ISCSI Glusterfs
    PersistentVolumeClaim RBD Quobyte FlexVolume Cinder CephFS Flocker DownwardAPI FC AzureFile ConfigMap
    VsphereVolume AzureDisk PhotonPersistentDisk Projected PortworxVolume ScaleIO StorageOS CSI Ephemeral Image`),
  );
  expect(Object.keys(form.Spec.SecurityContext)).toEqual(
    words(`HostNetwork HostPID HostIPC ShareProcessNamespace HostUsers SELinuxOptions WindowsOptions RunAsUser RunAsGroup
    RunAsNonRoot SupplementalGroups SupplementalGroupsPolicy FSGroup FSGroupChangePolicy Sysctls SeccompProfile
    AppArmorProfile SELinuxChangePolicy`),
  );
});
