import type { PolicyRule, RoleRef } from 'kubernetes-types/rbac/v1';
import { byText } from '../../base/json';
import { quote } from '../go-format';
import type { KubeObject } from '../types';
import { authorize, permits, roleOf, rulesOf, type User } from './authorization';
import { forbidden, notFound } from './errors';
import { resourceOfKind } from './resources';
import type { ApiReader, Resource } from './types';

const GROUP = 'rbac.authorization.k8s.io';

const listOf = (words: string[]): string => `[${words.map(quote).join(' ')}]`;

/** What `wanted` grants beyond `held`, a line for each resource or URL. */
function notHeld(wanted: PolicyRule[], held: PolicyRule[]): string[] {
  const missing = new Map<string, Set<string>>();
  const check = (label: string, verbs: string[], target: { group: string; resource: string; name?: string }): void => {
    for (const verb of verbs)
      if (!held.some((rule) => permits(rule, { verb, ...target })))
        missing.set(label, (missing.get(label) ?? new Set<string>()).add(verb));
  };
  for (const { apiGroups = [], resources = [], resourceNames = [undefined], nonResourceURLs = [], verbs } of wanted) {
    for (const group of apiGroups)
      for (const resource of resources)
        for (const name of resourceNames) {
          const named = name === undefined ? '' : `, ResourceNames:${listOf([name])}`;
          check(`APIGroups:${listOf([group])}, Resources:${listOf([resource])}${named}`, verbs, {
            group,
            resource,
            name,
          });
        }
    for (const url of nonResourceURLs) check(`NonResourceURLs:${listOf([url])}`, verbs, { group: '', resource: url });
  }
  return [...missing].map(([label, verbs]) => `{${label}, Verbs:${listOf([...verbs])}}`).sort(byText);
}

/** Nobody may grant what they do not hold, unless they may `escalate` or `bind` that role. */
export function checkEscalation(
  api: ApiReader,
  user: User,
  {
    kind,
    metadata: { name, namespace },
    rules = [],
    roleRef,
  }: KubeObject & { rules?: PolicyRule[]; roleRef?: RoleRef },
): void {
  const role = resourceOfKind(roleRef?.kind ?? kind) as Resource;
  const exemption = { verb: roleRef ? 'bind' : 'escalate', group: GROUP, resource: role.plural, namespace };
  if (authorize(api, user, { ...exemption, name: roleRef?.name ?? name }).allowed) return;
  const granted = roleRef ? roleOf(api, roleRef, namespace) : { rules };
  const resource = resourceOfKind(kind) as Resource;
  if (!granted) throw notFound(resource, roleRef?.name ?? name);
  const lines = notHeld(granted.rules ?? [], rulesOf(api, user, namespace).rules);
  const who = `user ${quote(user.name)} (groups=${listOf(user.groups)})`;
  if (lines.length > 0)
    throw forbidden(
      resource,
      name,
      `${who} is attempting to grant RBAC permissions not currently held:\n${lines.join('\n')}`,
    );
}
