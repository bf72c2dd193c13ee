import { isKind, type Kinds, type Node } from '../../types';
import { notFound } from '../errors';
import { refuse, type Request } from '../request';
import { resourceOfKind } from '../resources';
import type { Resource } from '../types';
import { applyLimitDefaults, enforceLimits } from './limit-ranger';
import { enforcePodSecurity } from './pod-security';
import { addDefaultTolerations, applyRuntimeClass, mountServiceAccount, resolvePriority } from './pods';
import { enforceQuotas } from './quota';
import { protectStorage } from './storage';

function isFor<K extends keyof Kinds>(request: Request, kind: K): request is Request<Kinds[K]> {
  return isKind(request.object, kind);
}

function checkNamespace(request: Request): void {
  const name = request.object.metadata.namespace;
  if (request.old || !name) return;
  const namespace = request.store.get('Namespace', undefined, name);
  if (!namespace) throw notFound(resourceOfKind('Namespace') as Resource, name);
  if (namespace.metadata.deletionTimestamp)
    throw refuse(request, `unable to create new content in namespace ${name} because it is being terminated`);
}

/** Nothing may be scheduled on a new node before its conditions are known. */
function taintNewNode({ spec }: Node): void {
  const taint = { effect: 'NoSchedule', key: 'node.kubernetes.io/not-ready' };
  if (!spec.taints?.some(({ key, effect }) => key === taint.key && effect === taint.effect))
    spec.taints = [...(spec.taints ?? []), taint];
}

function checkSingleDefault(request: Request<Kinds['PriorityClass']>): void {
  const { object, store } = request;
  const other = store
    .list('PriorityClass')
    .find((each) => each.globalDefault && each.metadata.name !== object.metadata.name);
  if (object.globalDefault && other)
    throw refuse(
      request,
      `PriorityClass ${other.metadata.name} is already marked as default. Only one default can exist`,
    );
}

/** The plugins that may change an object, in the API server's order. They run before validation. */
export function mutate(request: Request): void {
  checkNamespace(request);
  if (request.resource.custom) return;
  if (isFor(request, 'Node') && !request.old) taintNewNode(request.object);
  if (!request.old) protectStorage(request.object);
  if (!isFor(request, 'Pod')) return;
  if (!request.old) {
    applyLimitDefaults(request);
    mountServiceAccount(request);
  }
  resolvePriority(request);
  addDefaultTolerations(request.object);
  if (!request.old) applyRuntimeClass(request);
}

/** The plugins that may only refuse or warn. They see a valid object. */
export function admit(request: Request): void {
  if (request.resource.custom) return;
  if (isFor(request, 'Pod') && !request.old) enforceLimits(request);
  enforcePodSecurity(request);
  if (isFor(request, 'PriorityClass')) checkSingleDefault(request);
  if (!request.old) enforceQuotas(request);
}
