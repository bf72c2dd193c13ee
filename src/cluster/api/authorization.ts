import type { ClusterRole, ClusterRoleBinding, PolicyRule, RoleRef, Subject } from 'kubernetes-types/rbac/v1';
import { aggregate, quote } from '../go-format';
import { StatusError, type ApiReader } from './types';

export interface User {
  name: string;
  uid?: string;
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
export function impersonated(name: string, groups: string[], uid?: string): User {
  const [, namespace] = /^system:serviceaccount:([^:]+):[^:]+$/.exec(name) ?? [];
  const implied =
    namespace && groups.length === 0 ? ['system:serviceaccounts', `system:serviceaccounts:${namespace}`] : [];
  const isAnonymous = name === 'system:anonymous' || groups.includes('system:unauthenticated');
  const everyone = isAnonymous ? 'system:unauthenticated' : 'system:authenticated';
  return { name, uid, groups: [...new Set([...groups, ...implied, everyone])] };
}

function names(subject: Subject, user: User, bindingNamespace: string | undefined): boolean {
  if (subject.kind === 'Group') return user.groups.includes(subject.name);
  const prefix = subject.kind === 'User' ? '' : `system:serviceaccount:${subject.namespace ?? bindingNamespace}:`;
  return user.name === prefix + subject.name;
}

export function permits(rule: PolicyRule, { verb, group, resource, name = '' }: Action): boolean {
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

export function roleOf(
  api: ApiReader,
  { kind, name }: RoleRef,
  namespace: string | undefined,
): ClusterRole | undefined {
  return api.get(kind, kind === 'Role' ? namespace : undefined, name) as ClusterRole | undefined;
}

/** The rules that are bound to a user in a namespace, and a complaint for each bound role that does not exist. */
export function rulesOf(api: ApiReader, user: User, namespace?: string): { rules: PolicyRule[]; errors: string[] } {
  const bindings = [...api.list('ClusterRoleBinding'), ...(namespace ? api.list('RoleBinding', { namespace }) : [])];
  const rules: PolicyRule[] = [];
  const errors: string[] = [];
  for (const { metadata, roleRef, subjects = [] } of bindings as unknown as ClusterRoleBinding[]) {
    if (!subjects.some((subject) => names(subject, user, metadata?.namespace))) continue;
    const role = roleOf(api, roleRef, namespace);
    if (role) rules.push(...(role.rules ?? []));
    else errors.push(`${roleRef.kind.toLowerCase()}.rbac.authorization.k8s.io ${quote(roleRef.name)} not found`);
  }
  return { rules, errors };
}

/** Whether RBAC allows an action. A refusal has a reason only if a bound role is missing. */
export function authorize(api: ApiReader, user: User, action: Action): { allowed: boolean; reason?: string } {
  if (user.groups.includes('system:masters')) return { allowed: true };
  const { rules, errors } = rulesOf(api, user, action.namespace);
  if (rules.some((rule) => permits(rule, action))) return { allowed: true };
  return { allowed: false, reason: errors.length > 0 ? `RBAC: ${aggregate(errors)}` : undefined };
}

/** The server's answer to an action that the user may not take, or undefined if they may. */
export function refusalOf(api: ApiReader, user: User, action: Action): StatusError | undefined {
  const { allowed, reason } = authorize(api, user, action);
  if (allowed) return undefined;
  const { verb, group, resource, name, namespace } = action;
  const who = `User ${quote(user.name)} cannot ${verb}`;
  const scope = namespace ? `in the namespace ${quote(namespace)}` : 'at the cluster scope';
  const subject = `${resource.split('/')[0]}${group && `.${group}`}${name ? ` ${quote(name)}` : ''}`;
  const message = resource.startsWith('/')
    ? `forbidden: ${who} path ${quote(resource)}`
    : `${subject} is forbidden: ${who} resource ${quote(resource)} in API group ${quote(group)} ${scope}`;
  return new StatusError(403, 'Forbidden', reason ? `${message}: ${reason}` : message);
}
