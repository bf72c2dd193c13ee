import { parseFieldSelector } from '../cluster/api/field-selectors';
import { matchesSelector, parseLabelSelector } from '../cluster/api/selectors';
import type { WatchEvent } from '../cluster/api/types';
import { kindOf, type KubeObject } from '../cluster/types';
import type { Invocation } from './command';
import { requestTimeout } from './connection';
import { KubectlError } from './errors';
import { logLine } from './log-line';
import type { Query } from './targets';
import { pluralName } from './writing/objects';

export const TIMED_OUT = 'timed out waiting for the condition';

/** The deadline of a `--timeout` for which zero means none. */
export function deadlineAfter({ proc }: Invocation, timeout: number): number {
  return timeout > 0 ? proc.now() + timeout : Infinity;
}

/** Calls `done` with each event that `concerns` picks, in order, until it returns true or the deadline passes. */
export async function watchUntil(
  { api, proc }: Invocation,
  concerns: (object: KubeObject) => boolean,
  deadline: number,
  done: (event: WatchEvent) => boolean,
): Promise<boolean> {
  const events: WatchEvent[] = [];
  let wake: (() => void) | undefined;
  const hear = (event: WatchEvent): void => {
    if (!concerns(event.object)) return;
    events.push(event);
    wake?.();
  };
  const unsubscribe = api.watch(hear, { custom: true });
  const subscribe = (listener: () => void): (() => void) => {
    wake = listener;
    return () => (wake = undefined);
  };
  proc.declareDeadline(deadline);
  try {
    while (!events.splice(0).some(done)) {
      if (proc.now() >= deadline) return false;
      await proc.waitFor(subscribe, deadline === Infinity ? undefined : deadline - proc.now());
    }
    return true;
  } finally {
    proc.declareDeadline(Infinity);
    unsubscribe();
  }
}

/** Watches whatever has this object's name, starting with how it is now. */
export async function watchObject(
  call: Invocation,
  watched: KubeObject,
  deadline: number,
  done: (event: WatchEvent) => boolean,
): Promise<boolean> {
  const [kind, { namespace, name }] = [kindOf(watched), watched.metadata];
  const { proc, server } = call;
  const refusal = server.refusal({ verb: 'list', kind, namespace, name });
  if (refusal) {
    // kubectl keeps trying to list the object, until its time is up.
    const type = '*unstructured.Unstructured';
    const details = `err=${JSON.stringify(`failed to list ${type}: ${refusal.message}`)} reflector="k8s.io/client-go/tools/watch/informerwatcher.go:162" type="${type}"`;
    proc.stderr.write(logLine('E', proc.now(), 'reflector.go:205', `"Failed to watch" ${details}`));
    return watchUntil(call, () => false, deadline, done);
  }
  const object = server.api.get(kind, namespace, name);
  if (object && done({ type: 'ADDED', object })) return true;
  const isNamed = (other: KubeObject): boolean =>
    kindOf(other) === kind && other.metadata.name === name && other.metadata.namespace === namespace;
  return watchUntil(call, isNamed, deadline, done);
}

export async function waitUntilGone(call: Invocation, object: KubeObject, deadline: number): Promise<void> {
  const { namespace, name, uid } = object.metadata;
  if (!call.api.byUid(uid) || call.server.refusal({ verb: 'list', kind: kindOf(object), namespace, name })) return;
  if (!(await watchObject(call, object, deadline, ({ type }) => type === 'DELETED'))) throw timedOutOn(call, object);
}

export function timedOutOn(call: Invocation, object: KubeObject): KubectlError {
  return new KubectlError(`${TIMED_OUT} on ${pluralName(call, object)}`);
}

/**
 * Reports each change to what a query reads, until a signal or `--request-timeout`. An object that comes
 * to match the selectors is ADDED, and one that stops matching is DELETED.
 */
export async function followQuery(call: Invocation, query: Query, report: (event: WatchEvent) => void): Promise<void> {
  const { resource, namespace, name } = query;
  const refusal = call.server.refusal({ verb: 'watch', kind: resource.kind, namespace, name });
  if (refusal) throw refusal;
  const labels = parseLabelSelector(query.labelSelector ?? '');
  const hasFields = parseFieldSelector(resource.kind, query.fieldSelector ?? '');
  const matches = (object: KubeObject): boolean => matchesSelector(labels, object.metadata.labels) && hasFields(object);
  const concerns = ({ apiVersion, kind, metadata }: KubeObject): boolean =>
    kindOf({ apiVersion, kind }) === resource.kind &&
    (!namespace || metadata.namespace === namespace) &&
    (!name || metadata.name === name);

  await watchUntil(call, concerns, call.proc.now() + requestTimeout(call), ({ type, object, old }) => {
    const [before, now] = [matches(old ?? object), matches(object)];
    if (now) call.host.read?.(object);
    if (now) report({ type: before ? type : 'ADDED', object });
    else if (before) report({ type: 'DELETED', object: old! });
    return false;
  });
}
