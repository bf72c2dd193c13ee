import type { PolicyRule, Role, RoleBinding } from 'kubernetes-types/rbac/v1';
import { formatValue } from '../../cluster/go-format';
import type { Kinds, KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import { sortedBy, type Description } from './description';

export function describeServiceAccount(out: Description, account: Kinds['ServiceAccount'], { api }: Invocation): void {
  const { name, namespace, uid } = account.metadata;
  const tokens = api
    .list('Secret', { namespace })
    .filter(
      ({ type, metadata: { annotations } }) =>
        type === 'kubernetes.io/service-account-token' &&
        annotations?.['kubernetes.io/service-account.name'] === name &&
        annotations['kubernetes.io/service-account.uid'] === uid,
    );
  const names = (references: { name?: string }[] = []): string[] =>
    references.map(({ name = '' }) => (api.get('Secret', namespace, name) ? name : `${name} (not found)`));
  out.header(account);
  out.list('Image pull secrets', names(account.imagePullSecrets));
  out.list('Mountable secrets', names(account.secrets));
  out.list('Tokens', names(tokens.map((token) => token.metadata)));
}

/** What may be done to one resource, or one URL. */
interface Grant {
  verbs: string[];
  group?: string;
  resource?: string;
  name?: string;
  url?: string;
}

function grantsOf(rules: PolicyRule[]): Grant[] {
  const merged = new Map<string, Grant>();
  for (const { apiGroups = [], resources = [], resourceNames = [undefined], verbs } of rules)
    for (const group of apiGroups)
      for (const resource of resources)
        for (const name of resourceNames) {
          const key = JSON.stringify([group, resource, name]);
          merged.set(key, {
            group,
            resource,
            name,
            verbs: [...new Set([...(merged.get(key)?.verbs ?? []), ...verbs])],
          });
        }
  const urls = rules.flatMap(({ nonResourceURLs = [], verbs }) =>
    nonResourceURLs.flatMap((url) => verbs.map((verb) => ({ url, verbs: [verb] }))),
  );
  return [...merged.values(), ...urls];
}

function listOf(item: string | undefined): string {
  return `[${item ?? ''}]`;
}

export function describeRole(out: Description, role: Role & KubeObject): void {
  // kubectl orders rules by their text in Go's syntax.
  const grants = sortedBy(grantsOf(role.rules ?? []), ({ verbs, group, resource, name, url }) =>
    [formatValue(verbs), ...[group, resource, name, url].map(listOf)].join(','),
  );
  out.fields({ Name: role.metadata.name });
  out.labelsAndAnnotations(role);
  out.section('PolicyRule').table(
    ['Resources', 'Non-Resource URLs', 'Resource Names', 'Verbs'],
    grants.map(({ verbs, group, resource, name, url }) => [
      resource?.replace(/^[^/]*/, (plural) => (group ? `${plural}.${group}` : plural)),
      listOf(url),
      listOf(name),
      formatValue(verbs),
    ]),
  );
}

export function describeBinding(out: Description, binding: RoleBinding & KubeObject): void {
  out.fields({ Name: binding.metadata.name });
  out.labelsAndAnnotations(binding);
  out.section('Role').fields({ Kind: binding.roleRef.kind, Name: binding.roleRef.name });
  const rows = (binding.subjects ?? []).map(({ kind, name, namespace }) => [kind, name, namespace]);
  out.section('Subjects').table(['Kind', 'Name', 'Namespace'], rows);
}
