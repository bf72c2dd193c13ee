// The default roles and bindings are the same in every cluster, so they are laid over the store and not kept in it.

import type { ClusterRole, PolicyRule } from 'kubernetes-types/rbac/v1';
import { byText } from '../../base/json';
import { Random } from '../../base/random';
import { keyOf, type KubeObject } from '../types';
import { delegate } from './delegate';
import { alreadyExists, notSimulated } from './errors';
import { parseFieldSelector } from './field-selectors';
import generated from './generated/roles.json';
import { generateUid } from './identity';
import { resourceOfKind } from './resources';
import { matchesSelector, parseLabelSelector } from './selectors';
import type { Api, ListOptions, Resource } from './types';

type Role = KubeObject & Pick<ClusterRole, 'aggregationRule' | 'rules'>;

function builtInObjects(api: Api): KubeObject[] {
  const creationTimestamp = api.get('Namespace', undefined, 'kube-system')?.metadata.creationTimestamp;
  const annotations = { 'rbac.authorization.kubernetes.io/autoupdate': 'true' };
  const random = new Random(1);
  return generated.map((object) => ({
    ...object,
    apiVersion: 'rbac.authorization.k8s.io/v1',
    metadata: { ...object.metadata, annotations, creationTimestamp, resourceVersion: '1', uid: generateUid(random) },
  })) as unknown as KubeObject[];
}

/** As the aggregation controller would leave it: the rules of each role that it selects, in order of name. */
function aggregatedRules(role: Role, all: Role[], visited: Set<Role>): PolicyRule[] {
  if (visited.has(role)) return [];
  visited.add(role);
  if (!role.aggregationRule) return role.rules ?? [];
  const rules = (role.aggregationRule.clusterRoleSelectors ?? [])
    .flatMap((selector) => all.filter(({ metadata }) => matchesSelector(selector, metadata.labels)))
    .flatMap((other) => aggregatedRules(other, all, visited));
  return [...new Map(rules.map((rule) => [JSON.stringify(rule), rule])).values()];
}

export function withBuiltInRoles(api: Api): Api {
  const builtIn = builtInObjects(api);
  const kinds = new Set(builtIn.map(({ kind }) => kind));
  const unstored = (kind: string, namespace: string | undefined): KubeObject[] =>
    builtIn.filter(
      ({ kind: other, metadata }) =>
        other === kind &&
        (!namespace || !metadata.namespace || metadata.namespace === namespace) &&
        !api.get(kind, metadata.namespace, metadata.name),
    );
  const selected = (kind: string, options: ListOptions): KubeObject[] => {
    const labels = parseLabelSelector(options.labelSelector ?? '');
    return unstored(kind, options.namespace)
      .filter(({ metadata }) => matchesSelector(labels, metadata.labels))
      .filter(parseFieldSelector(kind, options.fieldSelector ?? ''));
  };
  const merged = (kind: string, options: ListOptions = {}): KubeObject[] =>
    [...api.list(kind, options), ...selected(kind, options)].sort((a, b) => byText(keyOf(a), keyOf(b)));
  const aggregated = (role: Role): Role =>
    role.aggregationRule ? { ...role, rules: aggregatedRules(role, merged('ClusterRole'), new Set()) } : role;
  const find = (kind: string, namespace: string | undefined, name: string): KubeObject | undefined =>
    unstored(kind, namespace).find(({ metadata }) => metadata.name === name);
  const refuseChange = (kind: string, namespace: string | undefined, name: string): void => {
    if (find(kind, namespace, name)) throw notSimulated(`changing the built-in ${kind} "${name}"`);
  };

  return delegate(api, {
    get: (kind, namespace, name) => {
      const object = api.get(kind, namespace, name) ?? find(kind, namespace, name);
      return (object && kinds.has(kind) ? aggregated(object) : object) as never;
    },
    list: (kind, options) =>
      (kinds.has(kind) ? merged(kind, options).map(aggregated) : api.list(kind, options)) as never,
    create: (body, options) => {
      const { kind, metadata } = body as KubeObject;
      if (find(kind, metadata?.namespace, metadata?.name))
        throw alreadyExists(resourceOfKind(kind) as Resource, metadata.name, false);
      return api.create(body, options);
    },
    update: (body, options) => {
      const { kind, metadata } = body as KubeObject;
      refuseChange(kind, metadata?.namespace, metadata?.name);
      return api.update(body, options);
    },
    patch: (kind, namespace, name, ...rest) => {
      refuseChange(kind, namespace, name);
      return api.patch(kind, namespace, name, ...rest);
    },
    delete: (kind, namespace, name, options) => {
      refuseChange(kind, namespace, name);
      return api.delete(kind, namespace, name, options);
    },
  });
}
