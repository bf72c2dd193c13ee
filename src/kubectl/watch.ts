import { parseFieldSelector } from '../cluster/api/field-selectors';
import { matchesSelector, parseLabelSelector } from '../cluster/api/selectors';
import type { WatchEvent } from '../cluster/api/types';
import type { KubeObject } from '../cluster/types';
import type { Invocation } from './command';
import { requestTimeout } from './connection';
import type { Query } from './targets';
import { watchUntil } from './writing/watch';

/**
 * Reports each change to what a query reads, until a signal or `--request-timeout`. An object that comes
 * to match the selectors is ADDED, and one that stops matching is DELETED.
 */
export async function followQuery(call: Invocation, query: Query, report: (event: WatchEvent) => void): Promise<void> {
  const { resource, namespace, name } = query;
  const labels = parseLabelSelector(query.labelSelector ?? '');
  const hasFields = parseFieldSelector(resource.kind, query.fieldSelector ?? '');
  const matches = (object: KubeObject): boolean => matchesSelector(labels, object.metadata.labels) && hasFields(object);
  const concerns = ({ kind, metadata }: KubeObject): boolean =>
    kind === resource.kind && (!namespace || metadata.namespace === namespace) && (!name || metadata.name === name);

  await watchUntil(call, concerns, call.proc.now() + requestTimeout(call), ({ type, object, old }) => {
    const [before, now] = [matches(old ?? object), matches(object)];
    if (now) report({ type: before ? type : 'ADDED', object });
    else if (before) report({ type: 'DELETED', object: old! });
    return false;
  });
}
