import { kindOf, type core, type KubeObject } from '../types';
import { descriptorOf, templateOf } from './kinds';
import { allContainers } from './pod-resources';

/** Fields of a Pod and of a container that the lab stores and does not act on. */
const INERT_POD_FIELDS = ['dnsConfig', 'resourceClaims'];
const INERT_CONTAINER_FIELDS = ['resizePolicy', 'restartPolicyRules', 'volumeDevices'];
const MOUNTED_VOLUMES = /^(name|configMap|downwardAPI|emptyDir|hostPath|projected|secret)$/;

function inertFields(spec: core.PodSpec): string[] {
  const volumeTypes = (spec.volumes ?? []).flatMap(Object.keys).filter((key) => !MOUNTED_VOLUMES.test(key));
  return [
    ...INERT_POD_FIELDS.filter((field) => field in spec),
    ...INERT_CONTAINER_FIELDS.filter((field) => allContainers(spec).some((container) => field in container)),
    ...(spec.securityContext?.sysctls ? ['securityContext.sysctls'] : []),
    ...new Set(volumeTypes.map((type) => `A volume of type ${type}`)),
  ];
}

function remarksOn(object: KubeObject): string[] {
  const { noEffect, notes } = descriptorOf(kindOf(object));
  if (noEffect) return [noEffect];
  const spec = templateOf(object)?.template.spec;
  const fields = spec ? inertFields(spec) : [];
  return [...(notes?.(object) ?? []), ...fields.map((field) => `${field} is stored, but has no effect in this lab.`)];
}

/** The lab's remarks on what a write newly stores and the simulation ignores. */
export function notesFor(object: KubeObject, old: KubeObject | undefined): string[] {
  const said = old ? remarksOn(old) : [];
  return remarksOn(object).filter((remark) => !said.includes(remark));
}
