import type { Ingress } from 'kubernetes-types/networking/v1';
import { own } from '../../../base/json';
import type { core } from '../../types';
import { invalid } from '../errors';
import type { Request } from '../request';
import { validateNode, validatePriorityClass } from './cluster';
import { validateConfigMap, validateSecret } from './config';
import { Path } from './errors';
import { validateMetadata } from './metadata';
import { dns1035Label, dnsLabel, dnsSubdomain, pathSegment, qualifiedName, type NameRule } from './names';
import { validatePod } from './pod';
import { validateTemplate } from './pod-spec';
import { validateBinding, validateRole } from './rbac';
import { validateLimitRange, validateQuota } from './resources';
import { validateService } from './service';
import { warningsFor } from './warnings';
import {
  validateBudget,
  validateDaemonSet,
  validateDeployment,
  validateReplicaSet,
  validateRevision,
} from './workloads';

const VALIDATORS: Record<string, (object: never, old: never, root: Path) => void> = {
  ClusterRole: validateRole,
  ClusterRoleBinding: validateBinding,
  ConfigMap: validateConfigMap,
  ControllerRevision: validateRevision,
  DaemonSet: validateDaemonSet,
  Deployment: validateDeployment,
  LimitRange: validateLimitRange,
  Node: validateNode,
  Pod: validatePod,
  PodDisruptionBudget: validateBudget,
  PriorityClass: validatePriorityClass,
  ReplicaSet: validateReplicaSet,
  ResourceQuota: validateQuota,
  Role: validateRole,
  RoleBinding: validateBinding,
  Secret: validateSecret,
  Service: validateService,
  PodTemplate: ({ template = {} }: core.PodTemplate, _, root) => validateTemplate(template, root.child('template')),
  RuntimeClass: ({ handler }: { handler: string }, _, root) => root.child('handler').follows(handler, dnsLabel),
  // Kinds that have no effect here are checked only for what they cannot do without.
  Ingress: ({ spec }: Ingress, _, root) => {
    if (!spec?.rules && !spec?.defaultBackend)
      root.child('spec').invalid(null, 'either `defaultBackend` or `rules` must be specified');
  },
  PersistentVolumeClaim: ({ spec }: core.PersistentVolumeClaim, _, root) => {
    if (!spec?.accessModes) root.child('spec.accessModes').required('at least 1 access mode is required');
    if (!spec?.resources?.requests?.storage) root.child('spec.resources').at('storage').required();
  },
  StorageClass: ({ provisioner }: { provisioner: string }, _, root) =>
    root.child('provisioner').named(provisioner, (name) => qualifiedName(name.toLowerCase())),
};

function nameRuleOf(kind: string): NameRule {
  if (kind === 'Namespace') return dnsLabel;
  if (kind === 'Service') return dns1035Label;
  return /Role|^Event$|^PodDisruptionBudget$/.test(kind) ? pathSegment : dnsSubdomain;
}

/** Refuses an invalid object with all its faults, and warns about what is valid but unwise. */
export function validate({ object, old, resource, warnings }: Request): void {
  const root = new Path();
  validateMetadata(object.metadata, old?.metadata, nameRuleOf(object.kind), root.child('metadata'));
  own(VALIDATORS, object.kind)?.(object as never, old as never, root);
  if (root.causes.length > 0) throw invalid(resource, object.metadata.name ?? '', root.causes);
  warnings?.push(...warningsFor(object, old));
}
