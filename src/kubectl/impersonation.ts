import { impersonated, refusalOf, type User } from '../cluster/api/authorization';
import { withBuiltInRoles } from '../cluster/api/built-in-roles';
import { delegate } from '../cluster/api/delegate';
import { checkEscalation } from '../cluster/api/escalation';
import type { Api, StatusError, WriteOptions, WriteResult } from '../cluster/api/types';
import { kindOf, type KubeObject } from '../cluster/types';
import type { Flags } from './command';
import { KubectlError, NotSimulatedError } from './errors';
import type { Request, Server } from './server';

const RBAC_KIND = /^(Cluster)?Role(Binding)?$/;

/** The server with its built-in roles, as the user of `--as` finds it. */
export function withAccessControl(server: Server, flags: Flags): Server {
  const api = withBuiltInRoles(server.api);
  const name = flags.string('as');
  if (!name && (flags.has('as-group') || flags.string('as-uid')))
    throw new KubectlError('requesting uid, groups or user-extra for kind-devops-cluster without impersonating a user');
  if (!name) return { ...server, api, userApi: api };
  const user = impersonated(name, flags.list('as-group'), flags.string('as-uid') || undefined);
  if (name.startsWith('system:node:') && user.groups.includes('system:nodes'))
    throw new NotSimulatedError('what the Node authorizer grants to a kubelet');

  const refusal = ({ verb, kind, path, subresource, name: object, namespace }: Request): StatusError | undefined => {
    if (path) return refusalOf(api, user, { verb, group: '', resource: path });
    const { group = '', plural = '', namespaced } = api.resources().find((each) => each.kind === kind) ?? {};
    const resource = subresource ? `${plural}/${subresource}` : plural;
    // A request for a Namespace counts as made in that namespace.
    const scope = namespaced ? namespace : kind === 'Namespace' ? object : undefined;
    return refusalOf(api, user, { verb, group, resource, name: object, namespace: scope });
  };
  return { ...server, api, user, refusal, userApi: guarded(api, user, refusal) };
}

function guarded(api: Api, user: User, refusal: Server['refusal']): Api {
  const check = (request: Request): void => {
    const error = refusal(request);
    if (error) throw error;
  };
  /** A role or binding is tried first, to see what it would grant. */
  const write = <T extends WriteResult>(kind: string, options: WriteOptions, send: (how: WriteOptions) => T): T => {
    if (RBAC_KIND.test(kind)) checkEscalation(api, user, send({ ...options, dryRun: true }).object);
    return send(options);
  };
  return delegate(api, {
    get: (kind, namespace, name) => {
      check({ verb: 'get', kind, namespace, name });
      return api.get(kind, namespace, name);
    },
    list: (kind, options) => {
      const name = /(?:^|,)metadata\.name==?([^,]+)/.exec(options?.fieldSelector ?? '')?.[1];
      check({ verb: 'list', kind, namespace: options?.namespace, name });
      return api.list(kind, options);
    },
    podsOn: (node) => {
      check({ verb: 'list', kind: 'Pod' });
      return api.podsOn(node);
    },
    ownedBy: (uid) => {
      const owned = api.ownedBy(uid);
      const record = owned.find(({ kind }) => kind !== 'Pod');
      if (record) check({ verb: 'list', kind: record.kind, namespace: record.metadata.namespace });
      return owned;
    },
    create: (body, options) => {
      const kind = kindOf(body as KubeObject);
      check({ verb: 'create', kind, namespace: (body as Partial<KubeObject>).metadata?.namespace ?? 'default' });
      return write(kind, options, (how) => api.create(body, how));
    },
    update: (body, options) => {
      const [kind, { namespace, name }] = [kindOf(body as KubeObject), (body as KubeObject).metadata];
      check({ verb: 'update', kind, namespace, name, subresource: options.subresource });
      return write(kind, options, (how) => api.update(body, how));
    },
    patch: (kind, namespace, name, type, patch, options) => {
      check({ verb: 'patch', kind, namespace, name, subresource: options.subresource });
      if (type === 'apply' && !api.get(kind, namespace, name)) check({ verb: 'create', kind, namespace, name });
      return write(kind, options, (how) => api.patch(kind, namespace, name, type, patch, how));
    },
    delete: (kind, namespace, name, options) => {
      check({ verb: 'delete', kind, namespace, name });
      return api.delete(kind, namespace, name, options);
    },
    evict: (namespace, name, options) => {
      check({ verb: 'create', kind: 'Pod', namespace, name, subresource: 'eviction' });
      api.evict(namespace, name, options);
    },
  });
}
