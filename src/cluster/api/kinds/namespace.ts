import type { core, Kinds } from '../../types';
import { dnsLabel } from '../validation/names';
import { fill, type Kind } from './kind';

const PERMANENT = ['default', 'kube-system', 'kube-public'];

function labelWithName({ metadata }: Kinds['Namespace']): void {
  if (metadata.name) (metadata.labels ??= {})['kubernetes.io/metadata.name'] = metadata.name;
}

export const namespace: Kind<Kinds['Namespace']> = {
  group: '',
  defaults: { Namespace: labelWithName, NamespaceStatus: fill<core.NamespaceStatus>({ phase: 'Active' }) },
  prepareForCreate(object) {
    object.spec.finalizers = [...new Set([...(object.spec.finalizers ?? []), 'kubernetes'])];
    // A generated name was not known yet when the defaults were filled in.
    labelWithName(object);
  },
  prepareForUpdate(object, old) {
    object.spec = old.spec;
  },
  nameRule: dnsLabel,
  whyPermanent: ({ metadata }) => (PERMANENT.includes(metadata.name) ? 'this namespace may not be deleted' : undefined),
  selectableFields: { 'status.phase': ({ status }) => status.phase },
};
