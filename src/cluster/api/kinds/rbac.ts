import { equal } from '../../../base/json';
import type { Kinds } from '../../types';
import { internalForm } from '../quoted-objects';
import type { Path } from '../validation/errors';
import { dnsSubdomain, pathSegment } from '../validation/names';
import type { Kind } from './kind';

type Role = Kinds['Role' | 'ClusterRole'];
type Binding = Kinds['RoleBinding' | 'ClusterRoleBinding'];

const GROUP = 'rbac.authorization.k8s.io';

function validateRole({ kind, rules }: Role, _old: unknown, root: Path): void {
  root.child('rules').each(rules, ({ verbs, apiGroups, resources, nonResourceURLs }, path) => {
    if (!verbs?.length) path.child('verbs').required('verbs must contain at least one value');
    if (nonResourceURLs) {
      const refuse = (why: string): void => path.child('nonResourceURLs').invalid(nonResourceURLs, why);
      if (kind === 'Role') refuse('namespaced rules cannot apply to non-resource URLs');
      if (apiGroups ?? resources) refuse('rules cannot apply to both regular resources and non-resource URLs');
      return;
    }
    if (!apiGroups) path.child('apiGroups').required('resource rules must supply at least one api group');
    if (!resources) path.child('resources').required('resource rules must supply at least one resource');
  });
}

function validateBinding({ kind, roleRef, subjects }: Binding, old: Binding | undefined, root: Path): void {
  const namespaced = kind === 'RoleBinding';
  root.child('roleRef.apiGroup').oneOf(roleRef.apiGroup, [GROUP]);
  root.child('roleRef.kind').oneOf(roleRef.kind, namespaced ? ['Role', 'ClusterRole'] : ['ClusterRole']);
  root.child('roleRef.name').named(roleRef.name, pathSegment);
  root.child('subjects').each(subjects, (subject, path) => {
    if (!subject.name) path.child('name').required();
    if (subject.kind === 'ServiceAccount') {
      if (subject.name) path.child('name').follows(subject.name, dnsSubdomain);
      path.child('apiGroup').oneOf(subject.apiGroup, ['']);
      if (!namespaced && !subject.namespace) path.child('namespace').required();
    } else if (subject.kind === 'User' || subject.kind === 'Group')
      path.child('apiGroup').oneOf(subject.apiGroup, [GROUP]);
    else path.child('kind').unsupported(subject.kind, ['ServiceAccount', 'User', 'Group']);
  });
  if (old && !equal(roleRef, old.roleRef))
    root.child('roleRef').invalid(internalForm('RoleRef', roleRef), 'cannot change roleRef');
}

const SHARED = {
  group: GROUP,
  nameRule: pathSegment,
};

/** A Role or a ClusterRole. */
export const role: Kind<Role> = { ...SHARED, validate: validateRole };

/** A RoleBinding or a ClusterRoleBinding. */
export const roleBinding: Kind<Binding> = {
  ...SHARED,
  defaults: {
    RoleRef: (role: { apiGroup: string }) => {
      role.apiGroup ||= GROUP;
    },
    Subject: (subject: { kind: string; apiGroup?: string }) => {
      if (subject.kind === 'User' || subject.kind === 'Group') subject.apiGroup ??= GROUP;
    },
  },
  validate: validateBinding,
};
