import type { CustomResourceDefinition } from '../../types';
import { dnsLabel } from '../validation/names';
import { fill, ONLY_STORED, type Kind } from './kind';

export const customResourceDefinition: Kind<CustomResourceDefinition> = {
  group: 'apiextensions.k8s.io',
  noEffect: ONLY_STORED,
  defaults: {
    'apiextensions.ServiceReference': fill({ port: 443 }),
    CustomResourceDefinitionSpec(spec: CustomResourceDefinition['spec']) {
      spec.names.singular ??= spec.names.kind.toLowerCase();
      spec.names.listKind ??= `${spec.names.kind}List`;
      spec.conversion ??= { strategy: 'None' };
    },
  },
  generation: 'spec',
  // A real server's controllers write this within milliseconds.
  initialStatus({ metadata, spec }) {
    const met = { status: 'True', lastTransitionTime: metadata.creationTimestamp };
    return {
      acceptedNames: spec.names,
      conditions: [
        { ...met, type: 'NamesAccepted', reason: 'NoConflicts', message: 'no conflicts found' },
        {
          ...met,
          type: 'Established',
          reason: 'InitialNamesAccepted',
          message: 'the initial names have been accepted',
        },
      ],
      storedVersions: spec.versions?.filter(({ storage }) => storage).map(({ name }) => name),
    };
  },
  prepareForUpdate(object) {
    object.status = { ...object.status, acceptedNames: object.spec.names };
  },
  validate({ metadata, spec }, old, root) {
    const { group, names, scope, versions } = spec;
    const path = root.child('spec');
    if (metadata.name !== `${names.plural}.${group}`)
      root.child('metadata.name').invalid(metadata.name, 'must be spec.names.plural+"."+spec.group');
    if (!group) path.child('group').required();
    else if (!group.includes('.')) path.child('group').invalid(group, 'should be a domain with at least one dot');
    if (scope) path.child('scope').oneOf(scope, ['Cluster', 'Namespaced']);
    else path.child('scope').required();
    path.child('versions').each(versions, ({ name, schema }, at) => {
      at.child('name').named(name, dnsLabel);
      if (!schema?.openAPIV3Schema) at.child('schema.openAPIV3Schema').required();
    });
    if (versions?.filter(({ storage }) => storage).length !== 1)
      path.child('versions').invalid(versions, 'must have exactly one version marked as storage version');
    path.child('names.plural').named(names.plural, dnsLabel);
    path.child('names.kind').named(names.kind, (kind) => dnsLabel(kind.toLowerCase()));
    if (old && scope !== old.spec.scope) path.child('scope').invalid(scope, 'field is immutable');
    if (old && names.kind !== old.spec.names.kind) path.child('names.kind').invalid(names.kind, 'field is immutable');
  },
};
