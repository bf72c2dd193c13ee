import { own } from '../../base/json';
import { formatQuantity, parseQuantity } from '../../cluster/api/quantity';
import { sortedEntries } from '../../cluster/go-format';
import type { Kinds, Namespace } from '../../cluster/types';
import type { Invocation } from '../command';
import { longTime, type Description } from './description';

type Quota = Kinds['ResourceQuota'];
type LimitRange = Kinds['LimitRange'];

const SCOPES: Record<string, string> = {
  Terminating:
    'Matches all pods that have an active deadline. These pods have a limited lifespan on a node before being actively terminated by the system.',
  NotTerminating:
    'Matches all pods that do not have an active deadline. These pods usually include long running pods whose container command is not expected to terminate.',
  BestEffort:
    'Matches all pods that do not have resource requirements set. These pods have a best effort quality of service.',
  NotBestEffort:
    'Matches all pods that have at least one resource requirement set. These pods have a burstable or guaranteed quality of service.',
};
const QUOTA_HEADERS = ['Resource', 'Used', 'Hard'];

export function describeNamespace(out: Description, namespace: Namespace, { api }: Invocation): void {
  const { phase, conditions = [] } = namespace.status;
  out.header(namespace);
  out.fields({ Status: phase });
  const rows = conditions.map((c) => [c.type, c.status, longTime(c.lastTransitionTime), c.reason, c.message]);
  if (rows.length > 0)
    out.section('Conditions').table(['Type', 'Status', 'LastTransitionTime', 'Reason', 'Message'], rows);

  const quotas = api.list('ResourceQuota', { namespace: namespace.metadata.name });
  out.line(quotas.length > 0 ? '\nResource Quotas' : '\nNo resource quota.');
  for (const quota of quotas) {
    const body = out.indented();
    body.fields({ Name: quota.metadata.name });
    describeScopes(body, quota, '* ');
    body.table(QUOTA_HEADERS, quotaRows(quota), ['--------', '---', '---']);
  }

  const ranges = api.list('LimitRange', { namespace: namespace.metadata.name });
  out.line(ranges.length > 0 ? '\nResource Limits' : '\nNo LimitRange resource.');
  if (ranges.length > 0) describeLimits(out.indented(1), ranges);
}

function describeScopes(out: Description, { spec }: Quota, bullet: string): void {
  const scopes = spec.scopes?.toSorted() ?? [];
  out.optional({ Scopes: scopes.join(', ') });
  for (const scope of scopes) if (own(SCOPES, scope)) out.line(bullet + SCOPES[scope]);
}

function quotaRows({ status }: Quota): [name: string, used: string, hard: string][] {
  return sortedEntries(status.hard).map(([name, hard]) => [name, own(status.used, name) ?? '0', hard]);
}

export function describeQuota(out: Description, quota: Quota): void {
  out.identity(quota);
  describeScopes(out, quota, ' * ');
  const rows = quotaRows(quota).map(([name, used, hard]) => {
    // Usage is shown in the limit's kind of units.
    if (used.endsWith('i') === hard.endsWith('i')) return [name, used, hard];
    return [name, formatQuantity(Math.ceil(parseQuantity(used)), hard.endsWith('i') ? 'BinarySI' : 'DecimalSI'), hard];
  });
  out.table(QUOTA_HEADERS, rows);
}

function describeLimits(out: Description, ranges: LimitRange[]): void {
  const rows = ranges
    .flatMap(({ spec }) => spec.limits ?? [])
    .flatMap((limit) => {
      const lists = [limit.min, limit.max, limit.defaultRequest, limit.default, limit.maxLimitRequestRatio];
      // kubectl lists them as a Go map does, which is most often in the order that it met them.
      const names = [...new Set([limit.max, ...lists].flatMap((list) => Object.keys(list ?? {})))];
      return names.map((name) => [limit.type, name, ...lists.map((list) => own(list, name) ?? '-')]);
    });
  out.table(['Type', 'Resource', 'Min', 'Max', 'Default Request', 'Default Limit', 'Max Limit/Request Ratio'], rows);
}

export function describeLimitRange(out: Description, range: LimitRange): void {
  out.identity(range);
  describeLimits(out, [range]);
}
