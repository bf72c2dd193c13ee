import { byText } from '../../base/json';
import type { Command, Invocation } from '../command';
import { KubectlError } from '../errors';
import { knownResource } from '../resource-names';
import { generator } from '../writing/generate';

const GROUP = 'rbac.authorization.k8s.io';
const VERBS = [
  '*',
  'get',
  'delete',
  'list',
  'create',
  'update',
  'patch',
  'watch',
  'proxy',
  'deletecollection',
  'use',
  'bind',
  'escalate',
  'impersonate',
];

function role(kind: 'Role' | 'ClusterRole'): Command {
  return generator({
    path: kind.toLowerCase(),
    flags: ['non-resource-url', 'resource', 'resource-name', 'verb'],
    build(name, call) {
      const { flags, proc } = call;
      const verbs = flags.list('verb').includes('*') ? ['*'] : [...new Set(flags.list('verb'))];
      const nonResourceURLs = flags.list('non-resource-url');
      if (verbs.length === 0) throw new KubectlError('at least one verb must be specified');
      if (!flags.has('resource') && nonResourceURLs.length === 0)
        throw new KubectlError(
          kind === 'Role'
            ? 'at least one resource must be specified'
            : 'one of resource or nonResourceURL must be specified',
        );
      if (nonResourceURLs.some((url) => url !== '*' && !url.startsWith('/')))
        throw new KubectlError('nonResourceURL should start with /');
      if (flags.has('resource'))
        for (const verb of verbs)
          if (!VERBS.includes(verb)) proc.stderr.write(`Warning: '${verb}' is not a standard resource verb\n`);
      const rules = [
        ...resourceRules(call, verbs),
        ...(nonResourceURLs.length > 0 ? [{ verbs, nonResourceURLs }] : []),
      ];
      return { apiVersion: `${GROUP}/v1`, kind, metadata: { name }, rules };
    },
  });
}

/** One rule for each API group. */
function resourceRules({ flags, server }: Invocation, verbs: string[]): object[] {
  const byGroup = new Map<string, Set<string>>();
  for (const word of flags.list('resource')) {
    const [type = '', ...subresource] = word.split('/');
    const { plural, group } = type.startsWith('*')
      ? { plural: '*', group: type.slice(2) }
      : knownResource(type, server.api.resources());
    byGroup.set(group, (byGroup.get(group) ?? new Set<string>()).add([plural, ...subresource].join('/')));
  }
  const resourceNames = [...new Set(flags.list('resource-name'))];
  return [...byGroup]
    .sort(([a], [b]) => byText(a, b))
    .map(([group, resources]) => ({ apiGroups: [group], resources: [...resources], resourceNames, verbs }));
}

function binding(kind: 'RoleBinding' | 'ClusterRoleBinding'): Command {
  return generator({
    path: kind.toLowerCase(),
    flags: ['clusterrole', 'group', 'role', 'serviceaccount', 'user'],
    failure: `${kind.toLowerCase()}:`,
    build(name, { flags }) {
      const [local, shared] = [flags.string('role'), flags.string('clusterrole')];
      if (!local === !shared) throw new KubectlError('exactly one of clusterrole or role must be specified');
      const named = (subject: string): object[] =>
        [...new Set(flags.list(subject.toLowerCase()))].map((member) => ({
          apiGroup: GROUP,
          kind: subject,
          name: member,
        }));
      const accounts = [...new Set(flags.list('serviceaccount'))].map((word) => {
        const [namespace, account, ...extra] = word.split(':');
        if (!account || extra.length > 0) throw new KubectlError('serviceaccount must be <namespace>:<name>');
        return { kind: 'ServiceAccount', namespace, name: account };
      });
      const roleRef = { apiGroup: GROUP, kind: local ? 'Role' : 'ClusterRole', name: local || shared };
      return {
        apiVersion: `${GROUP}/v1`,
        kind,
        metadata: { name },
        roleRef,
        subjects: [...named('User'), ...named('Group'), ...accounts],
      };
    },
  });
}

export const RBAC_GENERATORS = [
  role('Role'),
  role('ClusterRole'),
  binding('RoleBinding'),
  binding('ClusterRoleBinding'),
];
