import type { ClusterRole, ClusterRoleBinding, PolicyRule, Subject } from 'kubernetes-types/rbac/v1';
import type { Api } from './types';

export interface User {
  name: string;
  groups: string[];
}

export interface Action {
  verb: string;
  group: string;
  /** With its subresource, if any: `pods/log`. A path that starts with `/` is not a resource. */
  resource: string;
  name?: string;
  /** Left out for all namespaces. */
  namespace?: string;
}

/** The groups that the API server adds to a user who is impersonated. */
export function impersonated(name: string, groups: string[]): User {
  const [, namespace] = /^system:serviceaccount:([^:]+):[^:]+$/.exec(name) ?? [];
  const implied =
    namespace && groups.length === 0 ? ['system:serviceaccounts', `system:serviceaccounts:${namespace}`] : [];
  return { name, groups: [...groups, ...implied, 'system:authenticated'] };
}

function names(subject: Subject, user: User, bindingNamespace: string | undefined): boolean {
  if (subject.kind === 'Group') return user.groups.includes(subject.name);
  const prefix = subject.kind === 'User' ? '' : `system:serviceaccount:${subject.namespace ?? bindingNamespace}:`;
  return user.name === prefix + subject.name;
}

function permits(rule: PolicyRule, { verb, group, resource, name = '' }: Action): boolean {
  const has = (list: string[] = [], ...wanted: string[]): boolean =>
    list.some((each) => ['*', ...wanted].includes(each));
  if (!has(rule.verbs, verb)) return false;
  if (resource.startsWith('/'))
    return (rule.nonResourceURLs ?? []).some((url) =>
      url.endsWith('*') ? resource.startsWith(url.slice(0, -1)) : url === resource,
    );
  return (
    has(rule.apiGroups, group) &&
    has(rule.resources, resource, resource.replace(/^[^/]*\//, '*/')) &&
    (rule.resourceNames?.includes(name) ?? true)
  );
}

/** Whether RBAC allows an action, and the roles that are bound to the user but do not exist. */
export function authorize(api: Api, user: User, action: Action): { allowed: boolean; missingRoles: string[] } {
  const { namespace } = action;
  const bindings = [...api.list('ClusterRoleBinding'), ...(namespace ? api.list('RoleBinding', { namespace }) : [])];
  const missingRoles: string[] = [];
  let allowed = user.groups.includes('system:masters');
  for (const { metadata, roleRef, subjects = [] } of bindings as unknown as ClusterRoleBinding[]) {
    if (!subjects.some((subject) => names(subject, user, metadata?.namespace))) continue;
    const role = api.get(roleRef.kind, roleRef.kind === 'Role' ? namespace : undefined, roleRef.name);
    if (!role) missingRoles.push(roleRef.name);
    else allowed ||= (role as ClusterRole).rules?.some((rule) => permits(rule, action)) ?? false;
  }
  return { allowed, missingRoles };
}
