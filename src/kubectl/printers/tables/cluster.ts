import type { Lease } from 'kubernetes-types/coordination/v1';
import type { RuntimeClass } from 'kubernetes-types/node/v1';
import type { RoleBinding } from 'kubernetes-types/rbac/v1';
import { own } from '../../../base/json';
import { sortedEntries } from '../../../cluster/go-format';
import type { core, Event, Kinds, Node } from '../../../cluster/types';
import { age } from '../age';
import { AGE, NAME, orNone, table, type Cell } from './column';

export function nodeRoles({ metadata }: Node): string {
  const roles = sortedEntries(metadata.labels).map(([key, value]) =>
    key === 'kubernetes.io/role' ? value : /^node-role\.kubernetes\.io\/(.+)/.exec(key)?.[1],
  );
  return orNone([...new Set(roles.filter((role) => role !== undefined && role !== '') as string[])].sort().join(','));
}

function nodeStatus({ spec, status }: Node): string {
  const ready = status.conditions?.find((condition) => condition.type === 'Ready');
  const health = !ready ? 'Unknown' : ready.status === 'True' ? 'Ready' : 'NotReady';
  return spec.unschedulable ? `${health},SchedulingDisabled` : health;
}

function nodeAddress(type: string): Cell<Node> {
  return ({ status }) => orNone(status.addresses?.find((address) => address.type === type)?.address);
}

function firstSeen(event: Event): string | undefined {
  return event.firstTimestamp ?? event.eventTime;
}

function eventSource({ source, reportingComponent, reportingInstance }: Event): string {
  return [source?.component || reportingComponent || '', source?.host || reportingInstance || []].flat().join(', ');
}

function quotaCell(limits: boolean): Cell<Kinds['ResourceQuota']> {
  return ({ status }) =>
    sortedEntries(status.hard)
      .filter(([name]) => name.startsWith('limits.') === limits)
      .map(([name, hard]) => `${name}: ${own(status.used, name) ?? 0}/${hard}`)
      .join(', ');
}

function subjectsCell(kind: string): Cell<RoleBinding> {
  return ({ subjects = [] }) =>
    subjects
      .filter((subject) => subject.kind === kind)
      .map(({ namespace = '', name }) => (kind === 'ServiceAccount' ? `${namespace}/${name}` : name))
      .join(', ');
}

const BINDING_COLUMNS = table<RoleBinding>(
  { NAME, ROLE: ({ roleRef }) => `${roleRef.kind}/${roleRef.name}`, AGE },
  { USERS: subjectsCell('User'), GROUPS: subjectsCell('Group'), SERVICEACCOUNTS: subjectsCell('ServiceAccount') },
);

const WIDE_EVENT_COLUMNS = ['SUBOBJECT', 'SOURCE', 'FIRST SEEN', 'COUNT', 'NAME'];

export const CLUSTER_TABLES = {
  Node: table<Node>(
    { NAME, STATUS: nodeStatus, ROLES: nodeRoles, AGE, VERSION: ({ status }) => status.nodeInfo?.kubeletVersion ?? '' },
    {
      'INTERNAL-IP': nodeAddress('InternalIP'),
      'EXTERNAL-IP': nodeAddress('ExternalIP'),
      'OS-IMAGE': ({ status }) => status.nodeInfo?.osImage || '<unknown>',
      'KERNEL-VERSION': ({ status }) => status.nodeInfo?.kernelVersion || '<unknown>',
      'CONTAINER-RUNTIME': ({ status }) => status.nodeInfo?.containerRuntimeVersion || '<unknown>',
    },
  ),
  Namespace: table<Kinds['Namespace']>({ NAME, STATUS: ({ status }) => status.phase ?? '', AGE }),
  Event: table<Event>({
    'LAST SEEN': (event, now) => age(event.series?.lastObservedTime ?? event.lastTimestamp ?? firstSeen(event), now),
    TYPE: ({ type }) => type ?? '',
    REASON: ({ reason }) => reason ?? '',
    OBJECT: ({ involvedObject: { kind = '', name } }) => kind.toLowerCase() + (name ? `/${name}` : ''),
    SUBOBJECT: ({ involvedObject }) => involvedObject.fieldPath ?? '',
    SOURCE: eventSource,
    MESSAGE: ({ message }) => message?.trim() ?? '',
    'FIRST SEEN': (event, now) => age(firstSeen(event), now),
    COUNT: ({ series, count }) => series?.count ?? (count || 1),
    NAME,
  }).map((column) => ({ ...column, wide: WIDE_EVENT_COLUMNS.includes(column.header) })),
  ConfigMap: table<core.ConfigMap>({
    NAME,
    DATA: (map) => Object.keys({ ...map.data, ...map.binaryData }).length,
    AGE,
  }),
  Secret: table<core.Secret>({
    NAME,
    TYPE: ({ type }) => type ?? '',
    DATA: ({ data }) => Object.keys(data ?? {}).length,
    AGE,
  }),
  ServiceAccount: table<core.ServiceAccount>({ NAME, SECRETS: ({ secrets }) => secrets?.length ?? 0, AGE }),
  PriorityClass: table<Kinds['PriorityClass']>({
    NAME,
    VALUE: ({ value }) => value,
    'GLOBAL-DEFAULT': ({ globalDefault }) => globalDefault ?? false,
    AGE,
    PREEMPTIONPOLICY: ({ preemptionPolicy }) => preemptionPolicy ?? '',
  }),
  ResourceQuota: table<Kinds['ResourceQuota']>({ NAME, REQUEST: quotaCell(false), LIMIT: quotaCell(true), AGE }),
  RoleBinding: BINDING_COLUMNS,
  ClusterRoleBinding: BINDING_COLUMNS,
  Lease: table<Lease>({ NAME, HOLDER: ({ spec }) => spec?.holderIdentity ?? '', AGE }),
  RuntimeClass: table<RuntimeClass>({ NAME, HANDLER: ({ handler }) => handler, AGE }),
};
