import type { Role, RoleBinding } from 'kubernetes-types/rbac/v1';
import type { Kinds, KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import { unlessForbidden } from '../errors';
import { ruleRows, RULE_COLUMNS } from '../printers/rules';
import type { Description } from './description';

export function describeServiceAccount(out: Description, account: Kinds['ServiceAccount'], { api }: Invocation): void {
  const { name, namespace, uid } = account.metadata;
  const secrets = unlessForbidden(() => api.list('Secret', { namespace }));
  const tokens = (secrets ?? []).filter(
    ({ type, metadata: { annotations } }) =>
      type === 'kubernetes.io/service-account-token' &&
      annotations?.['kubernetes.io/service-account.name'] === name &&
      annotations['kubernetes.io/service-account.uid'] === uid,
  );
  const names = (references: { name?: string }[] = []): string[] =>
    references.map(({ name = '' }) =>
      !secrets || secrets.some(({ metadata }) => metadata.name === name) ? name : `${name} (not found)`,
    );
  out.header(account);
  out.list('Image pull secrets', names(account.imagePullSecrets));
  out.list('Mountable secrets', names(account.secrets));
  out.list('Tokens', names(tokens.map((token) => token.metadata)));
}

export function describeRole(out: Description, role: Role & KubeObject): void {
  out.fields({ Name: role.metadata.name });
  out.labelsAndAnnotations(role);
  out.section('PolicyRule').table(RULE_COLUMNS, ruleRows(role.rules ?? []));
}

export function describeBinding(out: Description, binding: RoleBinding & KubeObject): void {
  out.fields({ Name: binding.metadata.name });
  out.labelsAndAnnotations(binding);
  out.section('Role').fields({ Kind: binding.roleRef.kind, Name: binding.roleRef.name });
  const rows = (binding.subjects ?? []).map(({ kind, name, namespace }) => [kind, name, namespace]);
  out.section('Subjects').table(['Kind', 'Name', 'Namespace'], rows);
}
