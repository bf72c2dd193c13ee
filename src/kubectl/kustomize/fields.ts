// The places in an object that kustomize's transformers know of.

import { isObject, own, put, type Json, type JsonObject } from '../../base/json';
import { BuildError } from './errors';
import { formatId, type Resource } from './resource';

export interface FieldSpec {
  /** Without it, every kind. */
  kinds?: string[];
  /** It passes through lists. A step that ends in `[]` is never created. */
  path: string;
  create?: boolean;
}

/** The specs for each of `paths` in each of `kinds`, both given as words. */
export const specs = (kinds: string, paths: string, create = false): FieldSpec[] =>
  paths.split(' ').map((path) => ({ kinds: kinds.split(' '), path, create }));

/** Replaces the value at each place that `spec` names. `change` gets null for one that is being created. */
export function changeField(resource: Resource, spec: FieldSpec, change: (value: Json) => Json): void {
  if (spec.kinds && !spec.kinds.includes(resource.object.kind as string)) return;
  const visit = (parent: Json, steps: string[]): void => {
    if (parent === null) return;
    if (Array.isArray(parent)) return parent.forEach((item) => visit(item, steps));
    if (!isObject(parent))
      throw new BuildError(
        `considering field '${spec.path}' of object ${formatId(resource.id)}: expected sequence or mapping node`,
      );
    const [step = '', ...rest] = steps;
    const key = step.replace(/\[\]$/, '');
    const value = own(parent, key) ?? null;
    if (value === null && (!spec.create || key !== step)) return;
    if (rest.length === 0) return put(parent, key, change(value));
    const child: Json = value ?? ({} satisfies JsonObject);
    put(parent, key, child);
    visit(child, rest);
  };
  visit(resource.object, spec.path.split('/'));
}

const TEMPLATED = 'DaemonSet Deployment Job ReplicaSet ReplicationController StatefulSet';

const templateMetadata = (field: string): FieldSpec[] => [
  { path: `metadata/${field}`, create: true },
  ...specs(TEMPLATED, `spec/template/metadata/${field}`, true),
  ...specs('CronJob', `spec/jobTemplate/metadata/${field} spec/jobTemplate/spec/template/metadata/${field}`, true),
];

export const ANNOTATIONS = templateMetadata('annotations');

export const OWN_LABELS: FieldSpec[] = [{ path: 'metadata/labels', create: true }];

export const TEMPLATE_LABELS = [
  ...templateMetadata('labels'),
  ...specs('StatefulSet', 'spec/volumeClaimTemplates[]/metadata/labels', true),
];

const POD_SELECTORS = ['podAffinity', 'podAntiAffinity']
  .flatMap((affinity) => [
    `affinity/${affinity}/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm`,
    `affinity/${affinity}/requiredDuringSchedulingIgnoredDuringExecution`,
  ])
  .concat('topologySpreadConstraints');

export const ALL_LABELS = [
  ...TEMPLATE_LABELS,
  ...specs('Service ReplicationController', 'spec/selector', true),
  ...specs('DaemonSet Deployment ReplicaSet StatefulSet', 'spec/selector/matchLabels', true),
  ...specs('Job PodDisruptionBudget', 'spec/selector/matchLabels'),
  ...specs('CronJob', 'spec/jobTemplate/spec/selector/matchLabels'),
  ...POD_SELECTORS.flatMap((path) =>
    specs('Deployment StatefulSet', `spec/template/spec/${path}/labelSelector/matchLabels`),
  ),
  ...['spec', 'spec/ingress/from', 'spec/egress/to'].flatMap((path) =>
    specs('NetworkPolicy', `${path}/podSelector/matchLabels`),
  ),
];

export const NAMESPACES = [
  ...specs('Namespace', 'metadata/name', true),
  ...specs('APIService', 'spec/service/namespace', true),
  ...specs('CustomResourceDefinition', 'spec/conversion/webhook/clientConfig/service/namespace'),
];

export const IMAGE_VOLUMES: FieldSpec[] = ['spec', 'spec/template/spec'].map((path) => ({
  path: `${path}/volumes/image/reference`,
}));
